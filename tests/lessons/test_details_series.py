"""Lessons 03 to 03b and 07: known answers, and the code that readers change, rerun or copy."""

import math
import re

import pytest
import sympy
from lesson_tools import (
    all_text,
    defined_in,
    new_cell,
    read,
    text,
)

from shogicount import Mawari
from shogicount.teach import runner


def test_lesson_03a_stores_the_known_answers():
    said = all_text(read("03a"))
    assert "2,091,833,797" in said and "64, 128]" in said and "(197, 9)" in said


def test_one_lessons_counts_can_go_into_anothers_logarithms():
    log_count = defined_in("06", "log_count")["log_count"]
    assert log_count(sympy.Integer(10) ** 400) == 400 and log_count(0.1) == -1
    for names in (defined_in("03", "coefficient_lists", "first_terms"), defined_in("03a", "first_terms")):
        terms = names["first_terms"](1 / (1 - 10**200 * sympy.Symbol("z")), 3)
        assert list(map(math.log10, terms)) == [0, 200, 400]


def test_lesson_03_sends_other_rules_to_the_lesson_that_has_their_formula():
    names = defined_in("03", "coefficient_lists", "read_off")
    with pytest.raises(ValueError, match="Lesson 03b"):
        names["read_off"](Mawari(golds=3).generating_function(sympy.Symbol("z")))


def test_lesson_07_stores_the_mean_and_variance_of_a_throw():
    assert re.search(r"mean 5\.876\d*, .*variance 34\.(09[5-9]|10[0-4])", all_text(read("07")))


@pytest.mark.slow
def test_lesson_07s_sliders_show_small_chances_and_speak_of_themselves():
    notebook = read("07")
    notebook.cells.append(new_cell("draw_weighted(Mawari(), void=1.0, face_0=0.5, a=0.5, b=0, c=0, d=0)"))
    notebook.cells.append(new_cell("format(0.004, chance_sliders(your_odds())['void'].readout_format)"))
    stuck, readout = runner.run(notebook).cells[-2:]
    assert "sliders" in text(stuck)[0] and "_chance" not in text(stuck)[0] and text(readout) == ["'0.004'"]
