"""Lessons 12 and 13: known answers, and the code that readers change, rerun or copy."""

import re
from itertools import product

import numpy as np
import pytest
import sympy
from lesson_tools import all_text, cell_with, defined_in, edited, from_imports, read


@pytest.mark.parametrize(
    ("lesson", "change", "words"),
    [
        ("07", {"board": 1000}, "from 2 to 150"),
        ("13", {"side": 3}, "the square (3, 1)"),
        ("13", {"forbidden_run": 5}, "(5,)"),
        ("13", {"throws": 5001}, "from 0 to 5,000"),
        ("12", {"coin_values": 5}, "(5,)"),
        ("01", {"faces": 5}, "(5,)"),
    ],
)
def test_a_slip_in_the_parameters_is_told_what_to_do(lesson, change, words):
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        defined_in(lesson, **change)


@pytest.mark.parametrize(
    ("lesson", "before", "change", "cell", "words"),
    [
        ("12", {"board_columns": 50}, {"board_rows": 50}, "Count the tilings", "The smaller of BOARD_ROWS"),
        ("13", {}, {"side": 3}, "Count the routes", "make SIDE larger"),
    ],
)
def test_parameters_that_a_refusal_left_out_of_step_give_no_count(lesson, before, change, cell, words):
    names = defined_in(lesson, **before)
    for source in (edited(from_imports(read(lesson, before))[1].source, change), cell_with(lesson, cell)):
        with pytest.raises(ValueError, match=words):
            exec(source, names)


def result_of(lesson, call):
    """The call's value, with all the functions of the lesson to hand."""
    code = "\n".join(cell.source for cell in from_imports(read(lesson)))
    functions = re.findall(r"(?m)^def (\w+)", code)
    return eval(call, defined_in(lesson, *functions) | {"np": np})


@pytest.mark.parametrize(
    ("lesson", "call", "right"),
    [
        ("12", "change_by_table(-1, (1, 2))", 0),
        ("12", "change_by_table(np.int64(100), np.arange(1, 101))", 190_569_292),
        ("12", "sum(row_after(np.array([[1, 1], [1, 0]]), 100))", sympy.fibonacci(102)),
        ("12", "str(series_of(np.array([[1.0, 1.0], [1.0, 0.0]])))", "-(z + 1)/(z**2 + z - 1)"),
        ("12", "str(series_of([[1 / 1296, 1295 / 1296], [1, 0]]))", "-1/(z - 1)"),
        ("12", "growth_rate_of([[0.1, 1, 0], [0, 0.1, 1], [0, 0, 0.1]])", pytest.approx(0.1, rel=1e-12)),
        ("12", "derangements_by_formula(np.int64(30))", sympy.subfactorial(30)),
        ("12", "derangements_by_series(np.int64(30))", sympy.subfactorial(30)),
        ("12", "orbits_of(turns_of(np.int64(41)), np.int64(4))", (4**41 + 40 * 4) // 41),
        ("12", "tilings_by_sweep(np.int64(2), np.int64(100))", sympy.fibonacci(101)),
        ("13", "routes_by_listing(3, 4, [[1, 1]])", 4),
        ("13", "routes_by_listing(3, 4, np.array([[1, 1]]))", 4),
        ("13", "routes_to(2, 3, [[1, 1]], Counter())", 4),
        ("13", "routes_to(2, 3, np.array([[1, 1]]), Counter())", 4),
        ("13", "route_table_for(3, 4, [[1, 1]])[-1][-1]", 4),
        ("13", "route_table_for(3, 4, np.array([[1, 1]]))[-1][-1]", 4),
        ("13", "knapsack_table_for(np.array([[1, 2**62]] * 3), [0] * 4)[-1][-1]", 3 * 2**62),
        ("13", "knapsack_table_for([(1, 1e17), (1, 1)], [0] * 3)[-1][-1]", 10**17 + 1),
        ("13", "load_by_listing(np.array([[1, 2**62]] * 3), 3)", 3 * 2**62),
        ("13", "load_by_listing([(1, 1e17), (1, 1)], 2)", 10**17 + 1),
        ("13", "load_by_listing([(2, 1.5), (2, 1.25), (4, 2.5)], 4)", 2.75),
        ("13", "find_best_load([(2, 1.5), (2, 1.25), (4, 2.5)], 4)", [(2, 1.25), (2, 1.5)]),
        ("13", "joins_by_listing(np.array([2**62] * 3))", 5 * 2**62),
        ("13", "join_table_for(np.array([2**62] * 3))[0][-1]", 5 * 2**62),
        ("13", "find_best_joins(p := np.array([2**62] * 2), join_table_for(p), 0, 1)", (2**62, 2**62)),
        ("13", "avoiding_by_listing((1, 5), [1, 1, 5], 4)", 12),
        ("13", "avoiding_by_listing('HT', 'HHT', 4)", 12),
        ("13", "score_by_playing((3, 9, 1, 2), max)", 12),
        ("13", "score_by_playing((3, 9, 1, 2), min)", 11),
        ("13", "score_by_playing(np.array([2**62] * 5), min)", 3 * 2**62),
        ("13", "score_table_for((3, 9, 1, 2))", [[3, 9, 4, 11], [0, 9, 9, 10], [0, 0, 1, 2], [0, 0, 0, 2]]),
        ("13", "score_table_for(np.array([2**62] * 5))[0][-1]", 3 * 2**62),
        ("13", "partitions_by_listing(0, -1)", 0),
        ("13", "sum(stirling_table_for(np.int64(40))[-1])", sympy.bell(40)),
        ("13", "catalan_numbers_up_to(np.int64(50))[-1]", sympy.catalan(50)),
    ],
)
def test_an_open_function_is_right_on_the_readers_own_input(lesson, call, right):
    assert result_of(lesson, call) == right


@pytest.mark.parametrize(
    ("lesson", "call", "words"),
    [
        ("12", "change_by_table(5, range(3))", "worth something"),
        ("12", "row_after([[1.0, 1.0], [1.0, 0.0]], 100)", "integer"),
        ("12", "row_after([[1, 1, 1], [1, 0, 1]], 3)", "square"),
        ("12", "row_after([[1, 1], [1, 0]], -1)", "negative"),
        ("12", "series_of([[1, 1, 1], [1, 0, 1]])", "square"),
        ("12", "derangements_by_listing(-1)", "negative"),
        ("12", "cycles_of([1, 1, 0])", "each place once"),
        ("12", "orbits_of(turns_of(41), 8 / 2)", "integer"),
        ("12", "orbits_of(turns_of(4), -2)", "negative"),
        ("12", "orbits_of([[0, 1], [1, 0, 2]], 2)", "equally long"),
        ("12", "group_from([[1, 0], [0, 1, 3, 2]])", "each place once"),
        ("12", "tilings_by_sweep(-2, 3)", "negative"),
        ("13", "routes_by_listing(1, 0, [])", "one square"),
        ("13", "routes_by_listing(3, 4, (1, 1))", "unpack"),
        ("13", "cached_routes_to(2, 3, (1, 1))", "not iterable"),
        ("13", "route_table_for(3, 4, (1, 1))", "unpack"),
        ("13", "fewest_by_listing((5, -1), 1)", "at least 1"),
        ("13", "fewest_by_listing((0.5,), 1)", "at least 1"),
        ("13", "find_best_walk((1, 5), -1)", "negative"),
        ("13", "joins_by_listing((1e17, 1))", "integer"),
        ("13", "join_table_for((1e17, 1))", "integer"),
        ("13", "score_by_playing((1e17, 1), min)", "integer"),
        ("13", "score_table_for((1e17, 1))", "integer"),
        ("13", "ways_after(height_after, 0, (1, -1), -1)", "negative"),
        ("13", "stirling_table_for(-1)", "negative"),
        ("13", "catalan_numbers_up_to(-1)", "negative"),
    ],
)
def test_an_open_function_refuses_what_it_would_get_wrong(lesson, call, words):
    with pytest.raises((AssertionError, TypeError), match=words):
        result_of(lesson, call)


def test_lesson_13_stops_on_a_rule_with_endlessly_many_states():
    matrix_from = defined_in("13", "matrix_from")["matrix_from"]
    with pytest.raises(ValueError, match="bound"):
        matrix_from(lambda height, move: height + move if height + move >= 0 else None, 0, (1, -1))


def test_lesson_13_plays_every_short_row_as_well_as_it_can_be_played():
    def lead(row):
        """How far ahead the player to move finishes."""
        return max(row[0] - lead(row[1:]), row[-1] - lead(row[:-1])) if row else 0

    names = defined_in("13", "score_by_playing", "score_table_for")
    for length in range(1, 6):
        for row in product((-4, 0, 1, 9), repeat=length):
            score = (sum(row) + lead(row)) // 2
            assert names["score_table_for"](row)[0][-1] == names["score_by_playing"](row, min) == score


def test_lesson_12_stores_the_known_answers():
    said = all_text(read("12"))
    known = ["292", "144", "1,334,961", "130", "12,988,816"]
    assert [answer for answer in known if not re.search(rf" {answer}\b", said)] == []


def test_lesson_09_beats_the_published_bound_even_if_its_count_is_doubled():
    (digits,) = re.findall(r"For shogi the check-free count is exactly ([\d,]+)", all_text(read("09")))
    ours, published = int(digits.replace(",", "")), 678 * 10**67
    assert 3.5 < published / ours < 3.6 and 2 * ours < published
