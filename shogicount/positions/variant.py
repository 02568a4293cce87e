"""A board, a set of pieces and the rules that apply."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..inputs import flag, shown, whole
from .piece_set import PieceSet, promoting_kinds
from .pieces import KINDS, MOVES, PROMOTING, ROYAL

LARGEST_SIDE = 10**9
PLAYABLE_SQUARES, PLAYABLE_PIECES = 2500, 10_000

SHOGI_SET = {"K": 2, "R": 2, "B": 2, "G": 4, "S": 4, "N": 4, "L": 4, "P": 18}
# The starts of shogi, minishogi and Judkins shogi, each with its files, ranks, promotion ranks and pieces.
STANDARD_STARTS = {
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1": (9, 9, 3, SHOGI_SET),
    "rbsgk/4p/5/P4/KGSBR b - 1": (5, 5, 1, dict.fromkeys("KRBGSP", 2)),
    "rbnsgk/5p/6/6/P5/KGSNBR b - 1": (6, 6, 2, dict.fromkeys("KRBGSNP", 2)),
}


@dataclass(frozen=True, eq=False)
class Variant:
    """A game of the shogi family. `pieces` counts both sides together; a lone king is White's.

    With a preset's board, set and rules it is that preset, unless it is given another start. It may have
    kinds of your own, if `promoting` is given.

    >>> print(Variant(files=3, ranks=4, pieces={"K": 2, "P": 2}))
    the 3×4 board with 2 K, 2 P
    >>> print(Variant(8, 8, pieces=MINISHOGI.pieces | {"G": 0, "S": 0, "P": 16}, promoting=["P"]))
    the 8×8 board with 2 K, 2 R, 2 B, 16 P (no promotion for R, B)
    >>> print(Variant(5, 5, pieces={"K": 2, "falcon": 2, "crane": 4}, promoting=["falcon"]))
    the 5×5 board with 2 K, 4 crane, 2 falcon (promotion for falcon)
    >>> MINISHOGI.squares, MINISHOGI.looks("P"), MINISHOGI.looks("G")
    (25, 4, 2)
    >>> Variant() == SHOGI
    True
    """

    files: int = 9
    ranks: int = 9
    promotion_ranks: int = 3
    pieces: Mapping[str, int] = field(default_factory=SHOGI_SET.copy)
    promoting: Collection[str] = PROMOTING
    dead_rule: bool = True
    nifu_rule: bool = True
    start: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.start, str | None):
            raise TypeError(f"start must be SFEN text or None, not {shown(self.start)}.")
        vars(self).update(
            files=whole("files", self.files, 1, LARGEST_SIDE),
            ranks=whole("ranks", self.ranks, 1, LARGEST_SIDE),
            promotion_ranks=whole("promotion_ranks", self.promotion_ranks),
            pieces=PieceSet(self.pieces),
            promoting=promoting_kinds(self.promoting, self.pieces),
            dead_rule=flag("dead_rule", self.dead_rule),
            nifu_rule=flag("nifu_rule", self.nifu_rule),
        )
        vars(self).update(start=self._start_position())

    def _start_position(self) -> str | None:
        """Your own start is always kept, and a standard one if it fits. A standard game needs none given."""
        if self.start is not None and (self.start not in STANDARD_STARTS or self._has_room_for(self.start)):
            return self.start
        setup = self.files, self.ranks, self.promotion_ranks, self.pieces
        as_in_shogi = all((kind in self.promoting) == (kind in PROMOTING) for kind in self.pieces)
        if self.dead_rule and self.nifu_rule and as_in_shogi:
            return next((start for start, standard in STANDARD_STARTS.items() if standard == setup), None)
        return None

    def _has_room_for(self, standard_start: str) -> bool:
        files, ranks, _, pieces = STANDARD_STARTS[standard_start]
        return (self.files, self.ranks) == (files, ranks) and Counter(pieces) <= Counter(self.pieces)

    @cached_property
    def _rules(self) -> tuple[object, ...]:
        """All that matters but the start. It does not matter whether a kind that is absent would promote."""
        board = self.files, self.ranks, self.promotion_ranks
        promoting = tuple(kind for kind in self.promoting if kind in self.pieces)
        return board, self.pieces, promoting, self.dead_rule, self.nifu_rule

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variant):
            return NotImplemented
        return (self._rules, self.start) == (other._rules, other.start)

    def __hash__(self) -> int:
        return hash((self._rules, self.start))

    def preset_name(self) -> str | None:
        """The preset that has this board, set and rules, if there is one."""
        return next((name for name, preset in PRESETS.items() if preset._rules == self._rules), None)

    @property
    def squares(self) -> int:
        return self.files * self.ranks

    @property
    def kings(self) -> int:
        return sum(self.pieces.get(kind, 0) for kind in ROYAL)

    @property
    def capturable(self) -> dict[str, int]:
        """The pieces that can be held in hand: all but the kings."""
        return {kind: count for kind, count in self.pieces.items() if kind not in ROYAL}

    def faces(self, kind: str) -> tuple[str, ...]:
        """The ways in which a piece of this kind can appear on the board, Black's first."""
        if kind not in (known := dict.fromkeys([*KINDS, *self.pieces])):
            raise ValueError(f"kind must be one of {', '.join(known)}, not {shown(kind)}.")
        signs = ("", "+") if kind in self.promoting else ("",)
        return tuple(sign + owned for owned in (kind.upper(), kind.lower()) for sign in signs)

    def looks(self, kind: str) -> int:
        """How many such ways there are: two owners, times two if the kind promotes."""
        return len(self.faces(kind))

    def __str__(self) -> str:
        """A name that no other variant has. It mentions only the rules that differ from shogi's."""
        if name := self.preset_name():
            title = name if name.endswith("shogi") else f"{name.title()} shogi"
            return title if self == PRESETS[name] else f"{title} with the start {self.start}"
        pieces = ", ".join(f"{shown(count)} {kind}" for kind, count in self.pieces.items())
        plain = [kind for kind in self.pieces if kind in PROMOTING and kind not in self.promoting]
        extra = [kind for kind in self.pieces if kind not in PROMOTING and kind in self.promoting]
        unusual = {
            f"promotion for {', '.join(extra)}": extra,
            f"no promotion for {', '.join(plain)}": plain,
            f"promotion zone {self.promotion_ranks}": self.promotion_ranks != SHOGI.promotion_ranks,
            "dead pieces allowed": not self.dead_rule,
            "nifu allowed": not self.nifu_rule,
            f"start {self.start}": self.start is not None,
        }
        rules = "; ".join(words for words, holds in unusual.items() if holds)
        return f"the {self.files}×{self.ranks} board with {pieces or 'no pieces'}" + f" ({rules})" * bool(rules)


SHOGI, MINISHOGI, JUDKINS = (Variant(*setup) for setup in STANDARD_STARTS.values())
DOBUTSU = Variant(
    3, 4, 1, dict.fromkeys(("lion", "giraffe", "elephant", "chick"), 2), dead_rule=False, nifu_rule=False
)
PRESETS = {"shogi": SHOGI, "minishogi": MINISHOGI, "judkins": JUDKINS, "dobutsu": DOBUTSU}


def as_variant(variant: Variant | str) -> Variant:
    """The variant itself, or the preset of that name."""
    if isinstance(variant, Variant):
        return variant
    if isinstance(variant, str) and (name := variant.strip().lower().removesuffix(" shogi")) in PRESETS:
        return PRESETS[name]
    error = ValueError if isinstance(variant, str) else TypeError
    raise error(f"variant must be a Variant or one of the names {', '.join(PRESETS)}, not {shown(variant)}.")


def own_faces(variant: Variant) -> list[str]:
    """The kinds and promoted sides that the reader has made up. We know nothing of how they move."""
    promoted = [f"+{kind}" for kind in variant.promoting if kind in variant.pieces and kind not in PROMOTING]
    return [kind for kind in variant.pieces if kind not in KINDS] + promoted


def with_moves(variant: Variant | str, *, two_kings: bool = False) -> Variant:
    """The variant, for work that needs to know how its pieces move."""
    variant = as_variant(variant)
    if any(kind not in MOVES for kind in variant.pieces) or own_faces(variant):
        raise ValueError(
            "variant must use only K, R, B, G, S, N, L and P, with no promoted gold, since we know how those "
            f"move: {variant} has kinds with no moves here."
        )
    if two_kings and variant.kings != 2:
        raise ValueError(f"variant must have two kings, but {variant} has {variant.kings}.")
    return variant


def playable(variant: Variant | str, *, two_kings: bool = False) -> Variant:
    """The same, for work that also writes its positions out square by square."""
    variant = with_moves(variant, two_kings=two_kings)
    if variant.squares > PLAYABLE_SQUARES or sum(variant.pieces.values()) > PLAYABLE_PIECES:
        raise ValueError(
            f"variant must have at most {PLAYABLE_SQUARES:,} squares and {PLAYABLE_PIECES:,} pieces: {variant}."
        )
    return variant
