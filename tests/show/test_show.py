import io
import re
import sys
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import example, given
from hypothesis import strategies as st
from ipywidgets import IntSlider
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

from shogicount import Mawari, progress, show
from shogicount.positions.pieces import KINDS
from shogicount.show import diagrams
from shogicount.show.diagrams import _glyph
from shogicount.show.picture import BLUE, ORANGE
from shogicount.show.text import LONGEST_WORD, sentence

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
HUGE = 7**20_000
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@given(st.integers(1, 10**30), st.integers(-400, 400))
@example(10**30 - 1, 0)
@example(99995, 3)
@example(1, 0)
def test_scientific_against_the_decimal_module(head, exponent):
    mantissa, power = show.scientific(head * Fraction(10) ** exponent).translate(RAISED).split(" × 10")
    rounded = Context(4, ROUND_HALF_UP).create_decimal(f"{head}e{exponent}")
    assert f"{mantissa}e{int(power):+}" == f"{rounded:.3e}"


@given(st.integers(-(10**89), 10**89))
def test_numbers_of_ordinary_length_are_written_in_full(value):
    assert (show.number(value), show.digits(value)) == (f"{value:,}", str(value))


def test_numbers_past_pythons_limit():
    assert show.digits(10**5000 + 42) == "1" + "0" * 4998 + "42"
    assert show.number(10**5000 + 42) == "100000000000…000000000042 (5,001 digits)"
    assert "(16,902 digits)" in repr(show.formula("a", -sympy.Symbol("x") * HUGE / 3))


def test_tables_keep_counts_whole():
    frame = pd.DataFrame({"a": [10**70 + 1, None, np.int64(5)], "b": [0.5, HUGE, True]}, dtype=object)
    rows = [row.split() for row in repr(show.table(frame, most_digits=80)).splitlines()]
    assert rows[1:] == [[f"{10**70 + 1:,}", "0.5"], ["≈", "9.137", "×", "10¹⁶⁹⁰¹"], ["5", "yes"]]
    mixed = pd.DataFrame({"count": [2**62 + 1], "share": [0.5]})
    assert f"{2**62 + 1:,}" in repr(show.table(mixed))
    assert len(repr(show.table({"n": n} for n in range(5000))).splitlines()) == 25


def test_charts_take_counts_of_any_size():
    chart = show.lines({"a": {0: 0, 1: 1, 2: HUGE}}, title="t", x="x", y="y", log=True)
    assert chart._repr_mimebundle_()["image/png"]
    (axes,) = chart.figure.axes
    assert axes.lines[0].get_ydata()[1:] == pytest.approx([0, 16901.96], abs=0.01)
    assert "10¹⁰⁰⁰⁰" in [label.get_text() for label in axes.get_yticklabels()]
    assert (
        "9.14 × 10¹⁶⁹⁰¹" in show.ladder({"none": 0, "many": HUGE}, title="t")._repr_mimebundle_()["text/html"]
    )
    assert show.bars({"a": {1: 10**70}}, title="t", x="x", y="y").figure.axes[0].get_ylim()[1] > 1e70
    with pytest.raises(ValueError, match="log=True"):
        show.lines({"a": {1: HUGE}}, title="t", x="x", y="y")


def test_text_stays_text():
    text = r'<b>"$\broken{$"</b>'
    pictures = [
        show.lines({text: {1: 1}, "_other": {1: 2}}, title=text, x=text, y=text),
        show.ladder({text: 5}, title=text),
        show.boards(["K"], title=text, captions=[text]),
    ]
    for shown in [*pictures, show.table([{text: text}])]:
        assert "<b>" not in shown._repr_mimebundle_()["text/html"]
    assert "$\\" not in show.table([{"a": text}])._repr_mimebundle_()["text/html"]


def test_every_kanji_has_a_shape_of_its_own():
    kanji = [char for kind in KINDS.values() for char in kind.kanji + kind.promoted_kanji]
    assert len({_glyph(char, 1).vertices.tobytes() for char in kanji}) == len(kanji)


def test_boards_differ_by_owner_promotion_and_script():
    drawings = [([piece], latin) for piece in ("P", "p", "+P", "LION", "+chick") for latin in (False, True)]
    images = {show.boards(b, title="", latin=latin)._repr_mimebundle_()["image/png"] for b, latin in drawings}
    assert len(images) == len(drawings)
    with pytest.raises(ValueError, match="'\\+K'"):
        show.boards(["+K"], title="")


def test_a_control_redraws_and_shows_an_error_as_one():
    slider = IntSlider(9)
    output = show.control(lambda board: str(Mawari(board=board).corner_count(1)), board=slider).children[1]
    seen = []
    for slider.value in (9, 1, 2):
        seen += output.outputs
    assert [seen[0]["data"]["text/plain"], seen[2]["data"]["text/plain"]] == ["6", "41"]
    assert seen[1]["name"] == "stderr" and "ValueError: board must be" in seen[1]["text"]
    with pytest.raises(ValueError, match="unpack"):
        show.control(lambda n: [a for a, _ in ["x"]], n=IntSlider())


@pytest.mark.parametrize(
    ("patience", "terminal", "bar"), [(-1, True, True), (-1, False, False), (1e9, True, False)]
)
def test_progress_shows_for_slow_work_in_a_terminal(monkeypatch, patience, terminal, bar):
    screen = type("Screen", (io.StringIO,), {"isatty": lambda _: terminal})()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "PATIENCE", patience)
    assert Mawari().corner_count(7) == 24344284236
    assert bool(screen.getvalue()) == bar


def pixels(picture, colour):
    """How many pixels inside the chart's axes have the colour."""
    canvas = FigureCanvasAgg(picture.figure)
    canvas.draw()
    box, image = picture.figure.axes[0].get_window_extent(), np.asarray(canvas.buffer_rgba())[::-1, :, :3]
    inside = image[int(box.y0) : int(box.y1), int(box.x0) : int(box.x1)]
    return int((np.abs(inside - 255 * np.array(to_rgb(colour))).max(axis=2) < 8).sum())


@pytest.mark.slow
@pytest.mark.parametrize("period", [1, 8])
@pytest.mark.parametrize("places", [80, 240, 400, 560, 3400, 40_000])
def test_each_label_of_a_bar_chart_gets_its_true_share_of_the_ink(places, period):
    series = {
        "elsewhere": {place: 1 for place in range(places) if place % 8},
        "on a corner": dict.fromkeys(range(0, places, 8), 1),
    }
    chart = show.bars(series, title="t", x="x", y="y", period=period)
    orange, blue = pixels(chart, ORANGE), pixels(chart, BLUE)
    assert orange / (orange + blue) == pytest.approx(1 / 8, abs=0.025)
    (axes,) = chart.figure.axes
    merged = sum(len(bars.get_paths()) for bars in axes.collections) < places
    assert (axes.get_xlabel() != "x") == merged  # The axis says so.


def test_a_lone_bar_among_many_places_is_seen():
    assert pixels(show.bars({"a": {0: 1, 399: 1, 200: 1}}, title="t", x="x", y="y"), BLUE) > 400


@pytest.mark.parametrize("side", [2, 9, 13, 14, 20, 21, 30, 200])
@pytest.mark.parametrize("shaded", [False, True])
def test_a_track_of_any_size_has_numbers_or_a_scale(side, shaded, monkeypatch):
    written = []
    monkeypatch.setattr(diagrams._Canvas, "write", lambda _, x, y, text, *rest: written.append(text))
    track = show.track(side, title="t", shares={0: 0.75, 1: 0.25} if shaded else None)
    if shaded:
        assert {"75", "25"} <= set(written) or track.figure.axes[1].get_ylim()[1] >= 75
    else:
        assert {str(corner * (side - 1)) for corner in range(4)} <= set(written)


def test_a_long_number_in_a_sentence_wraps_without_a_style():
    words = f"It is {10**87:,} or {10**87}, not 8,616."
    page = sentence(words)._repr_mimebundle_()["text/html"]
    assert "style" not in page and " 8,616." in page
    assert max(map(len, re.split("<[^>]*>| ", page))) <= LONGEST_WORD
    assert re.sub("<[^>]*>", "", page) == words


def test_one_term_left_out_is_singular():
    assert repr(show.polynomial("P", sympy.Poly(sympy.sympify("(1 + x)**4")), 4)).endswith("(1 more term)")


def test_a_recurrence_is_written_in_order_of_lag():
    earlier = [sympy.Symbol(f"a_{{n-{lag}}}") for lag in range(1, 13)]
    written = repr(show.polynomial("a_n", sympy.Poly(sum(earlier), *earlier)))
    assert re.findall(r"n-(\d+)", written) == [str(lag) for lag in range(1, 13)]


@pytest.mark.parametrize("draw", [lambda size: str(1 // size), lambda size: "one" if size else object()])
def test_any_error_in_a_redraw_takes_the_place_of_the_figure(draw):
    slider = IntSlider(1)
    output = show.control(draw, size=slider).children[1]
    before, slider.value = output.outputs, 0
    assert re.search(r"(ZeroDivision|Type)Error", output.outputs[0]["text"])
    slider.value = 1
    assert output.outputs == before


def test_a_title_never_breaks_inside_a_number():
    for padding in range(60, 84):
        picture = show.ladder({"a": 1}, title=f"{'x' * padding} {show.scientific(14_770_000)} and more")
        lines = picture.figure.get_suptitle().split("\n")
        assert any(re.search(r"1\.477\s×\s10⁷", line) for line in lines)
