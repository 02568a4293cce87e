"""Displays show what they were given, or say in a sentence what they want."""

import base64
import io
import math
import re
import warnings
from decimal import Decimal
from fractions import Fraction

import gmpy2
import IPython.display
import nbformat
import numpy as np
import pandas as pd
import pytest
import sympy
from ipywidgets import Button, Dropdown, HBox, Image, IntSlider, SelectMultiple
from matplotlib import style
from sympy.abc import x

from shogicount import Position, show
from shogicount.show.picture import Picture

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

FRAME = pd.DataFrame({"a": [1, 1, 2], "b": ["x", "y", "x"], "c": [4, 5, 6]})
LABELS = {"title": "t", "x": "x", "y": "y"}
BIG = 2**62 + 1


def cells(table):
    """The rows of the HTML, which must hold the same words as the plain text."""
    page = table._repr_mimebundle_()["text/html"]
    rows = [re.findall(r"<t[hd]>(.*?)</t[hd]>", row) for row in page.split("</tr>")[:-1]]
    assert " ".join(cell for row in rows for cell in row).split() == repr(table).split()
    return ["|".join(row) for row in rows]


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        (FRAME[["c"]].describe()[:2], ["|c", "count|3", "mean|5"]),
        (FRAME.groupby(["a", "b"]).sum(), ["a|b|c", "1|x|4", "1|y|5", "2|x|6"]),
        (FRAME.groupby("a").agg({"c": ["min", "max"]}), ["a|c min|c max", "1|4|5", "2|6|6"]),
        (FRAME.set_index("a", drop=False)[:1], ["a|a|b|c", "1|1|x|4"]),
        (FRAME[:2].rename_axis("row"), ["row|a|b|c", "0|1|x|4", "1|1|y|5"]),
        (FRAME[::-1][1:], ["|a|b|c", "1|1|y|5", "0|1|x|4"]),
        (FRAME[FRAME.a > 1], ["|a|b|c", "2|2|x|6"]),
        (FRAME.b.value_counts(), ["b|count", "x|2", "y|1"]),
        ({"n": [1, 2], "walks": [BIG, None]}, ["n|walks", f"1|{BIG:,}", "2|"]),
        ({"p": {1: BIG}, "q": {2: 0.5}}, ["|p|q", f"1|{BIG:,}|", "2||0.5"]),
        ({"p": BIG, "q": 0.5}, ["|", f"p|{BIG:,}", "q|0.5"]),
        ([{"p": pd.NA, "q": -math.inf, "r": np.True_, "s": np.arange(2)}], ["p|q|r|s", "|-∞|yes|[0 1]"]),
        ([{"long": "w" * 200}], ["long", "w" * 200]),
    ],
)
def test_tables(rows, wanted):
    assert cells(show.table(rows)) == wanted


@pytest.mark.parametrize(
    ("most", "rows"), [(1, "0⋮"), (2, "0⋮8"), (3, "0⋮8"), (8, "0123⋮678"), (9, "012345678")]
)
def test_a_table_keeps_to_most_rows(most, rows):
    assert "".join(cells(show.table({"n": range(9)}, most_rows=most))) == "n" + rows


@pytest.mark.parametrize(
    ("most", "terms"), [(1, "1 + ..."), (2, "1 + ... + x**4"), (3, "1 + 4*x + ... + x**4")]
)
def test_a_sum_keeps_to_most_terms(most, terms):
    assert repr(show.polynomial("P", (1 + x) ** 4, most)) == f"P = {terms} ({5 - most} more terms)"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (6.55e68, "6.550 × 10⁶⁸"),
        (-1e23, "-1.000 × 10²³"),
        (float(2**53 + 1), "9.007 × 10¹⁵"),
        (np.float32(123456789), "1.235 × 10⁸"),
        (gmpy2.mpfr(1e30), "1.000 × 10³⁰"),
        (sympy.Float("1e400"), "1.000 × 10⁴⁰⁰"),
        (Decimal("1.5"), "1.5"),
        (1e15, "1,000,000,000,000,000"),
        (math.inf, "∞"),
    ],
)
def test_a_float_shows_no_digit_that_it_does_not_know(value, text):
    assert show.number(value) == text


def test_a_formula_with_no_label_has_no_sign():
    assert [repr(write("", 2 * x)) for write in (show.polynomial, show.formula)] == ["2*x", "2*x"]


def test_formulas_of_any_kind():
    shown = [show.polynomial("a", x + 1), show.polynomial("a", 5), show.formula("a", sympy.Eq(x, 1))]
    shown += [show.formula("a", x < 1), show.formula("a", sympy.Poly(x + 1)), show.formula("a", x)]
    assert list(map(repr, shown)) == ["a = 1 + x", "a = 5", "a: x = 1", "a: x < 1", "a = x + 1", "a = x"]


@pytest.mark.parametrize(
    ("value", "text"), [(8616, "8,616"), (x + 1, "x + 1"), (FRAME[:1], "a b c\n1 x 4"), ([{"n": 2}], "n\n2")]
)
def test_a_control_shows_what_its_function_returns(value, text):
    (output,) = show.control(lambda n: value, n=IntSlider()).children[1].outputs
    assert output["data"]["text/plain"] == text


@pytest.mark.parametrize(
    "call",
    [
        lambda: show.table("text"),
        lambda: show.table(FRAME, most_rows=0),
        lambda: show.position(5),
        lambda: show.boards([5], title=""),
        lambda: show.formula("a", "x + 1"),
        lambda: show.polynomial("a", [1, 2]),
        lambda: show.bars({1: 2}, **LABELS),
        lambda: show.bars({"a": {"one": 1}}, **LABELS),
        lambda: show.lines({"a": {1: x}}, **LABELS),
        lambda: show.ladder([1], title=""),
        lambda: show.control(lambda n: None, n=IntSlider()),
        lambda: show.control(str, n=(1, 5)),
        lambda: show.control(str, n=Button()),
        lambda: show.control(str, n=HBox()),
        lambda: show.control(str, n=Image()),
    ],
)
def test_anything_else_gets_a_sentence(call):
    with pytest.raises((TypeError, ValueError), match=r"must .*, not .*\.$"):
        call()


def test_bars_are_stacked_and_negative_ones_point_down():
    (axes,) = show.bars({"a": {1: 3, 2: -2}, "b": {1: 1, 2: -1, 3: None}, "c": {2: 5}}, **LABELS).figure.axes
    spans = [[tuple(path.get_extents().intervaly) for path in bars.get_paths()] for bars in axes.collections]
    assert spans == [[(0, 3), (-2, 0)], [(3, 4), (-3, -2)], [(0, 5)]]
    assert axes.get_ylim() == pytest.approx((-3.15, 5.25))


def test_a_label_that_a_table_repeats_loses_no_point():
    frame = pd.DataFrame([[1, 7], [2, 8], [3, 9]], index=[5, 5, 6], columns=["a", "a"])
    (axes,) = show.lines(frame, **LABELS).figure.axes
    assert [line.get_xydata().tolist() for line in axes.lines] == [
        [[5, 1], [5, 2], [6, 3]],
        [[5, 7], [5, 8], [6, 9]],
    ]
    (axes,) = show.bars(frame, **LABELS).figure.axes
    assert [path.get_extents().y1 for bars in axes.collections for path in bars.get_paths()] == [
        1,
        3,
        3,
        10,
        18,
        12,
    ]
    assert "5, 1; 5, 2; 6, 3" in repr(show.ladder(frame.iloc[:, 0], title="t"))


@pytest.mark.parametrize("kind", [np.uint8, sympy.Integer, Decimal, Fraction, float, gmpy2.mpz])
@pytest.mark.parametrize("chart", [show.bars, show.lines])
def test_a_chart_is_the_same_for_numbers_of_any_library(chart, kind):
    pictures = [
        chart({"a": {to(0): to(200), to(2): to(3)}}, **LABELS)._repr_mimebundle_() for to in (int, kind)
    ]
    assert pictures[0] == pictures[1]


def test_a_chart_takes_sympys_irrational_numbers_of_any_size():
    (axes,) = show.lines({"a": [sympy.GoldenRatio**1500]}, log=True, **LABELS).figure.axes
    assert axes.lines[0].get_ydata() == pytest.approx([1500 * math.log10((1 + 5**0.5) / 2)])
    assert "1.41 × 10⁹" in repr(show.ladder({"a": sympy.sqrt(2) * 10**9}, title="t"))


def test_a_rounded_number_never_looks_whole():
    rows = cells(show.table({"a": [Fraction(1000001, 3), 0.9999999, -0.9999999, 2.0, 0.5]}))
    assert rows == ["a", "≈ 333,334", "≈ 1", "≈ -1", "2", "0.5"]
    axes = show.grid([[123.4, 123, 0.9999]], unit="u", **LABELS).figure.axes[0]
    assert [text.get_text() for text in axes.texts] == ["≈ 123", "123", "≈ 1"]


def test_a_table_takes_long_numbers_as_labels_and_beside_numpys():
    column = pd.Series(
        [np.float64(1.5), np.int8(-128)], index=pd.Index([10**400, 1], dtype=object), dtype=object
    )
    assert cells(show.table(column, most_digits=400)) == ["|", "≈ 1.000 × 10⁴⁰⁰|1.5", "1|-128"]
    for rows in ({10**400: 1}, {"a": {10**400: 1}, "b": {2: 3}}):
        assert any(row.startswith("≈ 1.000 × 10⁴⁰⁰|1") for row in cells(show.table(rows)))


def test_a_control_shows_an_image():
    png = show.ladder({"a": 1}, title="t")._repr_mimebundle_()["image/png"]
    image = IPython.display.Image(base64.b64decode(png), width=50)
    (output,) = show.control(lambda n: image, n=IntSlider()).children[1].outputs
    assert nbformat.v4.new_output(**output).metadata == {"image/png": {"width": 50}}
    assert output["data"]["image/png"].strip() == png


def test_a_control_leaves_a_readers_menus_as_they_are():
    options = (("no such rule", None), ("8", 8))
    menu, several = Dropdown(value=8, options=options), SelectMultiple(options=options)
    output = show.control(lambda one, many: repr((one, many)), one=menu, many=several).children[1]
    menu.index, several.index = 0, (0, 1)
    assert output.outputs[0]["data"]["text/plain"] == "(None, (None, 8))"
    assert (menu.value, menu.options, several.options) == (None, options, options)


@pytest.mark.parametrize("places", [range(1001), range(3, 2000), range(-777, 0)])
def test_equal_bars_stay_equal_to_both_ends(places):
    (drawn,) = show.bars({"a": dict.fromkeys(places, 1)}, **LABELS).figure.axes[0].collections
    boxes = [path.get_extents() for path in drawn.get_paths()]
    assert [box.ymax for box in boxes] == pytest.approx([1] * len(boxes))
    assert (boxes[0].xmin, boxes[-1].xmax) == (places[0] - 0.5, places[-1] + 0.5)


def test_the_advice_on_huge_bars_can_be_followed():
    with pytest.raises(ValueError, match=r"show\.lines with log=True"):
        show.bars({"a": [10**400]}, **LABELS)
    assert show.lines({"a": [10**400]}, log=True, **LABELS).figure.axes[0].lines[0].get_ydata()[0] == 400


def test_a_logarithmic_x_axis_keeps_its_ticks_beside_a_point_at_0():
    (axes,) = show.lines({"a": {0: 1, 1: 2, 2: 3, 5: 4}}, log_x=True, **LABELS).figure.axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["1", "2", "3", "5"]
    assert "0 or less not drawn" in axes.get_xlabel()


def test_long_labels_leave_room_for_the_plot():
    labels = [
        f"{golds} golds with faces 0, 1, 5, 10, 20; all face down 8; a void throw; side 9" for golds in (2, 3)
    ]
    figure = show.lines(dict.fromkeys(labels, (1, 2)), **LABELS).figure
    figure.draw_without_rendering()
    assert figure.axes[0].get_position().width > 0.55


def test_a_missing_value_leaves_its_square_of_a_grid_blank():
    (axes, _) = show.grid([[1, None], [float("nan"), 2]], unit="u", **LABELS).figure.axes
    assert [text.get_text() for text in axes.texts] == ["1", "", "", "2"]


def test_other_charts_hide_no_negative_value():
    assert show.grid([[-4, 0], [2, 1]], unit="u", **LABELS).figure.axes[0].images[0].get_clim() == (-4, 2)
    charts = [show.lines({"a": [1, value]}, log=True, **LABELS) for value in (2, -1)]
    assert ["negative" in chart.figure.axes[0].get_ylabel() for chart in charts] == [False, True]
    assert "a, -5" in repr(show.ladder({"a": -5, "b": 5}, title="t"))


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("low", [0, 0.001, 15])
def test_a_band_is_seen_whole(low, log):
    (axes,) = show.lines(
        {"a": {1: 20, 2: 30}}, band={1: (low, 9000), 3: (low, 50)}, log=log, **LABELS
    ).figure.axes
    (outline,) = axes.collections[0].get_paths()
    box, (bottom, top) = outline.get_extents(), axes.get_ylim()
    assert bottom <= box.y0 and box.y1 == pytest.approx(math.log10(9000) if log else 9000) and box.y1 <= top
    assert (box.x0, box.x1) == (1, 3) and axes.get_xlim()[1] >= 3


def test_merged_bars_keep_to_the_period():
    (axes,) = show.bars({"a": dict.fromkeys(range(0, 2100, 7), 7)}, period=7, **LABELS).figure.axes
    assert {path.get_extents().y1 for path in axes.collections[0].get_paths()} == {1}


@pytest.mark.slow
@pytest.mark.parametrize(
    "draw",
    [
        lambda: show.lines({"a": [1, 2], "b": [2, 1]}, **LABELS),
        lambda: show.bars({"a": [1, 2]}, **LABELS),
        lambda: show.ladder({"a": 5}, title="t"),
        lambda: show.grid([[1, 2]], unit="u", **LABELS),
        lambda: show.arrows({"a": [1j]}, title="t"),
        lambda: show.boards(["K"], title="t", captions=["c"]),
        lambda: show.golds([0, 1], title="t"),
        lambda: show.track(15, title="t", shares={0: 1}),
    ],
)
def test_a_dark_style_and_another_font_leave_our_pictures_as_they_are(draw):
    with style.context(["dark_background", {"font.family": "serif", "font.sans-serif": ["cmss10"]}]):
        dark = draw()._repr_mimebundle_()["image/png"]
    assert dark == draw()._repr_mimebundle_()["image/png"]


def test_a_readers_own_picture_follows_their_style():
    with style.context("dark_background"):
        figure = Picture("t", "alt", 2, 2).figure
    assert (figure.get_facecolor(), figure.texts[0].get_color()) == ((0, 0, 0, 1), "white")


@pytest.mark.parametrize(
    "draw", [lambda: show.ladder({"a": 10**71}, title="10⁷¹"), lambda: Picture("10⁷¹", "", 3, 1)]
)
def test_exponents_are_drawn_under_a_style_whose_font_lacks_them(draw):
    """matplotlib comes with cmss10, which has no raised digits. It stands in for seaborn's Arial."""
    with style.context(["seaborn-v0_8-whitegrid", {"font.sans-serif": ["cmss10"]}]), warnings.catch_warnings():
        warnings.simplefilter("error")
        assert draw()._repr_mimebundle_()["image/png"]


JAPANESE = "将棋 10⁻⁴"


@pytest.mark.parametrize(
    "draw",
    [
        lambda: show.lines({JAPANESE: {1: 1}, "b": {1: 2}}, title=JAPANESE, x=JAPANESE, y=JAPANESE),
        lambda: show.ladder({JAPANESE: 5}, title=JAPANESE * 20),
        lambda: show.grid([[1]], unit=JAPANESE, **LABELS),
        lambda: show.arrows({JAPANESE: [1j]}, title=JAPANESE),
        lambda: show.boards(["K"], title=JAPANESE, captions=[JAPANESE]),
    ],
)
def test_japanese_has_glyphs_and_fits(draw):
    figure = draw().figure
    figure.savefig(io.BytesIO())  # A missing glyph is a warning, and so here an error.
    assert figure.texts[0].get_window_extent().width < figure.bbox.width


def test_a_position_may_be_given_as_text():
    assert repr(show.position("startpos")) == repr(show.position(Position.from_sfen("startpos")))
