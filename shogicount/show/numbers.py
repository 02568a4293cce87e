"""Numbers of any size as text. GMP writes the digits, so Python's limit of 4,300 never applies."""

import math
import numbers
from fractions import Fraction
from typing import Any

import gmpy2

from ..inputs import shown, whole

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def power_of_ten(exponent: int) -> str:
    return "10" + raised(exponent)


def exact(value: Any) -> Any:
    """Any real number (Python's, NumPy's, SymPy's or GMP's) as an exact GMP fraction."""
    if isinstance(value, numbers.Rational):
        return gmpy2.mpq(int(value.numerator), int(value.denominator))
    if not isinstance(value, numbers.Real):
        raise TypeError(f"value must be a number, not {shown(value)}.")
    if not math.isfinite(value):
        raise ValueError(f"value must be a finite number, not {shown(value)}.")
    return gmpy2.mpq(Fraction(float(value)))


def log10(value: Any) -> float:
    """The logarithm of a positive number, however large or small."""
    value = exact(value)
    return math.log10(int(value.numerator)) - math.log10(int(value.denominator))


def digits(count: int) -> str:
    """Every digit of a whole number.

    >>> len(digits(10**5000))
    5001
    """
    if not isinstance(count, numbers.Integral):
        raise TypeError(f"count must be a whole number, not {shown(count)}.")
    return str(gmpy2.mpz(int(count)).digits())


def scientific(value: Any, figures: int = 4) -> str:
    """Rounded to so many significant figures.

    >>> scientific(41**5000), scientific(99996), scientific(Fraction(-1, 8000), 3)
    ('8.304 × 10⁸⁰⁶³', '1.000 × 10⁵', '-1.25 × 10⁻⁴')
    """
    value, figures = exact(value), whole("figures", figures, 1, 1000)
    if value <= 0:
        return "-" + scientific(-value, figures) if value else "0"
    exponent = math.floor(log10(value)) - 1  # The logarithm may round upward; start below it.
    while (head := int(value / gmpy2.mpq(10) ** (exponent - figures + 1) + gmpy2.mpq(1, 2))) >= 10**figures:
        exponent += 1
    text = digits(head)
    return f"{text[0]}.{text[1:]}".rstrip(".") + f" × {power_of_ten(exponent)}"


def number(value: Any, most_digits: int = 90) -> str:
    """A whole number in full, or by its two ends if it is longer than that. Other numbers are rounded.

    >>> number(24344284236), number(41**5000), number(Fraction(77, 625))
    ('24,344,284,236', '830392845408…172636200001 (8,064 digits)', '0.1232')
    """
    value = exact(value)
    if value < 0:
        return "-" + number(-value, most_digits)
    if value.denominator != 1:
        return f"{float(value):,.6g}" if 1e-4 <= value < 999_999 else scientific(value)
    text = digits(value.numerator)
    if len(text) > max(most_digits, 24):
        return f"{text[:12]}…{text[-12:]} ({len(text):,} digits)"
    return ",".join(text[max(end - 3, 0) : end] for end in range(len(text), 0, -3)[::-1])


def counted(count: Any, noun: str) -> str:
    """A number with its noun, which takes an s unless the number is 1.

    >>> counted(1, "walk"), counted(8616, "walk")
    ('1 walk', '8,616 walks')
    """
    return f"{number(count)} {noun}" if count == 1 else f"{number(count)} {noun}s"
