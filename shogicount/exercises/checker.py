"""The exercises' checker. The answers and hints are in key.toml."""

import dis
import inspect
import tomllib
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from ..inputs import COMMAS, looks_grouped, shown
from .answers import Mistake, agrees

BLANK = "Put your answer in place of the three dots."
TOO_DEEP = (
    "too many of its calls were unfinished at once. Check that every chain of calls reaches a base case. "
    "If so, use a loop instead, and fill a table from the smallest case up."
)


class Exercise(NamedTuple):
    """One entry of key.toml, whose first lines explain the fields."""

    hint: str
    answer: int | str = 0
    inputs: tuple[str, ...] = ()
    cases: tuple[tuple[Any, ...], ...] = ()
    figures: int | None = None
    rounding: str | None = None
    slips: tuple[tuple[int | str, str], ...] = ()


def _frozen(value: Any) -> Any:
    """Lists as tuples, so that a reader's function can neither change a case nor fail to cache it."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@cache
def key() -> dict[str, Exercise]:
    entries = tomllib.loads(Path(__file__).with_name("key.toml").read_text(encoding="utf-8"))
    return {
        name: Exercise(**{field: _frozen(value) for field, value in entry.items()})
        for name, entry in entries.items()
    }


def _check_number(exercise: Exercise, answer: Any) -> None:
    if looks_grouped(answer):
        raise Mistake(f"The answer is a single number. {COMMAS}.")
    if not agrees(answer, Fraction(exercise.answer), exercise.figures, exercise.rounding):
        for slip, sentence in exercise.slips:
            if answer == int(slip):
                raise Mistake(f"Not yet. {sentence}")
        raise Mistake(f"Not yet. Hint: {exercise.hint}")


def _as_function(answer: Any, exercise: Exercise) -> Callable[..., Any]:
    """The reader's function, or their SymPy formula as one. A lone symbol may have any name."""
    inputs = exercise.inputs
    takes_numbers = all(isinstance(value, int) for value in exercise.cases[0][:-1])
    symbols = {str(symbol): symbol for symbol in getattr(answer, "free_symbols", ())}
    if len(symbols) == len(inputs) == 1:
        symbols = dict(zip(inputs, symbols.values()))
    if takes_numbers and symbols and symbols.keys() <= set(inputs):
        return lambda *values: answer.subs({symbols[n]: v for n, v in zip(inputs, values) if n in symbols})
    if symbols or not callable(answer):
        formula = "or a SymPy formula with no other symbol, " if takes_numbers else ""
        raise Mistake(
            f"The answer is a function of {' and '.join(inputs)}, given by its name with no brackets, "
            f"{formula}not {shown(answer)}."
        )
    return answer  # type: ignore[no-any-return]


def _reads_n(code: CodeType) -> bool:
    """Whether the code, or a generator or function inside it, reads the global variable n."""
    here = any(step.opname == "LOAD_GLOBAL" and step.argval == "n" for step in dis.get_instructions(code))
    return here or any(_reads_n(inner) for inner in code.co_consts if isinstance(inner, CodeType))


def _advice(exercise: Exercise, function: Callable[..., Any]) -> str:
    """The hint, unless the function has mistaken the lesson's parameter n for its own input."""
    if (
        inspect.isfunction(function)
        and isinstance(function.__globals__.get("n"), int)
        and _reads_n(function.__code__)
    ):
        return f"It reads n from outside, but its input is {' and '.join(exercise.inputs)}."
    return f"Hint: {exercise.hint}"


def _check_function(exercise: Exercise, answer: Any) -> None:
    function = _as_function(answer, exercise)
    for *values, wanted in exercise.cases:
        case = ", ".join(f"{name} = {value}" for name, value in zip(exercise.inputs, values))
        try:
            given = function(*values)
        except Exception as error:
            reason = TOO_DEEP if isinstance(error, RecursionError) else error
            raise Mistake(f"For {case} your function stopped with {type(error).__name__}: {reason}") from None
        if given is ...:
            raise Mistake(BLANK)
        if given is None:
            raise Mistake(f"For {case} your function gives nothing back; end it with a return line.")
        try:
            right = agrees(given, Fraction(wanted), exercise.figures, exercise.rounding)
        except Mistake as mistake:
            raise Mistake(f"{mistake} That was for {case}.") from None
        if not right:
            outcome = f"For {case} your function gives {shown(given)}, and should give {wanted}."
            raise Mistake(f"Not yet. {outcome} {_advice(exercise, function)}")


def check_answer(exercise: str, answer: Any = ..., *more: Any) -> None:
    """Say whether the answer is right, with a hint if it is not. `...` stands for no answer yet.

    `more` catches the rest of a number that was typed with commas.

    >>> check_answer("2a", 9)
    Not yet. Hint: Before its last throw, such a walk had one of three totals.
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
            verdict = "Right."
        except Mistake as mistake:
            verdict = str(mistake)
    print(verdict)
