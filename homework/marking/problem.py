"""A problem's hidden inputs, and the one way in which every result is written for comparison."""

import numbers
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

import gmpy2

Case = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Problem:
    """`expected` takes a case as the answer does. `read` turns what the answer returns into the same form."""

    expected: Callable[..., Any]
    small: Sequence[Case]  # which a right brute force can do
    large: Sequence[Case]
    read: Callable[[Any], Any] = lambda returned: returned


@cache
def right_value(problem: Problem, case: Case) -> str:
    return written(problem.expected(*case))


def drawn(count: int, draw: Callable[..., Case], *sizes: Any) -> list[Case]:
    """Random cases from `draw(random, *sizes)`. They are seeded, so every student gets the same ones."""
    random = Random(f"{draw.__name__} {sizes}")
    return [draw(random, *sizes) for _ in range(count)]


def _as_fraction(value: Any) -> Fraction | None:
    """The exact value of a number from any library, or None if it is no such number."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    with suppress(AttributeError, ValueError, OverflowError):  # a float or a Decimal
        return Fraction(*value.as_integer_ratio())
    with suppress(AttributeError, TypeError, ValueError, OverflowError):  # a constant polynomial, for instance
        number = value.item() if hasattr(value, "item") else value
        if not number - int(number):
            return Fraction(int(number))
    return None


def written(value: Any) -> str:
    """The value as text, in which equal numbers look the same, whatever their type or length.

    Only this text leaves the student's process, so no object of theirs takes part in the comparison.

    >>> written((4.0, Fraction(6, 4), "4", None))
    "(4, 3/2, '4', None)"
    """
    if isinstance(value, str):
        return repr(str(value))
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {written(item)}" for key, item in value.items()) + "}"
    number = _as_fraction(value)
    return repr(value) if number is None else str(gmpy2.mpq(number))


def shortened(text: str, most: int = 300) -> str:
    return text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"
