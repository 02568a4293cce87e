import io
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

from shogicount import Mawari, progress, show
from shogicount.board.pieces import KINDS
from shogicount.show.diagrams import _glyph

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
    with pytest.raises(ValueError, match="'Q'"):
        show.boards(["Q"], title="")


def test_a_control_redraws_and_shows_a_bad_choice_as_a_sentence():
    slider = IntSlider(9)
    output = show.control(lambda board: str(Mawari(board=board).corner_count(1)), board=slider).children[1]
    seen = []
    for slider.value in (9, 1, 2):
        seen.append(output.outputs[0]["data"]["text/plain"])
    assert seen == ["6", "board must be from 2 to 100,000, not 1.", "41"]


@pytest.mark.parametrize(
    ("patience", "terminal", "bar"), [(-1, True, True), (-1, False, False), (1e9, True, False)]
)
def test_progress_shows_for_slow_work_in_a_terminal(monkeypatch, patience, terminal, bar):
    screen = type("Screen", (io.StringIO,), {"isatty": lambda _: terminal})()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "PATIENCE", patience)
    assert Mawari().corner_count(7) == 24344284236
    assert ("Squaring" in screen.getvalue()) == bar
