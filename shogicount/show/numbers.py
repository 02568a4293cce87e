"""Numbers of any size as text. GMP writes the digits, so Python's limit of 4,300 never applies."""

import decimal
import math
import numbers
from decimal import Decimal
from fractions import Fraction
from typing import Any

import gmpy2

from ..inputs import FLOAT_LIMIT, plural, shown, whole

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def power_of_ten(exponent: int) -> str:
    return "10" + raised(exponent)


def is_number(value: object) -> bool:
    """Whether it is a real number: Python's, NumPy's, SymPy's or GMP's, or a Decimal."""
    return not isinstance(value, bool) and (
        isinstance(value, numbers.Real | Decimal) or getattr(value, "is_Float", False) is True
    )


def _written(value: Any) -> Decimal:
    """A float, of whichever library, as it prints: without the noise of its binary digits."""
    if not is_number(value):
        raise TypeError(f"value must be a number, not {shown(value)}.")
    return Decimal(str(value))


def exact(value: Any) -> Any:
    """Any finite real number as a GMP fraction."""
    if isinstance(value, numbers.Rational):
        return gmpy2.mpq(int(value.numerator), int(value.denominator))
    if not (written := _written(value)).is_finite():
        raise ValueError(f"value must be a finite number, not {shown(value)}.")
    return gmpy2.mpq(Fraction(written))


def as_real(value: Any) -> Any:
    """Any real number, such as SymPy's sqrt(2), as a GMP fraction; or None if it is missing or infinite."""
    if value is None or type(value).__name__ == "NAType":
        return None
    if not hasattr(value, "__float__") or getattr(value, "free_symbols", None):
        raise TypeError(f"A chart's places and values must be numbers, not {shown(value)}.")
    if not is_number(value):
        value = value.evalf(30) if hasattr(value, "evalf") else value
        value = value if is_number(value) else float(value)
    return exact(value) if isinstance(value, numbers.Rational) or _written(value).is_finite() else None


def rounded(value: Any, figures: int) -> str:
    """A number of moderate size. If rounding makes it look whole, a sign says that it is not.

    >>> rounded(1234.5678, 6), rounded(0.9999999, 6), rounded(12, 3)
    ('1,234.57', '≈ 1', '12')
    """
    text = f"{float(value):,.{figures}g}"
    return text if "." in text or value == float(text.replace(",", "")) else f"≈ {text}"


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
    """Rounded to the given number of significant figures.

    >>> scientific(41**5000), scientific(99996), scientific(Fraction(-1, 8000), 3)
    ('8.304 × 10⁸⁰⁶³', '1.000 × 10⁵', '-1.25 × 10⁻⁴')
    """
    value, figures = exact(value), whole("figures", figures, 1, 1000)
    if not value:
        return "0"
    context = decimal.Context(figures, decimal.ROUND_HALF_UP, decimal.MIN_EMIN, decimal.MAX_EMAX)
    quotient = context.divide(Decimal(digits(value.numerator)), Decimal(digits(value.denominator)))
    head, exponent = f"{quotient:.{figures - 1}e}".split("e")
    return f"{head} × {power_of_ten(int(exponent))}"


def number(value: Any, most_digits: int = 90) -> str:
    """A whole number in full, or by its two ends if it is longer than that. Other numbers are rounded, and so
    is a float that is too large to know its last digits.

    >>> number(24344284236), number(41**5000), number(Fraction(77, 625)), number(6.55e68)
    ('24,344,284,236', '830392845408…172636200001 (8,064 digits)', '0.1232', '6.550 × 10⁶⁸')
    """
    if not isinstance(value, numbers.Rational):
        written = _written(value)
        if not written.is_finite():
            return str(written).replace("Infinity", "∞")
        padded = written == written.to_integral_value() != Decimal.from_float(float(value))  # a shorter float
        if padded or written.copy_abs() >= FLOAT_LIMIT:
            return scientific(value)
    value = exact(value)
    if value.denominator != 1:
        return rounded(value, 6) if 1e-4 <= abs(value) < 999_999 else scientific(value)
    sign, text = "-" * (value < 0), digits(abs(value.numerator))
    if len(text) > max(most_digits, 24):
        return f"{sign}{text[:12]}…{text[-12:]} ({len(text):,} digits)"
    return f"{sign}{Decimal(text):,}"


def counted(count: Any, noun: str) -> str:
    """A number with its noun, which takes an s unless the number is 1.

    >>> counted(1, "walk"), counted(8616, "walk")
    ('1 walk', '8,616 walks')
    """
    return f"{number(count)} {plural(count, noun)}"
