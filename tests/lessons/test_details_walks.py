"""Lessons 00 to 02: known answers, and the code that readers change, rerun or copy."""

import itertools
import math
import re
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy
import pytest
import sympy
from lesson_tools import all_text, cell_with, defined_in, read


def test_the_tour_stores_both_answers():
    said = all_text(read("00"))
    assert "41**n/8 + 7/8" in said and "24,344,284,236" in said and "1.600 × 10⁷¹" in said


def test_lesson_01s_chart_keeps_bars_that_are_thinner_than_a_pixel():
    names = defined_in("01", faces=(0, 1, 5, 10, 1000))
    exec(cell_with("01", "plt.subplots"), names)
    figure, axes = names["fig"], names["ax"]
    figure.canvas.draw()
    pixels = numpy.asarray(figure.canvas.buffer_rgba())[::-1].astype(int)
    for total, entries in names["entries"].items():
        across, up = map(round, axes.transData.transform((total, entries - 0.2)))
        assert max(blue - red for red, _, blue, _ in pixels[up, across - 1 : across + 2]) > 50, total
    plt.close(figure)


def test_lesson_02_counts_every_roll_of_two_dice():
    on_a_corner = sum(sum(dice) % 10 == 0 for dice in itertools.product(range(1, 7), repeat=6))
    assert on_a_corner == 4803 and f"([3, 2, 2, 2, 3, 4, 5, 6, 5, 4], {on_a_corner})" in all_text(read("02"))


@pytest.mark.parametrize("parameters", [{}, {"throws": 1}, {"throws": 30}, {"faces": (0, 1, 5, 10, 1000)}])
def test_lesson_02_gives_each_total_a_bar_of_its_own(parameters):
    functions = "count_by_listing listing_cost_of trim_throws say_if_stopped add_throw totals_after"
    names = defined_in("02", *functions.split(), "count_by_totals", "totals_cost_of", **parameters)
    work, drawing = cell_with("02", '"on a corner":').split("show.bars(")
    exec(work, names)
    (axes,) = eval("show.bars(" + drawing, names).figure.axes
    elsewhere, corners = ([bar.get_extents() for bar in bars.get_paths()] for bars in axes.collections)
    assert all(bar.y0 == 0 and bar.width <= 1 for bar in elsewhere + corners)
    assert {round(bar.intervalx.mean()) % 8 for bar in corners} == {0}
    assert ("only" in axes.get_xlabel()) == (len(elsewhere + corners) < len(names["totals"]))


def test_no_sentence_in_lesson_02s_outputs_runs_one_number_into_the_next():
    assert not re.search(r"\d\. \d", all_text(read("02")))


FUNCTIONS = {
    "00": "pattern_set_of by_residue count_corner_walks formula_of polynomial_for positions_on",
    "01": "sums_by_listing count_multisets add_gold sums_after possible_after polynomial_of coefficients_of",
    "02": """count_by_listing add_throw totals_after count_by_totals by_residue combine_rows row_after
        transfer_matrix_of multiply_matrices power_by_squaring row_by_squaring raise_matrix
        count_multiples_of_seven count_without_repeats
        listing_cost_of totals_cost_of residues_cost_of matrix_cost_of squaring_cost_of""",
}
COSTS = [name for name in FUNCTIONS["02"].split() if "cost" in name]
x, y, n = sympy.symbols("x y n")


def result_of(lesson, call):
    """What a reader gets by calling the lesson's functions on input of their own."""
    own = {"np": numpy, "sympy": sympy, "Fraction": Fraction, "x": x, "y": y}
    own["t"] = sympy.Symbol("z", positive=True)
    return eval(call, own | defined_in(lesson, *FUNCTIONS[lesson].split()))


@pytest.mark.parametrize(
    ("lesson", "call", "right"),
    [
        ("00", "formula_of(1 / (1 - 3 * x + 2 * x**2))", 2 * 2**n - 1),
        ("00", "formula_of(1 / (1 - 3 * t + 2 * t**2))", 2 * 2**n - 1),
        ("00", "formula_of(1 / (1 - 3.0 * x + 2.0 * x**2))", 2 * 2**n - 1),
        ("00", "formula_of(1 / (1 - 0.1 * x))", sympy.Rational(1, 10) ** n),
        ("00", "formula_of(1 / (1 - 1.00000001 * x))", sympy.Rational("1.00000001") ** n),
        ("00", "formula_of(1 / (1 - x) ** 2)", None),
        ("00", "formula_of(1 / (x - x**2))", None),
        ("00", "polynomial_for(30, 8 / 2).nth(30)", sympy.Rational(4**30, math.factorial(30))),
        ("00", "polynomial_for(np.int64(40), np.int64(4)).nth(40)", sympy.Rational(4**40, math.factorial(40))),
        ("00", "positions_on(Variant(pieces={'G': 2}), np.int64(10**10))", 2 * 10**20 + 2 * 10**10 + 3),
        ("00", "count_corner_walks(Mawari(), np.int64(30))[-1]", (41**30 + 7) // 8),
        ("01", "count_multisets(np.int64(101), np.int64(100))", math.comb(200, 100)),
        ("01", "coefficients_of(polynomial_of(np.arange(2)) ** 100)[50]", math.comb(100, 50)),
        ("02", "multiply_matrices([[1, 0]], [[1, 2], [3, 0]])", [[1, 2]]),
        ("02", "multiply_matrices([[1, 2], [3, 0]], [[1], [1]])", [[3], [3]]),
        ("02", "multiply_matrices(np.array([[2**40]]), np.array([[2**40]]))", [[2**80]]),
        ("02", "raise_matrix([[1, 1], [1, 0]], 100, 1e9 + 7)[0][1]", 687995182),
        ("02", "raise_matrix(np.array([[3]]), np.int64(99), np.int64(10**18))", [[3**99 % 10**18]]),
        ("02", "raise_matrix([[3]], 99, 10**30)", [[3**99 % 10**30]]),
        ("02", "power_by_squaring(np.int64(3), np.int64(100))", 3**100),
        ("02", "add_throw({0: np.int64(2**62)}, (1, 1))[1]", 2**63),
        ("02", "count_by_totals(np.arange(2), np.int64(2), np.int64(100))", 2**99),
        ("02", "row_after(by_residue(np.arange(2), np.int64(2)), np.int64(100))", [2**99, 2**99]),
        ("02", "row_by_squaring([1, 1], 200 / 2)", [2**99, 2**99]),
        ("02", "row_after([Fraction(1, 2)] * 2, 3)", [Fraction(1, 2)] * 2),
        ("02", "listing_cost_of(Mawari(), np.int64(20))", 41**20),
        ("02", "matrix_cost_of(Mawari(), np.int64(10**18))", 512 * 10**18),
    ],
)
def test_a_readers_own_input_gives_the_exact_answer(lesson, call, right):
    assert repr(result_of(lesson, call)) == repr(right)  # A float or one of NumPy's integers is not enough.


@pytest.mark.parametrize(
    ("lesson", "call"),
    [
        ("00", "count_corner_walks(Mawari(), -1)"),
        ("00", "formula_of(1 / (1 - x * y))"),
        ("00", "positions_on(GAME, 81.0)"),
        ("00", "positions_on(GAME, -1)"),
        ("01", "sums_by_listing((0, 1), -1)"),
        ("01", "count_multisets(-1, 3)"),
        ("01", "sums_after((0, 1), -1)"),
        ("01", "possible_after((0, 1), [1], -1)"),
        ("01", "polynomial_of([-1, 1])"),
        ("01", "polynomial_of([0.5, 1.0])"),
        ("01", "coefficients_of(sympy.Poly((1 + x) / 2))"),
        ("01", "coefficients_of(sympy.Poly(1.0 + x) ** 100)"),
        ("01", "coefficients_of(sympy.Poly(1 + x + y))"),
        ("02", "count_by_listing((0, 1), 2, -1)"),
        ("02", "count_by_totals((0, 1), 2, -1)"),
        ("02", "add_throw({0: 1.0}, (0, 1))"),
        ("02", "combine_rows([1, 1], [1, 1, 1])"),
        ("02", "row_after([1, 1], -1)"),
        ("02", "row_after([1.0, 2.0], 100)"),
        ("02", "row_after(np.arange(3), 100)"),
        ("02", "row_by_squaring(np.arange(3), 100)"),
        ("02", "row_by_squaring([1, 1], 2.5)"),
        ("02", "row_by_squaring([1, 1], -1)"),
        ("02", "multiply_matrices([[1]], [[1, 2], [3, 0]])"),
        ("02", "multiply_matrices([[1, 0]], [[1, 2], [3]])"),
        ("02", "power_by_squaring(3.0, 100)"),
        ("02", "power_by_squaring(3, 2.5)"),
        ("02", "raise_matrix([[1, 2]], 2, 7)"),
        ("02", "raise_matrix([[3.0]], 100, 10**9 + 7)"),
        ("02", "raise_matrix([[3]], 1e18 + 1, 7)"),
        ("02", "raise_matrix([[3]], 100, 1e18 + 9)"),
        ("02", "raise_matrix([[3]], 100, 7.5)"),
        ("02", "count_multiples_of_seven(-1)"),
        ("02", "count_without_repeats(-1)"),
        *[("02", f"{cost}(Mawari(), {throws})") for cost in COSTS for throws in (-1, 2.5)],
    ],
)
def test_input_that_would_give_a_wrong_number_is_refused(lesson, call):
    with pytest.raises((AssertionError, TypeError, ValueError, sympy.PolynomialError)):
        result_of(lesson, call)
