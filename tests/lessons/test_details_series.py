"""Lessons 03 to 03b and 07: known answers, and the code that readers change, rerun or copy."""

import functools
import math
import re
from fractions import Fraction

import numpy as np
import oracles
import pytest
import sympy
from lesson_tools import (
    all_text,
    code_cells,
    defined_in,
    new_cell,
    read,
    text,
)

from shogicount.teach import lessons, runner


@functools.cache
def open_functions(lesson):
    cells = [cell.source for cell in code_cells(read(lesson)) if not lessons.collapsed(cell)]
    return defined_in(lesson, *re.findall(r"(?m)^def (\w+)", "\n".join(cells)))


def value_in(lesson, call):
    """What a reader's call gives. The lesson's functions see none of the reader's symbols."""
    symbols = {"x": sympy.Symbol("x"), "z": sympy.Symbol("z"), "positive_z": sympy.Symbol("z", positive=True)}
    return eval(call, open_functions(lesson) | symbols | {"np": np})


def test_lesson_03a_stores_the_known_answers():
    said = all_text(read("03a"))
    assert "2,091,833,797" in said and "64, 128]" in said and "(197, 9)" in said


@pytest.mark.parametrize("lesson", ["03", "03a"])
def test_the_terms_are_pythons_integers_and_have_logarithms(lesson):
    terms = value_in(lesson, "first_terms_of(1 / (1 - 10**200 * z), 3)")
    assert {type(term) for term in terms} == {int} and list(map(math.log10, terms)) == [0, 200, 400]


@pytest.mark.parametrize(
    ("fraction", "advice"),
    [
        ("Mawari(golds=3).generating_function(z)", "not rational.*03b with any rules"),
        ("z / (1 - z - z**2)", "not rational. Lesson 03a deals with square roots"),
        ("(1 + 2 * z) / (1 - 2 * z) ** 2", r"repeated root. See lesson 03a\.$"),
        ("1 / ((1 - 3 * x) * (1 - x) ** 3)", r"repeated root. See lesson 03a\.$"),
        ("z**3 / (1 - 2 * z)", "degree is too high"),
    ],
)
def test_lesson_03_says_where_to_take_a_fraction_that_it_cannot_read(fraction, advice):
    with pytest.raises(ValueError, match=advice):
        value_in("03", f"formula_of({fraction})")


@pytest.mark.parametrize(
    ("roots", "words"),
    [([30], "the root 30."), ([30, 2], "the roots 30 and 2."), ([30, 2, -1], "the roots 30, 2 and -1.")],
)
def test_lesson_03_lists_roots_so_that_they_do_not_read_as_one_number(roots, words):
    names = defined_in("03", "coefficient_lists_of", "rational_roots_of", "describe_closed_form")
    z = sympy.Symbol("z")
    fraction = 1 / ((1 - z - z**2) * math.prod(1 - root * z for root in roots))
    assert f"leaves only {words}" in names["describe_closed_form"](fraction)[0]


def test_lesson_03a_counts_infinitely_many_walks_only_where_there_is_one():
    for rules in ("all_face_down=None", "all_face_down=0"):
        assert value_in("03a", f"count_walks_round(Mawari({rules}, void_throw=False))") == [math.inf] * 33
    fives = value_in("03a", "count_walks_round(Mawari(faces=(0, 5), all_face_down=None, void_throw=False))")
    assert fives == [0 if total % 5 else math.inf for total in range(33)]


def test_lesson_03as_recurrence_that_starts_late():
    counts = [oracles.corner_count(n, **oracles.USUAL | {"void_throw": False}) for n in range(6)]
    assert counts == [1] + [40**n // 8 for n in range(1, 6)]
    assert any(f"({', '.join(map(str, counts[:4]))}, …)" in cell.source for cell in read("03a").cells)


FIRST_TERMS = {
    "first_terms_of(1 / (1 - x - x**2), 6)": [1, 1, 2, 3, 5, 8],
    "first_terms_of(1 / (1 - positive_z - positive_z**2), 6)": [1, 1, 2, 3, 5, 8],
    "first_terms_of(1 / (1 - 3.0 * z), 61)[60]": 3**60,
    "first_terms_of(1 / (1 - (1e9 + 7) * z), 4)[3]": (10**9 + 7) ** 3,
    "first_terms_of(1 / (1 - 0.1 * z), 31)[30]": Fraction(1, 10**30),
    "first_terms_of(1 / (1 - np.int64(3) * z), np.int64(61))[60]": 3**60,
    "first_terms_of(1 / (1 - 1.00000001 * z), 2)[1]": Fraction(100_000_001, 10**8),
    "first_terms_of(1 / (1 - (2.0**53 - 1) * z), 2)[1]": 2**53 - 1,
    "first_terms_of(5, 3)": [5, 0, 0],
    "first_terms_of(1 / (1 - z), -1)": [],
}
RIGHT = {
    "03": FIRST_TERMS
    | {
        "polynomial_of(np.arange(2)).pow(100).nth(50)": math.comb(100, 50),
        "list_corner_counts(0) + list_corner_counts(-1)": [],
        "list_corner_counts(np.int64(14))[13]": (41**13 + 7) // 8,
        "by_formula(np.int64(13))": (41**13 + 7) // 8,
        "first_terms_of(corner_series_of([6.0] + [5.0] * 7), 31)[30]": (41**30 + 7) // 8,
        "first_terms_of(corner_series_of(np.array([6] + [5] * 7)), 31)[30]": (41**30 + 7) // 8,
        "coefficient_lists_of((1 + x) / (2 - 4 * x))": ([Fraction(1, 2)] * 2, [1, -2]),
        "rational_roots_of(1 / (1 - 3 * x + 2 * x**2))": {1: 1, 2: 1},
        "rational_roots_of(1 / (1 - 3 * positive_z + 2 * positive_z**2))": {1: 1, 2: 1},
        "rational_roots_of(1 / (1 - 1.0 * z - z**2))": {},
        "rational_roots_of(1 / ((1 - z) * (1 - z / 1296 - 1295 / 1296 * z**2)))[1]": 2,
        "formula_of(1 / (1 - 1.00000001 * z)).subs('n', 1)": Fraction(100_000_001, 10**8),
        "first_terms_of(corner_series_of([1295 / 1296, 1 / 1296]), 2)[1]": Fraction(1295, 1296),
        "formula_of(1 / (1 - 3 * x + 2 * x**2)).subs('n', 70)": 2**71 - 1,
        "formula_of(1 / (1 - 3.0 * z + 2.0 * z**2)).subs('n', 70)": 2**71 - 1,
    },
    "03a": FIRST_TERMS
    | {
        "by_listing(np.array([1.0, 3.0]), np.int64(5))": 4,
        "first_terms_of(sequence_of(x + 1.0 * x**2), 100)[99]": 354224848179261915075,
        "first_terms_of(sequence_of(0), 3)": [1, 0, 0],
        "by_recurrence(np.arange(1, 3), np.int64(99))[99]": 354224848179261915075,
        "by_recurrence((1, 3), -1)": [],
        "guess_recurrence([1.0, 2.0, 5.0, 12.0, 29.0, 70.0], 2)": [(2, 1)],
        "guess_recurrence(np.array([1, 2, 5, 12, 29, 70]), np.int64(2))": [(2, 1)],
        "guess_recurrence(3.0 ** np.arange(34), 1)": [(3,)],
        "guess_recurrence([sympy.Rational(1, 3**k) for k in range(5)], 1)": [(Fraction(1, 3),)],
        "by_binet(100.0), by_binet(np.int64(100))": (354224848179261915075,) * 2,
        "r_term_for(np.int64(70))": 141 * 2**70,
    },
    "03b": {
        "value_at(np.arange(70), 2)": 2**70 - 1,
        "value_at(range(70), np.int64(2))": 2**70 - 1,
        "by_filter(np.array([0, 1, 5]), np.int64(4), np.int64(4))": 17,
        "by_filter((0, 1, 5), 4, 4.0)": 17,
        "by_filter((0, 3 * 10**9 + 1), 3, 39)": sum(math.comb(39, k) for k in range(0, 40, 3)),
        "by_filter((0, 1), 149, 39)": 1,
    },
    "07": {
        "mean_and_variance_of(chance_polynomial_of(np.arange(2), np.array([0.5, 0.5])))": pytest.approx(
            (0.5, 0.25)
        ),
        "chances_after(np.array([[0.5, 0.5], [0, 1]]), np.int64(2))": [0.25, 0.75],
        "chance_matrix_of({np.int64(-1): 1}, np.int64(3))": [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
        "float(expected_waits_for({1: 0.7, 2: 0.3}, 3)[0])": pytest.approx(3),
        "distance_of(Mawari(), np.arange(4))": 16,
        "rho_of({np.int64(0): 0.2, np.int64(1): 0.8}, np.int64(4))": pytest.approx(17**0.5 / 5),
    },
}

NO_FIRST_TERMS = [
    *("first_terms_of(1 / (1 - 41.0**12 * z), 3)", "first_terms_of(1 / (1 - 2**0.5 * z), 3)"),
    *("first_terms_of(1 / z, 3)", "first_terms_of(1 / (1 - x * z), 3)"),
    *("first_terms_of(sympy.exp(z), 3)", "first_terms_of(1 / (1 - z), 2.5)"),
]
REFUSED = {
    "03": [
        *NO_FIRST_TERMS,
        *("polynomial_of([1.0, 2.0])", "polynomial_of([-1, 2])"),
        *("by_formula(np.arange(14))", "by_formula(13.0)", "by_formula(-1)"),
        *("corner_series_of([[1, 2], [2, 1]])", "corner_series_of(np.array([[1, 2], [2, 1]]))"),
        *("rational_roots_of(1 / (z - 2 * z**2))", "rational_roots_of(1 / (1 - x * z))"),
        *("formula_of(1 / (z - 2 * z**2))", "formula_of(1 / (1 - x) ** 2)"),
    ],
    "03a": [
        *NO_FIRST_TERMS,
        *("by_listing((0, 1), 3)", "sequence_of(2 + z)", "sequence_of(1 + x)"),
        *("by_recurrence((-1, 2), 5)", "by_recurrence((0, 1), 5)", "by_recurrence((1.0, 2.0), 5)"),
        *(
            "guess_recurrence([1 / 3**k for k in range(9)], 1)",
            "guess_recurrence([3.0**k for k in range(40)], 1)",
        ),
        *("guess_recurrence([1, 2], 2)", "guess_recurrence([1, 2, 4], -1)", "guess_recurrence([1, 2, 4], 1.0)"),
        *("by_binet(np.arange(5))", "r_term_for(np.arange(70))", "r_term_for(70.0)"),
    ],
    "03b": [
        *("value_at((0, 40.0), 3)", "value_at((0, 40), np.arange(5))", "roots_of_unity_for(2.5)"),
        *("by_filter(range(41), 8, 20)", "by_filter(range(4), 3, np.int64(32))"),
        *("by_filter((0, 1), 3, -1)", "by_filter((0, 1), 3, 2.5)", "by_filter((0, 1), -3, 2)"),
    ],
    "07": [
        "chance_polynomial_of((0, 1, 2), (0.5, 0.5))",
        "mean_and_variance_of(chance_polynomial_of((0, 1), (1, 1)))",
        *("chances_after([[0.5, 0.25, 0.25], [0, 0, 1]], 2)", "chances_after([[0, 1], [1, 0]], -1)"),
        *("chances_after(np.array([[1, 2], [2, 1]]), 50)", "chance_matrix_of({1.5: 1}, 3)"),
        *("expected_waits_for({1: 0.5, 2: 0.25}, 3)", "expected_waits_for({0: 1}, 3)"),
        *("expected_waits_for({1: 1}, -3)", "expected_waits_for({1: 1}, 3.0)"),
        *("distance_of(Mawari(), (0, 0))", "distance_of(Mawari(), (0, 0, 0, -1))"),
        *("rho_of({0: 1, 1: 1}, 4)", "rho_of({0: 0.5, 1: 0.5}, -4)"),
    ],
}


@pytest.mark.parametrize(("lesson", "call"), [(lesson, call) for lesson in RIGHT for call in RIGHT[lesson]])
def test_an_open_function_is_right_on_a_readers_input(lesson, call):
    assert value_in(lesson, call) == RIGHT[lesson][call]


@pytest.mark.parametrize(("lesson", "call"), [(lesson, call) for lesson in REFUSED for call in REFUSED[lesson]])
def test_an_open_function_gives_an_error_rather_than_a_wrong_number(lesson, call):
    with pytest.raises(
        (AssertionError, AttributeError, IndexError, TypeError, ValueError, sympy.PolynomialError)
    ):
        value_in(lesson, call)


def test_lesson_07_says_what_else_to_change_when_there_is_no_void_throw():
    with pytest.raises(ValueError, match="void_chance must be 0 in a game with no void throw"):
        defined_in("07", void_throw=False)
    assert defined_in("07", void_throw=False, void_chance=0)["ODDS"].expected_throws() == 48


def test_lesson_07_stores_the_mean_and_variance_of_a_throw():
    assert re.search(r"mean 5\.876\d*, .*variance 34\.(09[5-9]|10[0-4])", all_text(read("07")))


@pytest.mark.slow
def test_lesson_07s_sliders_show_small_chances_and_speak_of_themselves():
    notebook = read("07")
    notebook.cells.append(new_cell("draw_weighted(Mawari(), void=1.0, face_0=0.5, a=0.5, b=0, c=0, d=0)"))
    notebook.cells.append(new_cell("format(0.004, make_sliders(ODDS)['void'].readout_format)"))
    stuck, readout = runner.run(notebook).cells[-2:]
    assert "sliders" in text(stuck)[0] and "_chance" not in text(stuck)[0] and text(readout) == ["'0.004'"]
