"""What a lesson's parameters cell calls, so that a slip is reported where it was made."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ..inputs import flag, shown, whole
from ..mawari.game import LARGEST_FORMULA_SIDE
from ..positions.variant import PRESETS, Variant, as_variant, playable, with_moves

MOST_THROWS = 10**6  # A lesson works out several exact counts of this length.


def _kif_file(name: str, value: Any) -> Any:
    if value is not None and not str(value).lower().endswith((".kif", ".kifu")):
        raise ValueError(f"{name} must be None, or a name that ends in .kif or .kifu, not {shown(value)}.")
    return value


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


def choose_variant(
    variant: Variant | str,
    files: int | None = None,
    ranks: int | None = None,
    pieces: Mapping[str, int] | None = None,
    promotion_ranks: int | None = None,
    *,
    two_kings: bool = False,
) -> Variant:
    """The variant, with whatever is not None changed. A preset's board and set make it that preset.

    `two_kings` is for lessons that move the pieces: it supplies missing kings, and refuses kinds with no moves.

    >>> print(choose_variant("minishogi", files=4))
    the 4×5 board with 2 K, 2 R, 2 B, 2 G, 2 S, 2 P (promotion zone 1)
    >>> print(choose_variant("shogi", 5, 5, dict.fromkeys("KRBGSP", 2)))
    minishogi
    """
    base = as_variant(variant)
    asked = {"files": files, "ranks": ranks, "pieces": pieces, "promotion_ranks": promotion_ranks}
    changes: dict[str, Any] = {name: value for name, value in asked.items() if value is not None}
    game = replace(base, **changes)
    if two_kings:
        game = playable(replace(game, pieces={**with_moves(game).pieces, "K": 2}))
    if game == base:
        return base
    for preset in PRESETS.values():
        zone = preset.promotion_ranks if promotion_ranks is None else game.promotion_ranks
        if replace(game, promotion_ranks=zone) == preset:
            return preset
    return game
