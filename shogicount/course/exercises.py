"""The exercises' checker. The answers and hints are in exercises.toml."""

import inspect
import math
import numbers
import tomllib
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..inputs import COMMAS, looks_grouped, shown

FLOAT_LIMIT = 2**53  # Past this, a float cannot hold every whole number.
FLOAT_NOISE = Fraction(1, 10**12)  # the relative error that a long calculation in floats may gather
NEGLIGIBLE = Fraction(1, 10**7)  # a miss that only rounding can explain, however small the answer
NEARLY = Fraction(1, 200)  # the relative error of an answer that was rounded to three figures

BLANK = "put your answer in place of the three dots."
LOST_DIGITS = (
    "not yet. The leading digits agree, but the float lost digits: it keeps only about 16. "
    "Use // in place of / where a division comes out whole, and exact fractions where it does not."
)


class Exercise(NamedTuple):
    """One entry of exercises.toml, whose first lines explain the fields."""

    hint: str
    answer: int | str | None = None
    inputs: tuple[str, ...] = ()
    cases: tuple[tuple[Any, ...], ...] = ()
    figures: int | None = None
    slips: tuple[tuple[int, str], ...] = ()


class Mistake(Exception):
    """The sentence that tells the reader why an answer is not accepted."""


def _frozen(value: Any) -> Any:
    """Lists as tuples, so that a reader's function can neither change a case nor fail to cache it."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@cache
def key() -> dict[str, Exercise]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Exercise(**{field: _frozen(value) for field, value in entry.items()})
        for name, entry in entries.items()
    }


def _parts(value: Any) -> tuple[Fraction, Fraction] | None:
    """The real and imaginary parts of a finite number, from whichever library. Anything else gives None."""
    try:
        if isinstance(value, numbers.Rational) and not isinstance(value, bool):
            return Fraction(int(value.numerator), int(value.denominator)), Fraction(0)
        if isinstance(value, Decimal):
            return Fraction(value), Fraction(0)
        if hasattr(value, "as_expr"):  # SymPy's, perhaps with roots that cancel
            real, imaginary = value.as_expr().doit().evalf(120).as_real_imag()
            return Fraction(str(real)), Fraction(str(imaginary))
        if isinstance(value, numbers.Complex) and not isinstance(value, bool):
            return Fraction(complex(value).real), Fraction(complex(value).imag)
    except (ValueError, OverflowError):  # a symbol, an infinity or NaN
        pass
    return None


def _is_rounded(given: Fraction, wanted: Fraction) -> bool:
    """Whether `given` is what `wanted` becomes when it is rounded to two or more figures."""
    roundings = (f"{float(wanted):.{places}e}" for places in range(1, 15))
    return any(given in (Fraction(rounded), float(rounded)) for rounded in roundings)


def _agrees_to(figures: int, real: Fraction, miss: Fraction, wanted: Fraction) -> bool:
    last_place = Fraction(10) ** (math.floor(math.log10(abs(wanted))) - figures + 1)
    if miss < last_place:
        return True
    if miss <= NEARLY * abs(wanted) or _is_rounded(real, wanted):
        raise Mistake(f"not yet. That is close, but {figures} figures must be correct; round only at the end.")
    return False


def _agrees_exactly(is_float: bool, real: Fraction, miss: Fraction, wanted: Fraction) -> bool:
    size = abs(wanted)
    within_noise = miss <= FLOAT_NOISE * size
    if miss <= NEGLIGIBLE or (is_float and within_noise and miss < Fraction(1, 2)):
        return True
    if is_float and (within_noise or (size > FLOAT_LIMIT and miss <= NEARLY * size)):
        raise Mistake(LOST_DIGITS)
    if size > FLOAT_LIMIT and within_noise and float(real) == real:  # a float that was made whole again
        raise Mistake(LOST_DIGITS)
    if is_float and real != wanted and _is_rounded(real, wanted):
        raise Mistake("not yet. That is the answer rounded; give every digit.")
    return False


def _agrees(given: Any, wanted: Fraction, figures: int | None) -> bool:
    """Whether `given` is the wanted number. A fault of form, rather than of method, raises Mistake."""
    if (parts := _parts(given)) is None:
        form = "a single number, without quotes or commas" if isinstance(given, str) else "a single number"
        raise Mistake(f"the answer is {form}, not {shown(given)}.")
    real, imaginary = parts
    miss = abs(real - wanted) + abs(imaginary)
    if figures:
        return _agrees_to(figures, real, miss, wanted)
    return _agrees_exactly(not isinstance(given, numbers.Rational), real, miss, wanted)


def _check_number(exercise: Exercise, answer: Any) -> None:
    if looks_grouped(answer):
        raise Mistake(f"the answer is a single number. {COMMAS}.")
    if not _agrees(answer, Fraction(exercise.answer or 0), exercise.figures):
        for slip, sentence in exercise.slips:
            if answer == slip:
                raise Mistake(f"not yet. {sentence}")
        raise Mistake(f"not yet. Hint: {exercise.hint}")


def _as_function(answer: Any, inputs: tuple[str, ...]) -> Callable[..., Any]:
    """The reader's function, or their SymPy formula as one. A lone symbol may have any name."""
    symbols = {str(symbol): symbol for symbol in getattr(answer, "free_symbols", ())}
    if len(symbols) == len(inputs) == 1:
        symbols = dict(zip(inputs, symbols.values()))
    if symbols and symbols.keys() <= set(inputs):
        return lambda *values: answer.subs({symbols[n]: v for n, v in zip(inputs, values) if n in symbols})
    if symbols or not callable(answer):
        raise Mistake(
            f"the answer is a function of {' and '.join(inputs)}, given by its name with no brackets, "
            f"or a SymPy formula with no other symbol, not {shown(answer)}."
        )
    return answer  # type: ignore[no-any-return]


def _advice(exercise: Exercise, function: Callable[..., Any]) -> str:
    """The hint, unless the function has mistaken the lesson's parameter n for its own input."""
    if inspect.isfunction(function) and isinstance(inspect.getclosurevars(function).globals.get("n"), int):
        return f"It reads n from outside, but its input is {' and '.join(exercise.inputs)}."
    return f"Hint: {exercise.hint}"


def _check_function(exercise: Exercise, answer: Any) -> None:
    function = _as_function(answer, exercise.inputs)
    for *values, wanted in exercise.cases:
        case = ", ".join(f"{name} = {value}" for name, value in zip(exercise.inputs, values))
        try:
            given = function(*values)
        except Exception as error:
            raise Mistake(f"for {case} your function stopped with {type(error).__name__}: {error}") from None
        if given is ...:
            raise Mistake(BLANK)
        if given is None:
            raise Mistake(f"for {case} your function gives nothing back; end it with a return line.")
        try:
            agrees = _agrees(given, Fraction(wanted), exercise.figures)
        except Mistake as mistake:
            raise Mistake(f"{mistake} That was for {case}.") from None
        if not agrees:
            outcome = f"For {case} your function gives {shown(given)}, and should give {wanted}."
            raise Mistake(f"not yet. {outcome} {_advice(exercise, function)}")


def check_answer(exercise: str, answer: Any = ..., *more: Any) -> None:
    """Say whether the answer is right, with a hint if it is not. `...` stands for no answer yet.

    `more` catches the rest of a number that was typed with commas.

    >>> check_answer("2a", 9)
    Exercise 2a: not yet. Hint: Before its last throw, such a walk had one of three totals.
    """
    if not isinstance(exercise, str):
        raise TypeError(f'exercise must be a name in quotes such as "1.1", not {shown(exercise)}.')
    if exercise not in key():
        raise ValueError(f"exercise must be one of {', '.join(key())}, not {shown(exercise)}.")
    check = _check_function if key()[exercise].inputs else _check_number
    verdict = BLANK
    if answer is not ... and answer is not None:
        try:
            check(key()[exercise], (answer, *more) if more else answer)
            verdict = "right."
        except Mistake as mistake:
            verdict = str(mistake)
    print(f"Exercise {exercise}: {verdict}")
