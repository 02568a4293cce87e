"""The reachable positions of a tiny game, by playing forward: no move is ever taken back."""

import oracles

from shogicount.board import moves
from shogicount.board.geometry import geometry


def reachable_states(variant):
    rules = geometry(variant)
    bare = [
        (board, hands, side)
        for board, hands in oracles.positions(variant.files, variant.ranks, dict(variant.pieces))
        if sum(map(bool, board)) == 2 and not oracles.white_in_check(board, variant.files)
        for side in "bw"
    ]
    seen = set(bare)
    while bare:
        state = bare.pop()
        new = {moves.after(state, move) for move in moves.legal_moves(rules, state)} - seen
        seen |= new
        bare += new
    return seen
