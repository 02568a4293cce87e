"""Checks on what a caller passes in. Each error names the parameter, what came and what would do."""

import math
import operator
import reprlib
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import Any

_short = reprlib.Repr()
_short.maxstring = 60

FLOAT_LIMIT = 2**53  # Past this, a float cannot hold every whole number.
COMMAS = "Python reads commas as a list of numbers, so write 5000 or 5_000 for 5,000"


def shown(value: object) -> str:
    """A short form of any value, for an error message."""
    try:
        return _short.repr(value)
    except ValueError:  # Python refuses to print an integer of more than 4,300 digits.
        return "a number of thousands of digits"


def plural(count: object, noun: str) -> str:
    """The noun as it follows that count."""
    return noun if count == 1 else f"{noun}s"


def looks_grouped(value: object) -> bool:
    """Whether `value` is what Python makes of a number typed with commas: 5,000 becomes (5, 0)."""
    return isinstance(value, tuple) and len(value) > 1 and all(isinstance(part, int | float) for part in value)


def _is_boolean(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # Python's or NumPy's


def whole(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """`value` as a Python integer, which cannot overflow as NumPy's can."""
    if looks_grouped(value):
        raise TypeError(f"{name} must be one whole number, not {shown(value)}; {COMMAS}.")
    if _is_boolean(value) or not hasattr(value, "__index__") or getattr(value, "shape", ()) != ():
        raise TypeError(f"{name} must be a whole number such as {max(least, 3)}, not {shown(value)}.")
    number = int(operator.index(value))
    if number < least or (most is not None and number > most):
        wanted = f"{least} or more" if most is None else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be {wanted}, not {shown(number)}.")
    return number


def flag(name: str, value: Any) -> bool:
    """`value` as True or False. NumPy's booleans pass; text such as "no" does not."""
    if not _is_boolean(value):
        raise TypeError(f"{name} must be True or False, not {shown(value)}.")
    return bool(value)


def sequence(name: str, value: Any, example: str) -> tuple[Any, ...]:
    """`value` as a tuple, if its items have an order."""
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        advice = f"; a single number needs a comma, as in ({shown(value)},)" if isinstance(value, int) else ""
        raise TypeError(f"{name} must be a list or tuple such as {example}, not {shown(value)}{advice}.")
    return tuple(value)


def _meant_by(number: float) -> Fraction:
    """The short decimal or simple fraction that a float stands for.

    A guess has about ten digits in all, and must agree with the float to thirteen, so few agree by chance.
    """
    if abs(number) < FLOAT_LIMIT:
        if number.is_integer():
            return Fraction(number)
        decimal = Fraction(f"{number:.10g}")
        simple = Fraction(number).limit_denominator(math.ceil(10**5 / math.sqrt(abs(number))))
        for guess in sorted([decimal, simple], key=lambda guess: guess.denominator):
            if math.isclose(guess, number, rel_tol=1e-13):
                return guess
    raise ValueError(
        f"The float {number} may have been rounded, which can change the answer. "
        "Use whole numbers, or exact fractions such as sympy.Rational(1, 3)."
    )


def make_exact(formula: Any) -> Any:
    """A SymPy formula or matrix with exact fractions in place of its floats, or an error if they are unclear.

    SymPy's `nsimplify` would move or split roots: it reads 1.00000001 as 1, and misses 1295/1296.

    >>> from sympy.abc import z
    >>> make_exact(1.05 * z + 1295 / 1296)
    21*z/20 + 1295/1296
    """
    import sympy

    formula = sympy.sympify(formula)
    return formula.xreplace({x: sympy.Rational(_meant_by(float(x))) for x in formula.atoms(sympy.Float)})
