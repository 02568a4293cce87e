"""Lessons 04, 05 and 08: known answers, and the code that readers change, rerun or copy."""

import ast
import functools
import math
import re

import numpy as np
import pytest
import sympy
from lesson_tools import after_one_change, all_text, cell_with, code_cells, defined_in, read, solutions

from shogicount import DOBUTSU, SHOGI, Variant, count_labelled, count_positions

CONSTANTS = ("CHOOSY_RING", "SPLIT_ORDER", "LIST_ORDER", "TWO_SILVERS", "GOLD_AND_SILVER", "SHOGI_KINDS")


def test_lesson_08s_chart_keeps_a_tiny_share_and_knows_a_game_without_the_rules():
    effects = defined_in("08", "draw_effects")["draw_effects"]
    assert re.search(r" 0\.000\d{3,}% pass| [1-9.]+e-\d+% pass", effects(Variant(2, 40, pieces={"P": 40})).alt)
    assert "neither of the two" in repr(effects(DOBUTSU))


def test_lesson_05_stores_the_chess_figures():
    said = all_text(read("05"))
    assert "4.635 × 10⁴²" in said and f"{11860467228810783398115932012103347061506496:,}" in said


@pytest.mark.usefixtures("kernels_end_at_once")
def test_editing_the_polynomial_for_one_kind_as_the_hint_suggests_solves_exercise_5_3():
    """The whole lesson has run, and the reader then runs only the edited cell and the answer."""
    original = cell_with("05", "def polynomial_for(")
    assert original.count(" * (m - i + 1)") == 1
    answer = 'check_answer("5.3", sum(terms_of(SHOGI)))'
    cells = [answer, original.replace(" * (m - i + 1)", ""), answer]
    before, _, after = after_one_change(read("05"), [({}, source) for source in cells])
    assert before.startswith("Not yet") and after == "Right.\n"


def test_the_parameters_cells_refuse_a_game_that_the_lesson_cannot_count():
    with pytest.raises(ValueError, match="pieces"):
        defined_in("05", files=10**4, ranks=10**4, pieces={"P": 10**7})
    with pytest.raises(ValueError, match="forbid_dead must be False"):
        defined_in("08", variant="dobutsu")
    with pytest.raises(ValueError, match="forbid_nifu must be False"):
        defined_in("08", variant="dobutsu", forbid_dead=False)
    assert defined_in("08", variant="dobutsu", forbid_dead=False, forbid_nifu=False)["GAME"] == DOBUTSU


@functools.cache
def definitions(lesson):
    """The functions of the lesson and of its solutions, and the constants that they and these tests need."""
    notebook = read(lesson)
    sources = [cell.source for cell in code_cells(notebook)] + solutions(notebook)
    return [
        ast.unparse(node)
        for source in sources
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) or ast.unparse(node).startswith(CONSTANTS)
    ]


def result(lesson, call):
    names = defined_in(lesson) | {"np": np, "sympy": sympy}
    exec("\n".join(definitions(lesson)), names)
    return eval(call, names)


def one_kind(squares, m, w):
    return sum(math.comb(squares, i) * w**i * (m - i + 1) for i in range(m + 1))


UNPROMOTED = "Variant(3, 3, pieces={'K': 2, 'P': 2, 'N': 1}, promoting=['N'])"


@pytest.mark.parametrize(
    ("lesson", "call", "right"),
    [
        ("04", "count_placings(SHOGI, {'P': np.int64(9)})", math.perm(81, 9) * 2**9),
        (
            "04",
            "count_hands(Variant(pieces={'P': 10**10, 'G': 10**10}), dict(zip('PG', np.arange(2))))",
            (10**10 + 1) * 10**10,
        ),
        (
            "04",
            "run_post_formula(Variant(pieces={'P': np.int64(18)}))",
            count_labelled(Variant(pieces={"P": 18})),
        ),
        ("04", "run_post_program(Variant(pieces={'S': 1, 'G': 2}), 'GS')", 1101930),
        ("04", "len(list_gold_positions(np.int64(2), np.int64(2)))", 15),
        ("04", "salads(np.arange(25))", math.factorial(25) - 1),
        ("05", "count_one_kind(*np.array([81, 18, 4]))", one_kind(81, 18, 4)),
        ("05", "int(exponential_of(np.arange(30)).nth(29) * math.factorial(29))", 29),
        ("05", "int(polynomial_for(np.int64(18), np.int64(12)).nth(18) * math.factorial(18))", 12**18),
        (
            "05",
            "sum(count_any_game(81, [(18, np.int64(12), False)], 2))",
            81 * 80 * sum(math.comb(79, i) * 12**i for i in range(19)),
        ),
        ("05", "sum(count_any_game(np.int64(81), np.array(SHOGI_KINDS), np.int64(2)))", count_positions(SHOGI)),
        ("05", "int(words(np.array([30, 30]), np.int64(30)))", 2**30),
        ("08", "count_keeping_all(np.arange(6), [{0, 2, 4}, {0, 3}])", 2),
        ("08", "str(trim_to((1 + sympy.ring('a, b, c, d, x', sympy.ZZ)[5]) ** 3, [9, 9, 9, 9, 1]))", "3*x + 1"),
        ("08", "count_anywhere(((np.int64(18), np.int64(4)),), np.int64(81))", one_kind(81, 18, 4)),
        ("08", "count_anywhere((), -1)", 0),
        (
            "08",
            f"by_files({UNPROMOTED}, True, True)",
            count_positions(eval(UNPROMOTED), forbid_dead=True, forbid_nifu=True),
        ),
        ("08", "int(seatings(np.int64(12), np.int64(20)))", 3041913087675),
    ],
)
def test_an_open_function_gives_the_right_value_for_a_readers_input(lesson, call, right):
    value = result(lesson, call)
    assert value == right and type(value) is type(right)


@pytest.mark.parametrize(
    ("lesson", "call"),
    [
        ("04", "count_placings(SHOGI, {'S': -1, 'G': 2})"),
        ("04", "count_placings(SHOGI, {'S': 2.5})"),
        ("04", "count_hands(TWO_SILVERS, {'S': 4})"),
        ("04", "count_hands(TWO_SILVERS, {'S': -1})"),
        ("04", "count_hands(TWO_SILVERS, {'S': 0.5})"),
        ("04", "count_hands(TWO_SILVERS, {'S': 0, 'G': 1})"),
        ("04", "count_hands(SHOGI, {'S': 1})"),
        ("04", "list_gold_positions(2, 2.5)"),
        ("04", "run_post_program(choose_variant('dobutsu'))"),
        ("04", "run_post_program(TWO_SILVERS, 'PG')"),
        ("04", "salads([2.5, 1])"),
        ("05", "count_one_kind(81, 18, 8 / 2)"),
        ("05", "count_one_kind(81, 2, -4)"),
        ("05", "exponential_of([1, 3.0**40])"),
        ("05", "polynomial_for(40, 3.0)"),
        ("05", "polynomial_for(2, -4)"),
        ("05", "count_any_game(81, [(40, 3.0, False)], 2)"),
        ("05", "count_any_game(81, [(2, -4, False)], 2)"),
        ("05", "count_any_game(81, [(2, 4)], 2)"),
        ("05", "count_any_game(81, [(2, 4, True)], -1)"),
        ("05", "positions_with(GOLD_AND_SILVER, ('G', ''))"),
        ("05", "positions_with(GOLD_AND_SILVER, ('R', '', ''))"),
        ("05", "words((1, 3, 2), 2.5)"),
        ("08", "is_dead('g', 9, 9)"),
        ("08", "is_dead('G', -1, 9)"),
        ("08", "count_keeping_all(np.arange(6), [np.arange(6) % 2 == 0])"),
        ("08", "trim_to(CHOOSY_RING.one, [1] * 6)"),
        ("08", "multiply_files(SHOGI, -1, True, True)"),
        ("08", "multiply_files(SHOGI, 2.5, True, True)"),
        ("08", "kinds_left_after(SHOGI, (3, 1))"),
        ("08", "kinds_left_after(SHOGI, (19, 0, 0))"),
        ("08", "kinds_left_after(SHOGI, (-1, 0, 0))"),
        ("08", "count_anywhere(((18, 4.0),), 81)"),
        ("08", "count_anywhere(((2, -4),), 81)"),
        ("08", "count_anywhere(((2, 4),), 4.5)"),
        ("08", "is_lawful(('', '', 'P', '', ''), 2)"),
        ("08", "is_lawful(('P', 'P'), -1)"),
        ("08", "seatings(2, 2.5)"),
        ("08", "seatings(-1, 2)"),
    ],
)
def test_an_open_function_refuses_what_would_give_a_wrong_number(lesson, call):
    with pytest.raises((AssertionError, KeyError, TypeError, ValueError, sympy.PolynomialError)):
        result(lesson, call)
