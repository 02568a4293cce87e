"""The answer key against its derivations, and the checker on answers as students give them."""

import cmath
import math
from decimal import Decimal
from fractions import Fraction
from functools import cache

import gmpy2
import mpmath
import numpy as np
import pytest
import sympy
from derivations import DERIVATIONS

from shogicount import Mawari, check_answer
from shogicount.exercises.answers import ROUNDINGS
from shogicount.exercises.checker import key

n, k, dice = sympy.symbols("n k dice")
DISTANCES = Mawari().distances()
TOP_OF_3_3 = 10 * (41**9 * sum(DISTANCES) + 8 * sum(d for d in DISTANCES if d % 8 == 0) - sum(DISTANCES))


@pytest.fixture
def verdict(capsys):
    def ask(name, *answer):
        check_answer(name, *answer)
        return capsys.readouterr().out.removesuffix("\n")

    return ask


def filtered(throws):
    """Exercise 3.2 by the roots-of-unity filter, in floats."""
    roots = [cmath.exp(2j * cmath.pi * j / 8) for j in range(8)]
    return sum(sum(root**d for d in DISTANCES) ** throws / root for root in roots) / 8


def filtered_exactly():
    roots = [sympy.exp(2 * sympy.pi * sympy.I * j / 8) for j in range(8)]
    return sum(sum(root**d for d in DISTANCES) ** n / root for root in roots) / 8


@cache
def squares_by_recursion(number):
    """Exercise 13d, by a method that is right but goes as deep as the number is large."""
    options = [squares_by_recursion(number - root**2) for root in range(1, math.isqrt(number) + 1)]
    return 1 + min(options, default=-1)


def without_a_base_case(side):
    return without_a_base_case(side - 1)


@pytest.mark.parametrize("name", key())
def test_the_key_agrees_with_a_second_route(name):
    exercise = key()[name]
    for *inputs, answer in exercise.cases or [(exercise.answer,)]:
        assert DERIVATIONS[name](*inputs) == Fraction(answer)


@pytest.mark.parametrize("name", [name for name, exercise in key().items() if not exercise.inputs])
def test_a_wrong_number_gets_the_hint(name, verdict):
    assert verdict(name, Fraction(key()[name].answer) + 3) == f"Not yet. Hint: {key()[name].hint}"


@pytest.mark.parametrize("name", [name for name, exercise in key().items() if exercise.inputs])
def test_a_function_is_tried_on_every_case_and_the_failure_is_named(name, verdict):
    exercise = key()[name]
    answers = {tuple(inputs): Fraction(answer) for *inputs, answer in exercise.cases}
    assert len(answers) >= 5
    for spoilt in answers:
        said = verdict(name, lambda *inputs, spoilt=spoilt: answers[inputs] + 3 * (inputs == spoilt))
        assert said.startswith(f"Not yet. For {exercise.inputs[0]} = {spoilt[0]}") and exercise.hint in said


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("10.1", 0.2 * 0.8 / 0.001**2),
        ("10.1", Fraction(0.2) * Fraction(0.8) / Fraction(0.001) ** 2),
        ("10.1", sympy.Float(0.2) * 0.8 / 0.001**2),
        ("7.2", 29.999999999999986),
        ("7.2", 29.9996),
        ("7.3", Decimal("56.89")),
        ("7.3", 56.88),
        ("7.3", sympy.Rational(512, 9)),
        ("7.1", np.float32(0.08)),
        ("7d", sympy.sqrt(17) / 5),
        ("5.1", Decimal(52491)),
        ("5.1", np.int64(52491)),
        ("5.1", gmpy2.mpz(52491)),
        ("5.1", 52491 + 1e-12j),
        ("3.3", gmpy2.mpfr(TOP_OF_3_3 // 8, 200)),
        ("3.3", sympy.Float(TOP_OF_3_3 // 8, 40)),
        ("3.3", np.array(TOP_OF_3_3 // 8)),
        ("7.3", mpmath.mpf(512) / 9),
        ("2a", np.array(12)),
        ("3.2", np.vectorize(lambda throws: (41**throws - 1) // 8)),
        ("3.1", (13**6 + 3) / 4),
        ("3.1", sympy.Sum(k, (k, 1206703, 1206703))),
        ("3h", (125 + (2 + sympy.I) ** 3 - 1 + (2 - sympy.I) ** 3) / 4),
        ("3.2", (41**n - 1) / 8),
        ("3.2", 41**k / 8 - sympy.Rational(1, 8)),
        ("3.2", sympy.Lambda(n, (41**n - 1) / 8)),
        ("3.2", filtered),
        ("3.2", filtered_exactly()),
        ("3.2", lambda throws: (41**throws - 1) / 8),
        ("3i", (2**n + 2 * sympy.cos(n * sympy.pi / 3)) / 3),
        ("7b", lambda days: round((1 - 0.4**days) / 3, 4)),
    ],
)
def test_right_work_is_right_in_any_form(name, answer, verdict):
    assert verdict(name, answer) == "Right."


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("7.3", 56),
        ("5.1", 52491.5),
        ("5.1", 52491 + 1j),
        ("5.1", 52488.0),
        ("3.1", 13**6 / 4),
        ("2.3", Fraction(8 * 35 * 36**8 * 5 + 1, 8)),
        ("3.3", TOP_OF_3_3 // 8 + 1),
        ("5.3", 10**5000),
        ("10d", 720.69),
        ("10d", 722.6),
        ("10d", 721.69 + 1j),
        ("6.1", 63.2),
        ("6d", 37.8),
        ("8a", 1000 * (2 / 3) * (4 / 5) * (6 / 7)),  # It rounds to the answer, but only by luck.
        ("3.2", 41**n / 8),
        ("3.2", eval("lambda k: S(k).n()", {"n": 7, "S": sympy.S})),
    ],
    ids=lambda value: type(value).__name__,
)
def test_near_misses_of_method_get_the_hint(name, answer, verdict):
    assert verdict(name, answer).startswith("Not yet.") and key()[name].hint in verdict(name, answer)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        (
            "3.3",
            [TOP_OF_3_3 / 8],
            "the float lost digits: it keeps only about 16. Use //",
        ),
        ("3.3", [int(TOP_OF_3_3 / 8)], "Use //"),
        ("5.3", [1.243e71], "Use //"),
        ("9c", [lambda places: float(DERIVATIONS["9c"](places))], "That was for places = 50."),
        ("10.1", [math.ceil(0.2 * 0.8 / 0.001**2)], "rounded a float up"),
        ("10d", [721.69], "the answer is a whole number; round yours to the nearest one."),
        ("10d", [np.array(721.7)], "to the nearest one"),
        ("10d", [1250 / sympy.sqrt(3)], "to the nearest one"),
        ("10d", [int(721.69)], "use round"),
        ("6a", [3.9996], "to the nearest one"),
        ("6a", [np.float64(4.02)], "to the nearest one"),
        ("6.2", [2**24 - Fraction(1, 10)], "to the nearest one"),
        ("6.1", [(100 + math.log10(8)) / math.log10(41)], "round yours up."),
        ("6d", [Fraction(153, 4)], "round yours down."),
        ("8.4", [500_995_484_682_338_672_640], "the empty board"),
        ("8.4", [5.00995e20], "lost digits"),
        ("13d", [squares_by_recursion], "For number = 1999 your function stopped with RecursionError"),
        ("13d", [squares_by_recursion], "use a loop"),
        ("13h", [without_a_base_case], "reaches a base case"),
        ("5.1", [52, 491], "commas"),
        ("5.1", [(52, 491)], "commas"),
        ("7.3", [56, 89], "commas"),
        ("5.1", ["52,491"], "without quotes or commas"),
        ("5.1", [[52491]], "a single number"),
        ("5.1", [True], "a single number"),
        ("5.1", [math.nan], "a single number"),
        ("5.1", [n + 1], "a single number"),
        ("5.1", [sympy.oo], "a single number"),
        ("5.1", [filtered], "a single number"),
        ("7.3", [56.87], "Not yet. That is close, but 4 figures must be correct"),
        ("7.3", [56.9], "Not yet. That is close"),
        ("7a", [0.066], "Not yet. That is close"),
        ("7a", [6.636], "percentage"),
        ("7a", [6.6], "percentage"),
        ("7.1", [8], "percentage"),
        ("7b", [lambda days: 100 * (1 - 0.4**days) / 3], "percentage"),
        ("3.3", [gmpy2.mpfr(TOP_OF_3_3 // 8, 53)], "lost digits"),
        ("2a", [np.array(True)], "a single number"),
        ("4b", [n + 1], "a function of supplies"),
        ("6.2", [1.68e7], "every digit"),
        ("3.2", [eval("lambda k: (41**n - 1) // 8", {"n": 7})], "reads n from outside, but its input is k"),
        ("3.2", [eval("lambda k: sum(n for _ in [k])", {"n": 7})], "reads n from outside"),
        ("3.2", [5], "a function of k"),
        ("3.2", [n * k], "no other symbol"),
        ("2b", [n * dice], "a function of dice and divisor"),
        ("3.2", [lambda k: 1 // k], "For k = 0 your function stopped with ZeroDivisionError"),
        ("2b", [lambda dice: 1], "For dice = 1, divisor = 5 your function stopped with TypeError"),
        ("3.2", [lambda k: None], "end it with a return line"),
        ("3.2", [lambda k: str(k)], "a single number"),
        ("3.2", [lambda k: ...], "in place of the three dots"),
        ("3.2", [...], "in place of the three dots"),
        ("1.1", [], "in place of the three dots"),
    ],
)
def test_a_fault_of_form_is_named_and_the_method_is_not_blamed(name, answer, words, verdict):
    said = verdict(name, *answer)
    assert words in said and "Hint" not in said and said != "Right."


def test_only_a_whole_answer_is_rounded_and_in_a_known_way():
    for exercise in key().values():
        if exercise.rounding:
            assert exercise.rounding in ROUNDINGS and not exercise.figures
            assert Fraction(exercise.answer).denominator == 1


def test_checkers_has_the_count_that_schaeffer_and_others_published():
    assert DERIVATIONS["8.4"]() == 500_995_484_682_338_672_639


@pytest.mark.parametrize(
    "answer", [n + 1, sympy.Matrix([n]), sympy.Eq(n, 1), sympy.Tuple(n), sympy.Poly(n)], ids=str
)
def test_no_sympy_object_stops_the_checker(answer, verdict):
    assert "Right." not in [verdict(name, answer) for name in key()]
