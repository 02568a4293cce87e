"""Making a lesson's game from a preset and the reader's changes."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from .piece_set import USUAL_PROMOTING, PieceSet
from .pieces import KINDS
from .variant import PRESETS, Variant, as_variant, playable, with_moves


def _carried_over(base: Variant, pieces: Mapping[str, int]) -> Collection[str]:
    """What the base says about promotion in a new set. It says nothing about a kind that it has never had."""
    kinds = PieceSet(pieces)
    if base.promoting is USUAL_PROMOTING or any(k not in KINDS and k not in base.pieces for k in kinds):
        return USUAL_PROMOTING
    return [kind for kind in base.promoting if kind in KINDS or kind in kinds]


def choose_variant(
    variant: Variant | str,
    files: int | None = None,
    ranks: int | None = None,
    pieces: Mapping[str, int] | None = None,
    promotion_ranks: int | None = None,
    *,
    promoting: Collection[str] | None = None,
    two_kings: bool = False,
) -> Variant:
    """The variant, with whatever is not None changed. A preset's board and set make it that preset.

    A new kind of your own needs `promoting`.
    `two_kings` is for lessons that move the pieces: it supplies missing kings, and refuses kinds with no moves.

    >>> print(choose_variant("minishogi", files=4))
    the 4×5 board with 2 K, 2 R, 2 B, 2 G, 2 S, 2 P (promotion zone 1)
    >>> print(choose_variant("shogi", 5, 5, dict.fromkeys("KRBGSP", 2)))
    minishogi
    """
    base = as_variant(variant)
    if promoting is None and pieces is not None:
        promoting = _carried_over(base, pieces)
    asked = {
        "files": files,
        "ranks": ranks,
        "pieces": pieces,
        "promotion_ranks": promotion_ranks,
        "promoting": promoting,
    }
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
