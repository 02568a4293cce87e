"""SFEN, the one-line text form of a position: ranks from the top, side to move, hands, move number."""

import re
from itertools import groupby

from ...inputs import shown
from ...positions.variant import Variant
from . import pasted
from .geometry import rank_name
from .moves import MOVE, State

HAND_ORDER = "RBGSNLPrbgsnlp"
EMPTY_HANDS = set("-‐‑‒–—―−ー")  # SFEN's hyphen, and what an editor or a Japanese keyboard makes of it
MOST_SURPLUS = 10**6  # pieces in hand beyond the set's own, past which they are not even spelt out


def read(text: str, variant: Variant) -> tuple[State, int, list[str]]:
    """The state, the move number, and the moves that follow. Position checks the pieces themselves."""
    if not isinstance(text, str):
        raise TypeError(f'The position must be SFEN text such as "startpos", not {shown(text)}.')
    words, ply = pasted.read(text, variant)
    end = words.index("moves") if "moves" in words else len(words)
    fields, moves = words[:end], words[end + 1 :]
    # Look only past the hands, since hands such as 2s2p have the form of a move.
    after_position = fields[1:] if fields[:1] == ["startpos"] else fields[3:]
    if (early := next(filter(MOVE.fullmatch, after_position), None)) and not MOVE.fullmatch(fields[0]):
        raise ValueError(f"The word 'moves' is missing; put it before the first move, {early}.")
    if fields == ["startpos"]:
        if variant.start is None:
            raise ValueError(
                f"'startpos' will not do, as {variant} has no start position; give the SFEN in full."
            )
        fields = variant.start.split()
    if words and (not fields or MOVE.fullmatch(fields[0])):
        raise ValueError(
            "There are moves but no position; put 'startpos' or an SFEN, and the word 'moves', before them."
        )
    if not 3 <= len(fields) <= 4 or (variant.ranks > 1 and "/" not in fields[0]):
        given = shown(text) if text.strip() else "empty"
        raise ValueError(
            "The position must be 'startpos', or a board, a side to move and the hands, with spaces between "
            f"them, not {given}; {pasted.ADVICE}, since KIF, BOD and CSA are not read."
        )
    board, side, hands, number = [*fields, "1"][:4]
    if side not in ("b", "w"):
        raise ValueError(f"The side to move must be b or w, not {shown(side)}.")
    if not re.fullmatch("[0-9]{1,9}", number):
        raise ValueError(f"The move number must be a whole number such as 1, not {shown(number)}.")
    if ply is not None:
        # A ply counts the moves since the game began, and is odd with White to move, even in a handicap game.
        before = int(number) - 1
        before += (before + (side == "w")) % 2
        moves = moves[: max(ply - before, 0)]
    return (_read_board(board, variant), _read_hands(hands, variant), side), int(number), moves


def _read_board(text: str, variant: Variant) -> tuple[str, ...]:
    ranks = text.split("/")
    if len(ranks) != variant.ranks:
        raise ValueError(f"The board must have {variant.ranks} ranks with / between them, not {len(ranks)}.")
    board: list[str] = []
    for row, rank in enumerate(ranks):
        items = re.findall(r"([1-9][0-9]{0,5})|(\+?.)", rank)
        length = sum(int(gap or 1) for gap, _ in items)
        if length != variant.files:
            raise ValueError(
                f"Rank {rank_name(row)}, {shown(rank)}, must have {variant.files} squares, not {length}."
            )
        for gap, piece in items:
            board += [piece] * int(gap or 1)
    return tuple(board)


def _read_hands(text: str, variant: Variant) -> str:
    hands = ""
    for count, piece in re.findall(r"([1-9][0-9]{0,5})?(\+?.)", "" if text in EMPTY_HANDS else text):
        if piece.startswith("+"):
            raise ValueError(f"The hands hold {shown(piece)}, but a piece in hand is never promoted.")
        if len(hands) + int(count or 1) > MOST_SURPLUS + sum(variant.pieces.values()):
            raise ValueError(f"The hands, {shown(text)}, hold far more pieces than {variant} has.")
        hands += piece * int(count or 1)
    return hands


def write(state: State, number: int, files: int) -> str:
    board, hands, side = state
    ranks = (
        "".join("".join(run) if piece else str(len([*run])) for piece, run in groupby(row))
        for row in (board[start : start + files] for start in range(0, len(board), files))
    )
    held = "".join(f"{n if n > 1 else ''}{piece}" for piece in HAND_ORDER if (n := hands.count(piece)))
    return f"{'/'.join(ranks)} {side} {held or '-'} {number}"
