"""Lesson 06: known answers, and the code that readers change, rerun or copy."""

import math
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy
import oracles
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from lesson_tools import after_one_change, all_text, cell_with, defined_in, read

from shogicount import DOBUTSU, SHOGI, Variant, count_positions

z = sympy.Symbol("z")
LESSON = defined_in(
    "06", "roots_of", "law_of", "logarithm_of", "slope_of", "plot_counts", "differences_of", "series_by_squares"
)
law_of = LESSON["law_of"]


def test_the_lesson_stores_its_guesses_and_the_laws_that_confirm_them():
    said = all_text(read("06"))
    assert "rate 41.00" in said and "slope 20.00" in said and "degree 40.00" in said
    assert "{'r': 41, 'k': 1, 'C': 1/8}" in said and "{'r': 1, 'k': 2, 'C': 20}" in said
    assert "1 + 5*z + 13*z**2 + 25*z**3 + 41*z**4 + 60*z**5 + 80*z**6" in said and "r = 1, k = 41" in said


def coefficient(above, below, n):
    """By long division, in whole numbers. The denominator begins with 1."""
    terms = []
    for i in range(n + 1):
        known = sum(b * terms[i - lag] for lag, b in enumerate(below) if 0 < lag <= i)
        terms.append((above[i] if i < len(above) else 0) - known)
    return terms[n]


@given(
    r=st.sampled_from([-5, -4, 4, 5]),
    k=st.integers(1, 4),
    smaller=st.lists(st.sampled_from([1 - z, 1 + 3 * z, 1 + 4 * z**2, 1 - z - z**2, 1 - z - z**3]), max_size=3),
    tail=st.lists(st.integers(-3, 3), max_size=8),
)
def test_the_law_agrees_with_long_division(r, k, smaller, tail):
    above = [1, *tail]
    below = sympy.Poly((1 - r * z) ** k * math.prod(smaller), z)
    law = law_of(sympy.Poly(above[::-1], z).as_expr() / below.as_expr())
    assert (law["r"], law["k"]) == (r, k)
    far = Fraction(coefficient(above, list(map(int, below.all_coeffs()[::-1])), 2000), r**2000)
    assert float(far / 2000 ** (k - 1)) == pytest.approx(float(law["C"]), rel=0.03)


x = sympy.Symbol("x", positive=True)
GOLDEN = (1 + 5**0.5) / 2


@pytest.mark.parametrize(
    ("fraction", "r", "k", "C"),
    [
        (z / (1 - z - z**2), GOLDEN, 1, 5**-0.5),
        (z**2 / (1 - z - z**2) ** 2, GOLDEN, 2, 1 / 5),
        (1 / (1 - 3 * x + 2 * x**2), 2, 1, 2),
        (0.1 / (2 - 0.5 * z), 1 / 4, 1, 1 / 20),
        (1 / ((1 - z) * (1 - z**2) * (1 - z**5)), 1, 3, 1 / 20),  # coins: a tie that does no harm
        (1 / ((1 + 2 * z) ** 2 * (1 - 2 * z)), -2, 2, 1 / 2),
        ((1 - 2.0 * z) / ((1 - 2 * z) * (1 - z)), 1, 1, 1),
        (1 / ((1 - z) * (1 - (5 / 6) ** 3 * z - (1 - (5 / 6) ** 3) * z**2)), 1, 2, 216 / 307),
        (1 / ((1 - z) * (1 - 1 / 1296 * z - 1295 / 1296 * z**2)), 1, 2, 1296 / 2591),
        (1 / ((1 - z) * (1 - 1.00000001 * z)), 1.00000001, 1, 100_000_001),
    ],
)
def test_the_law_of_a_readers_own_fraction(fraction, r, k, C):
    assert [float(value) for value in law_of(fraction).values()] == pytest.approx([r, k, C], rel=1e-12)


@pytest.mark.parametrize(
    "fraction",
    [1 / ((1 - z) * (1 + 4 * z**2)), 1 / (1 - 4 * z**2), 1 / (1 - 2 * z**3), 1 / (1 - z**5) ** 2, 1 + z],
)
def test_no_law_is_given_where_no_root_dominates(fraction):
    assert law_of(fraction) == "No root dominates."


@pytest.mark.parametrize("series", [sympy.sqrt(1 - 4 * z) / (1 - z), sympy.exp(z), 1 / (1 - x * z)])
def test_no_law_is_given_for_what_is_not_a_fraction_in_one_letter(series):
    with pytest.raises((sympy.PolynomialError, ValueError)):
        law_of(series)


def test_decimals_do_not_split_a_repeated_root():
    roots_of = LESSON["roots_of"]
    assert roots_of((1 - 1.1 * z) ** 2) == {sympy.Rational(11, 10): 2}
    assert roots_of(sympy.expand((1 - 1.05 * x) ** 2 * (1 - x))) == {sympy.Rational(21, 20): 2, 1: 1}


@pytest.mark.parametrize("slip", [1 / (1 - z - z**3), z / (1 - z), sympy.exp(z) - 2, 1 - x * z])
def test_no_roots_are_given_for_what_is_not_a_polynomial_in_one_letter(slip):
    with pytest.raises((sympy.PolynomialError, ValueError)):
        LESSON["roots_of"](slip)


@pytest.mark.parametrize("characteristic", ["c**2 + 4", "x**2 - x - 1", "c**3 - 2*c**2 + 1"])
def test_a_characteristic_equation_is_not_taken_for_a_denominator(characteristic):
    """It would give the reciprocals of the roots."""
    with pytest.raises(ValueError, match="characteristic"):
        LESSON["roots_of"](sympy.sympify(characteristic))


def test_no_law_is_given_for_a_rounded_root():
    with pytest.raises(ValueError, match="rounded"):
        law_of(1 / ((1 - GOLDEN * z) * (1 - z - z**2)))


def test_no_law_is_given_for_a_fraction_that_has_no_series():
    with pytest.raises(AssertionError, match="constant term"):
        law_of(1 / (z - z**2))


@pytest.mark.parametrize("pieces", [{"K": 2, "G": 1, "P": 3}, {"K": 1, "S": 2}, {"G": 2}])
def test_the_series_by_squares_counts_the_positions(pieces):
    start = sympy.series(LESSON["series_by_squares"](Variant(pieces=pieces)), z, 0, 7)
    assert [start.coeff(z, n) for n in range(1, 7)] == [oracles.over_splits(n, 1, pieces) for n in range(1, 7)]


def test_the_constant_for_a_game_is_that_of_its_full_board():
    assert law_of(LESSON["series_by_squares"](DOBUTSU)) == {"r": 1, "k": 9, "C": 2 * 2 * 8}


def test_what_the_lesson_says_of_the_pawns():
    counts = [count_positions(Variant(pieces=SHOGI.pieces | {"P": m})) for m in range(101)]
    c = numpy.diff(numpy.array([0, 0, *counts], dtype=object), 2).tolist()
    assert c.index(max(c)) == 48 and c[79] > 0 and not any(c[80:])
    assert sum(i * ways for i, ways in enumerate(c)) / sum(c) == pytest.approx(4 / 5 * 60, abs=0.5)
    assert round(1 / 1.318e-5, -3) == 76_000 and "1.318 × 10⁻⁵" in all_text(read("06"))


def test_the_logarithm_takes_a_readers_own_curve_of_any_size():
    logarithm_of, wanted = LESSON["logarithm_of"], 5000 * math.log10(41) - math.log10(8)
    for count in (
        Fraction(41**5000, 8),
        sympy.Integer(41) ** 5000 / 8,
        sympy.sqrt(41**2 * 64) ** 5000 / 8**5001,
    ):
        assert logarithm_of(count) == pytest.approx(wanted, abs=1e-9)
    assert logarithm_of(0.1) == -1 and math.isnan(logarithm_of(0))


def test_the_slope_skips_gaps_and_refuses_too_few_points():
    slope_of = LESSON["slope_of"]
    assert slope_of(numpy.arange(8), [0, 0, 0, 0, 8, math.nan, 12, 14]) == pytest.approx(2)
    for across, up in [([1, 2], [1, 2]), (range(8), range(9))]:
        with pytest.raises(ValueError):
            slope_of(across, up)


def test_the_slope_of_large_counts_is_not_lost_in_rounding():
    assert LESSON["slope_of"](range(20), [41**20 + 3 * n for n in range(20)]) == pytest.approx(3)


@pytest.mark.parametrize(
    "call", ["slope_of(range(9), table)", "differences_of(table)", "plot_counts(range(9), {'a': table})"]
)
def test_the_keys_of_a_dict_are_not_taken_for_its_counts(call):
    with pytest.raises(AssertionError, match="not a dict"):
        eval(call, LESSON | {"table": {n: 20 * n for n in range(9)}})
    plt.close("all")


def test_differences_of_numpys_integers_do_not_overflow():
    values = numpy.array([-(2**62), 2**62])
    assert LESSON["differences_of"](values) == LESSON["differences_of"](list(values)) == [2**63]


@pytest.mark.slow
def test_the_readers_game_is_a_curve_and_the_last_line_saves_the_plot(tmp_path):
    saving = cell_with("06", "two kings alone").replace("# fig.savefig", "fig.savefig")
    ask = "print(ax.lines[0].get_label(), round(ax.lines[0].get_ydata()[3], 6))"
    _, said = after_one_change(read("06"), [({"variant": "judkins"}, saving), ({}, ask)], tmp_path)
    judkins = oracles.over_splits(9, 9, dict.fromkeys("KRBGSNP", 2))
    assert said == f"your game: 14 pieces {round(math.log10(judkins), 6)}\n"
    assert plt.imread(tmp_path / "positions.png").shape[:2] == (720, 1500)
