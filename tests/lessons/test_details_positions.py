"""Lessons 04, 05 and 08: known answers, and the code that readers change, rerun or copy."""

import re

from lesson_tools import all_text, defined_in, read

from shogicount import DOBUTSU, Variant


def test_lesson_08s_chart_keeps_a_tiny_share_and_knows_a_game_without_the_rules():
    effects = defined_in("08", "effects")["effects"]
    assert re.search(r" 0\.000\d{3,}% pass| [1-9.]+e-\d+% pass", effects(Variant(2, 40, pieces={"P": 40})).alt)
    assert "neither of the two" in repr(effects(DOBUTSU))


def test_lesson_05_stores_the_chess_figures():
    said = all_text(read("05"))
    assert "4.635 × 10⁴²" in said and f"{11860467228810783398115932012103347061506496:,}" in said
