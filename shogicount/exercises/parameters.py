"""The checks on a lesson's parameters, so that a slip is reported where it was made."""

from collections.abc import Callable
from functools import partial
from numbers import Number
from typing import Any

from ..inputs import flag, sequence, shown, whole
from ..mawari.game import LARGEST_FORMULA_SIDE

MOST_THROWS = 10**6  # A lesson works out several exact counts of this length.
LARGEST_ROUTE_SIDE = 200  # of the board that lesson 13 crosses


def _kif_file(name: str, value: Any) -> Any:
    if value is not None and not str(value).lower().endswith((".kif", ".kifu")):
        raise ValueError(f"{name} must be None, or a name that ends in .kif or .kifu, not {shown(value)}.")
    return value


def _listed(name: str, value: Any, example: str, shortest: int, longest: int) -> tuple[Any, ...]:
    items = sequence(name, value, example)
    if not shortest <= len(items) <= longest:
        wanted = longest if shortest == longest else f"{shortest} to {longest:,}"
        raise ValueError(f"{name} must be like {example}, with {wanted} entries, not {shown(value)}.")
    return items


def _numbers(name: str, value: Any, longest: int = 50, distinct: bool = False) -> tuple[int, ...]:
    listed = _listed(name, value, "(1, 5)", 1, longest)
    numbers = tuple(whole(f"Each number in {name}", number, 1, 10**6) for number in listed)
    if distinct and len(set(numbers)) < len(numbers):
        raise ValueError(f"{name} must list each value once, not {shown(numbers)}.")
    return numbers


def _pairs(name: str, value: Any, longest: int, least: int, most: int | None) -> tuple[tuple[int, ...], ...]:
    listed = _listed(name, value, "[(2, 3), (3, 4)]", 0, longest)
    if any(isinstance(pair, Number) for pair in listed):
        raise TypeError(f"{name} must be a list of pairs, such as [(2, 3)] for just one, not {shown(value)}.")
    pairs = [_listed(f"Each pair in {name}", pair, "(2, 3)", 2, 2) for pair in listed]
    return tuple(
        tuple(whole(f"Each number in {name}", number, least, most) for number in pair) for pair in pairs
    )


def _blocked(name: str, value: Any, side: int = LARGEST_ROUTE_SIDE) -> tuple[tuple[int, ...], ...]:
    squares = _pairs(name, value, LARGEST_ROUTE_SIDE**2, 0, None)
    for square in squares:
        if max(square) >= side:
            raise ValueError(
                f"{name} has the square {shown(square)}, but on this board the rows and columns run from 0 to "
                f"{side - 1}; remove that square, or make SIDE larger."
            )
    return squares


def _board_columns(name: str, value: Any, rows: int = 1) -> int:
    columns = whole(name, value, 1, 100)
    whole(f"The smaller of BOARD_ROWS and {name}", min(rows, columns), 1, 12)
    return columns


def _word_pair(name: str, value: Any) -> tuple[str, ...]:
    words = _listed(name, value, '("CORNER", "COUNTER")', 2, 2)
    if not all(isinstance(word, str) and len(word) <= 1000 for word in words):
        raise ValueError(f"{name} takes text in quotes, up to 1,000 letters, not {shown(value)}.")
    return tuple(map(str, words))


CHECKS: dict[str, Callable[..., Any]] = {
    "board": partial(whole, least=2, most=LARGEST_FORMULA_SIDE),
    "forbid_dead": flag,
    "forbid_nifu": flag,
    "kif_file": _kif_file,
    "latin": flag,
    "n": partial(whole, most=MOST_THROWS),
    "samples": partial(whole, least=1),
    "seed": whole,
    "throws": partial(whole, most=MOST_THROWS),
    # Lesson 12. Here and in lesson 13, the limits are sizes that finish in seconds.
    "amount_to_pay": partial(whole, most=100_000),
    "coin_values": partial(_numbers, longest=20, distinct=True),
    "string_length": partial(whole, most=10_000),
    "letter_count": partial(whole, most=200),
    "bead_count": partial(whole, least=1, most=1000),
    "colour_count": partial(whole, least=1, most=1000),
    "board_rows": partial(whole, least=1, most=100),
    "board_columns": _board_columns,
    # Lesson 13
    "side": partial(whole, least=1, most=LARGEST_ROUTE_SIDE),
    "blocked": _blocked,
    "gold_distances": partial(_numbers, distinct=True),
    "target_total": partial(whole, most=10_000),
    "knapsack_items": partial(_pairs, longest=100, least=1, most=10**6),
    "weight_limit": partial(whole, most=10_000),
    "word_pair": _word_pair,
    "pile_sizes": _numbers,
    "forbidden_run": _numbers,
    "piece_kinds": partial(whole, most=500),
    "pawn_captures": partial(whole, most=500),
}


def check_value(name: str, value: Any, *more: Any, **limits: Any) -> Any:
    """The value for a lesson's parameter, in plain Python. A bad one raises, and so is never stored.

    `more` catches the rest of a number that was typed with commas, and `limits` replace the usual ones.

    >>> check_value("THROWS", 7)
    7
    >>> check_value("THROWS", 7, most=5)
    Traceback (most recent call last):
    ValueError: THROWS must be from 0 to 5, not 7.
    """
    if name.lower() not in CHECKS:
        raise TypeError(f"The parameters that can be checked are {', '.join(CHECKS)}, not {name}.")
    return CHECKS[name.lower()](name, (value, *more) if more else value, **limits)


def check_parameters(**values: Any) -> None:
    """Check values that are already stored, such as the board of some rules, of which a lesson allows less.

    >>> check_parameters(latin=False, seed=-1)
    Traceback (most recent call last):
    ValueError: seed must be 0 or more, not -1.
    """
    for name, value in values.items():
        check_value(name, value)
