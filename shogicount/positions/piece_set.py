"""A game's set of pieces, and which of them promote. A set may hold kinds of the reader's own."""

import unicodedata
from collections.abc import Collection, ItemsView, Iterable, Iterator, Mapping

from ..inputs import shown, whole
from .pieces import KINDS, PROMOTING, ROYAL

# What a variant holds if nobody has said which kinds promote. It is recognised by identity, also in a copy.
USUAL_PROMOTING = tuple(kind for kind in KINDS if kind in PROMOTING)

# Taken for a kind of the reader's own, one of these would be counted wrongly: a king would go to a hand.
SLIPS = {kind.casefold(): kind for kind in KINDS} | {"king": "K", "kings": "K", "lions": "lion"}


def _in_order(kinds: Iterable[str]) -> tuple[str, ...]:
    """Ours first, and then the reader's by the alphabet, so that equal sets look alike."""
    kinds = set(kinds)
    return (*(kind for kind in KINDS if kind in kinds), *sorted(kinds - KINDS.keys()))


def _check_own_names(names: Iterable[str]) -> None:
    """On the board, capitals mark Black's pieces and a + marks promotion, so names must differ in more."""
    taken = SLIPS.copy()
    for name in names:
        if not isinstance(name, str):
            raise TypeError(
                f'pieces must name each kind in quotes, such as "P" or "falcon", not {shown(name)}.'
            )
        plain = unicodedata.normalize("NFKC", name).strip("+ ").casefold()
        if plain in taken:
            raise ValueError(f"pieces has {shown(name)}, which looks like a slip for {shown(taken[plain])}.")
        if name.upper() == name.lower() or not name.isprintable():
            raise ValueError(f'pieces must name each kind with letters, such as "falcon", not {shown(name)}.')
        taken[plain] = name


class PieceSet(Mapping[str, int]):
    """How many pieces there are of each kind: a dictionary that cannot change, and so can be hashed."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        if not isinstance(counts, Mapping):
            raise TypeError(f'pieces must be a dictionary such as {{"K": 2, "G": 2}}, not {shown(counts)}.')
        _check_own_names(kind for kind in counts if kind not in KINDS)
        checked = {
            kind: whole(f"pieces[{kind!r}]", counts[kind], most=2 if kind in ROYAL else None)
            for kind in _in_order(counts)
        }
        self._counts = {kind: count for kind, count in checked.items() if count}
        if all(kind in self._counts for kind in ROYAL):
            raise ValueError("pieces has both 'K' and 'lion'; use one kind of king.")

    def __getitem__(self, kind: str) -> int:
        return self._counts[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def items(self) -> ItemsView[str, int]:
        return self._counts.items()  # The inherited method is slow, and lesson 04 calls it for every split.

    def __or__(self, changes: Mapping[str, int]) -> dict[str, int]:
        return {**self, **changes}

    def __hash__(self) -> int:
        return hash(tuple(self._counts.items()))

    def __repr__(self) -> str:
        return repr(self._counts)


def promoting_kinds(promoting: Collection[str], pieces: Mapping[str, int]) -> tuple[str, ...]:
    """The kinds that promote, checked against the set. Nothing is assumed about a kind of the reader's own.

    >>> promoting_kinds(["falcon", "G"], {"K": 2, "G": 2, "crane": 4, "falcon": 2})
    ('G', 'falcon')
    """
    if promoting is PROMOTING or promoting is USUAL_PROMOTING:
        if own := [kind for kind in pieces if kind not in KINDS]:
            raise ValueError(
                f"pieces has the unknown kind {shown(own[0])}; use {', '.join(KINDS)}, or, for a kind of your "
                "own, list in promoting all the kinds that promote, even if that is just []."
            )
        return USUAL_PROMOTING
    if not isinstance(promoting, Collection):
        raise TypeError(f'promoting must list kinds, such as ["P", "S"], not {shown(promoting)}.')
    named = [promoting] if isinstance(promoting, str) and promoting in pieces else promoting
    allowed = [kind for kind in _in_order([*KINDS, *pieces]) if kind not in ROYAL]
    for kind in named:
        if kind not in allowed:
            raise ValueError(f"promoting may hold {', '.join(allowed)}, not {shown(kind)}.")
    return _in_order(kind for kind in named if kind in KINDS or pieces[kind])
