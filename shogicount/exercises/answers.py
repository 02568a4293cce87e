"""Whether a reader's number is the wanted one, in whatever form it comes."""

import math
import numbers
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..inputs import FLOAT_LIMIT, shown

FLOAT_NOISE = Fraction(1, 10**12)  # the relative error that a long calculation in floats may gather
NEGLIGIBLE = Fraction(1, 10**7)  # a miss that only rounding can explain, however small the answer
NEARLY = Fraction(1, 200)  # the relative error of an answer that was rounded to three figures

LOST_DIGITS = (
    "Not yet. The leading digits agree, but the float lost digits: it keeps only about 16. "
    "Use // in place of / where a division comes out whole, and exact fractions where it does not."
)

# For each `rounding` of the key: how it is done, and the words for it.
ROUNDINGS: dict[str, tuple[Callable[[Fraction], int], str]] = {
    "nearest": (round, "to the nearest one"),
    "up": (math.ceil, "up"),
    "down": (math.floor, "down"),
}


class Mistake(Exception):
    """The sentence that tells the reader why an answer is not accepted."""


def _exactly(real: Any) -> Fraction:
    """Every bit of a float of any precision. mpmath's give no ratio, but print all their digits."""
    if hasattr(real, "as_integer_ratio"):
        return Fraction(*map(int, real.as_integer_ratio()))
    return Fraction(str(real))


def _parts(value: Any) -> tuple[Fraction, Fraction] | None:
    """The real and imaginary parts of a finite number, from whichever library. Anything else gives None."""
    try:
        if isinstance(value, numbers.Rational) and not isinstance(value, bool):
            return Fraction(int(value.numerator), int(value.denominator)), Fraction(0)
        if hasattr(value, "as_expr") and value.as_expr().is_scalar:  # SymPy's, perhaps with roots that cancel
            real, imaginary = value.as_expr().doit().evalf(120).as_real_imag()
            return Fraction(str(real)), Fraction(str(imaginary))
        if isinstance(value, numbers.Complex | Decimal) and not isinstance(value, bool):
            return _exactly(value.real), _exactly(value.imag)
    except (ValueError, OverflowError):  # a symbol, an infinity or NaN
        pass
    return None


def _is_rounded(given: Fraction, wanted: Fraction) -> bool:
    """Whether `given` is what `wanted` becomes when it is rounded to two or more figures."""
    roundings = (f"{float(wanted):.{places}e}" for places in range(1, 15))
    return any(given in (Fraction(rounded), float(rounded)) for rounded in roundings)


def _agrees_to(figures: int, real: Fraction, miss: Fraction, wanted: Fraction) -> bool:
    """Within one unit of the last figure, so that it may have been rounded or cut off."""
    last_place = Fraction(10) ** (math.floor(math.log10(abs(wanted))) - figures + 1)
    if miss < last_place:
        return True
    if miss <= NEARLY * abs(wanted) or _is_rounded(real, wanted):
        raise Mistake(f"Not yet. That is close, but {figures} figures must be correct; round only at the end.")
    return False


def _agrees_exactly(is_float: bool, real: Fraction, miss: Fraction, wanted: Fraction) -> bool:
    """Equal to the whole number `wanted`, but for the noise of floats."""
    size = abs(wanted)
    within_noise = miss <= FLOAT_NOISE * size
    if miss <= NEGLIGIBLE or (is_float and within_noise and miss < Fraction(1, 2)):
        return True
    if is_float and (within_noise or (size > FLOAT_LIMIT and miss <= NEARLY * size)):
        raise Mistake(LOST_DIGITS)
    if size > FLOAT_LIMIT and within_noise and float(real) == real:  # a float that was made whole again
        raise Mistake(LOST_DIGITS)
    if is_float and real != wanted and _is_rounded(real, wanted):
        raise Mistake("Not yet. That is the answer rounded; give every digit.")
    return False


def agrees(given: Any, wanted: Fraction, figures: int | None, rounding: str | None = None) -> bool:
    """Whether `given` is the wanted number. A fault of form, rather than of method, raises Mistake."""
    if getattr(given, "shape", None) == ():  # NumPy's array of no dimensions, as np.vectorize returns
        given = given[()]
    if (parts := _parts(given)) is None:
        form = "a single number, without quotes or commas" if isinstance(given, str) else "a single number"
        raise Mistake(f"The answer is {form}, not {shown(given)}.")
    real, imaginary = parts
    if 0 < wanted < 1 and (abs(real / 100 - wanted) <= NEARLY * wanted or _is_rounded(real, 100 * wanted)):
        raise Mistake("Not yet. That looks like a percentage; give it as a number from 0 to 1.")
    miss = abs(real - wanted) + abs(imaginary)
    if figures:
        return _agrees_to(figures, real, miss, wanted)
    if _agrees_exactly(not isinstance(given, numbers.Rational), real, miss, wanted):
        return True
    if rounding and abs(imaginary) <= NEGLIGIBLE:
        make_whole, how = ROUNDINGS[rounding]
        if make_whole(real) == wanted:
            raise Mistake(f"Not yet. That is close, but the answer is a whole number; round yours {how}.")
    return False
