"""Lessons 12 and 13: known answers, and the code that readers change, rerun or copy."""

import re

import pytest
from lesson_tools import (
    all_text,
    defined_in,
    from_imports,
    read,
)


@pytest.mark.parametrize(
    ("lesson", "change", "words"),
    [
        ("07", "board = 1000", "from 2 to 150"),
        ("13", "board = 3", "the square (3, 1)"),
        ("13", "run = (5)", "(5,)"),
        ("12", "coins = (5)", "(5,)"),
        ("01", "faces = (5)", "(5,)"),
    ],
)
def test_a_slip_in_the_parameters_is_told_what_to_do(lesson, change, words):
    imports, parameters, check = (cell.source for cell in from_imports(read(lesson))[:3])
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        exec("\n".join([imports, parameters, change, check]), {})


def test_lesson_13_stops_on_a_rule_with_endlessly_many_states():
    matrix_from = defined_in("13", "matrix_from")["matrix_from"]
    with pytest.raises(ValueError, match="bound"):
        matrix_from(lambda height, move: height + move if height + move >= 0 else None, 0, (1, -1))


def test_lesson_12_stores_the_known_answers():
    said = all_text(read("12"))
    known = ["292", "144", "1,334,961", "130", "12,988,816"]
    assert [answer for answer in known if not re.search(rf" {answer}\b", said)] == []
