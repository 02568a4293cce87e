"""One position: where every piece is, and whose turn it is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..inputs import sequence, shown, whole
from . import moves, sfen
from .geometry import KING, OTHER, PAWN, Geometry, geometry, mirrored, square_name
from .pieces import KINDS, kind_of
from .variant import SHOGI, Variant, with_moves

MAX_SQUARES = 2500
MAX_PIECES = 10_000
SIDES = {"b": "Black", "w": "White"}
SQUARE = "[1-9][0-9]*[a-z]+"
MOVE = re.compile(rf"{SQUARE}{SQUARE}\+?|[A-Z]\*{SQUARE}")


class Fault(NamedTuple):
    """A broken rule: "missing", "dead", "nifu" or "check"."""

    rule: str
    squares: tuple[str, ...]
    sentence: str


def playable(variant: Variant | str, *, two_kings: bool = False) -> Variant:
    """The variant, if its positions can be written out square by square."""
    variant = with_moves(variant, two_kings=two_kings)
    if variant.squares > MAX_SQUARES or sum(variant.pieces.values()) > MAX_PIECES:
        raise ValueError(
            f"variant must have at most {MAX_SQUARES:,} squares and {MAX_PIECES:,} pieces: {variant}."
        )
    return variant


def _objection(rules: Geometry, text: str, side: str) -> str:
    """Why `text` is not among the legal moves."""
    if not MOVE.fullmatch(text):
        return "is misspelt; write moves such as 7g7f, 8h2b+ and P*5e, with only spaces between them"
    for square in re.findall(SQUARE, text):
        if square not in rules.names:
            return f"names the square {square}, which {rules.variant} does not have"
    return f"is not legal for {SIDES[side]}"


@dataclass(frozen=True, repr=False)
class Position:
    """`board` lists the squares row by row from the top left, with "" for an empty one.

    `hands` has a letter for each piece in hand, a capital for Black's. `turn` is "b" or "w".

    >>> Position.from_sfen("position startpos moves 7g7f 3c3d 8h2b+").sfen()
    'lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4'
    >>> Position.from_sfen("k4/P4/P4/5/4K b 2R2B2G2S", "minishogi").faults()[0].sentence
    'Black has more than one unpromoted pawn on a file (nifu): 5b and 5c.'
    """

    variant: Variant
    board: Sequence[str]
    hands: str = ""
    turn: str = "b"
    move_number: int = field(default=1, compare=False)

    def __post_init__(self) -> None:
        variant, board = playable(self.variant), sequence("board", self.board, '("k", "", "K")')
        if len(board) != variant.squares:
            raise ValueError(f"board must list {variant.squares} squares, not {len(board)}.")
        if not isinstance(self.hands, str):
            raise TypeError(f'hands must be letters such as "RPp", not {shown(self.hands)}.')
        if self.turn not in ("b", "w"):
            raise ValueError(f'turn must be "b" or "w", not {shown(self.turn)}.')
        number = whole("move_number", self.move_number)
        vars(self).update(variant=variant, board=board, hands="".join(sorted(self.hands)), move_number=number)
        self._check_pieces()

    def _check_pieces(self) -> None:
        variant = self.variant
        stock = {**variant.capturable, **dict.fromkeys("kK"[: variant.kings], 1)}
        pile = {face: kind for kind in variant.capturable for face in variant.faces(kind)} | {
            "K": "K",
            "k": "k",
        }
        on_board = [(square, piece) for square, piece in enumerate(self.board) if piece != ""]
        for square, piece in [*on_board, *((None, piece) for piece in self.hands)]:
            if not isinstance(piece, str):
                raise TypeError(f'board must hold pieces such as "+P", and "" for none, not {shown(piece)}.')
            if piece not in pile:
                bare = piece.removeprefix("+")
                problem = f"a {KINDS[kind_of(bare)].name} does not promote" if bare in pile else ""
                problem = problem or f"{variant} has no such piece"
            elif square is None and piece in KING.values():
                problem = "a king is never in hand"
            elif stock.get(pile[piece], 0) == 0:
                count = variant.pieces.get(kind_of(piece), 0)
                limit = (
                    "each side has at most one"
                    if count == 2 and piece in KING.values()
                    else f"the set has {count}"
                )
                problem = f"that is a {KINDS[kind_of(piece)].name} too many, since {limit}"
                problem += ", which is White's" * (piece == "K" and count == 1)
            else:
                stock[pile[piece]] -= 1
                continue
            place = "The hands hold" if square is None else f"Square {square_name(square, variant.files)} holds"
            raise ValueError(f"{place} {shown(piece)}, but {problem}.")

    @classmethod
    def from_sfen(cls, text: str, variant: Variant | str = SHOGI) -> "Position":
        """Read SFEN, or a USI `position` command, and play any moves that follow it."""
        variant = playable(variant)
        state, number, played = sfen.read(text, variant)
        return cls(variant, *state, number).play(*played)

    def sfen(self) -> str:
        return sfen.write(self.state, self.move_number, self.variant.files)

    @property
    def state(self) -> moves.State:
        return tuple(self.board), self.hands, self.turn

    @property
    def rules(self) -> Geometry:
        return geometry(self.variant)

    def mirror(self) -> "Position":
        """The same position with left and right exchanged."""
        return replace(self, board=mirrored(self.board, self.variant.files))

    def legal_moves(self) -> tuple[str, ...]:
        """Every legal move, as a USI string."""
        rules = self.rules
        return tuple(moves.usi(rules, move) for move in moves.legal_moves(rules, self.state))

    def play(self, *played: str) -> "Position":
        """The position after these USI moves."""
        if not played:
            return self
        rules, state = self.rules, self.state
        for number, text in enumerate(played, 1):
            if not isinstance(text, str):
                raise TypeError(f'Move {number} must be USI text such as "7g7f", not {shown(text)}.')
            move = next((m for m in moves.legal_moves(rules, state) if moves.usi(rules, m) == text), None)
            if move is None:
                raise ValueError(
                    f"Move {number} of the list, {shown(text)}, {_objection(rules, text, state[2])}."
                )
            state = moves.after(state, move)
        return Position(self.variant, *state, self.move_number + len(played))

    def describe(self, squares: Sequence[int]) -> str:
        """The pieces on these squares in words, such as "the promoted rook on 2b and the pawn on 5e"."""
        *others, last = (
            f"the {'promoted ' * ('+' in self.board[s])}{KINDS[kind_of(self.board[s])].name} "
            f"on {square_name(s, self.variant.files)}"
            for s in squares
        )
        return f"{', '.join(others)} and {last}" if others else last

    def faults(self) -> tuple[Fault, ...]:
        """The rules that this position breaks, each with its squares. None does not prove it reachable."""
        rules, board, files, found = self.rules, self.board, self.variant.files, []

        def report(rule: str, squares: Sequence[int], sentence: str) -> None:
            found.append(Fault(rule, tuple(rules.names[s] for s in squares), sentence))

        present = Counter(piece[-1].upper() for piece in (*board, *self.hands) if piece)
        if missing := Counter(self.variant.pieces) - present:
            names = ", ".join(f"{n} {KINDS[kind].name}{'s' * (n > 1)}" for kind, n in missing.items())
            report("missing", (), f"No piece ever leaves a game, but this position lacks {names}.")
        if dead := [s for s, piece in enumerate(board) if piece and s in rules.dead[piece]]:
            report("dead", dead, f"No piece may stand where it can never move again: {self.describe(dead)}.")
        for side, pawn in PAWN.items():
            for column in range(files):
                if self.variant.nifu_rule and board[column::files].count(pawn) > 1:
                    pawns = [s for s in range(column, len(board), files) if board[s] == pawn]
                    names = " and ".join(rules.names[s] for s in pawns)
                    report(
                        "nifu",
                        pawns,
                        f"{SIDES[side]} has more than one unpromoted pawn on a file (nifu): {names}.",
                    )
        waiting = OTHER[self.turn]
        if checkers := rules.checkers(board, waiting):
            sentence = f"It is {SIDES[self.turn]}'s move, yet {SIDES[waiting]}'s king is attacked by "
            report("check", [board.index(KING[waiting]), *checkers], f"{sentence}{self.describe(checkers)}.")
        return tuple(found)

    def __repr__(self) -> str:
        return f"<Position {self.sfen()}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ..show import position

        return position(self)._repr_mimebundle_()
