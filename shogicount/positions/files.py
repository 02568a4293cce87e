"""Pieces that care where they stand: one file's polynomial, and its powers (lesson 08).

A polynomial is a dictionary. Its keys say how many unpromoted pieces of each choosy kind are on the board.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from ..progress import progress
from .packed import Exponents, Polynomial, changed, most_terms, multiply
from .pieces import KINDS, is_dead
from .variant import Variant

PAWN_BITS = {"P": 1, "p": 2}
MOST_PRODUCT_BITS = 2 * 10**9  # in one product of packed polynomials
MOST_TERM_PIECES = 5 * 10**8  # the terms of the last polynomial, times the pieces in the fullest

# (exponents, whose pawns the file has, as PAWN_BITS) -> the ways to fill some rows of one file
Rows = Counter[tuple[Exponents, int]]


def without_pawn_bits(rows: Rows) -> Counter[Exponents]:
    polynomial: Counter[Exponents] = Counter()
    for (exponents, _), ways in rows.items():
        polynomial[exponents] += ways
    return polynomial


def ways_in_hand(pieces: Sequence[int], on_board: Sequence[int]) -> int:
    """The ways to share between the two hands whatever is not on the board, for several kinds.

    >>> ways_in_hand(pieces=(4, 18), on_board=(4, 16))  # no lances, and two pawns
    3
    """
    return math.prod([m - i + 1 for m, i in zip(pieces, on_board)])


class FileRules:
    """What the rules on dead pieces and nifu allow within one file.

    `choosy` names the kinds that the rules affect, and `caps` says how many there are of each. `other_kinds`
    has a pair (pieces, looks) for each of the remaining kinds, apart from the kings.

    In a file of three squares, one unpromoted pawn has two squares for each owner. Two pawns must have
    different owners, and then have 2 * 2 - 1 placings, so the polynomial is 1 + 4p + 3p².

    >>> rules = FileRules(Variant(files=2, ranks=3, pieces={"P": 2}), dead=True, nifu=True)
    >>> dict(rules.polynomial)
    {(0,): 1, (1,): 4, (2,): 3}
    >>> int(rules.power(files=2, caps=(2,))[2,])  # two pawns on two files: 3 + 4 * 4 + 3
    22
    """

    def __init__(self, variant: Variant, dead: bool, nifu: bool) -> None:
        self.variant, self.dead, self.nifu = variant, dead, nifu
        self.choosy = tuple(k for k in variant.pieces if (dead and KINDS[k].dead_ranks) or (nifu and k == "P"))
        self.caps = tuple(variant.pieces[kind] for kind in self.choosy)
        self.other_kinds = [
            (m, variant.looks(k)) for k, m in variant.capturable.items() if k not in self.choosy
        ]
        self.one: Polynomial = {(0,) * len(self.choosy): 1}
        self.no_rows: Rows = Counter({(exponents, 0): 1 for exponents in self.one})
        self._check_memory()

    @cached_property
    def polynomial(self) -> Polynomial:
        """The ways to fill one file. Only the first two rows and the last two differ from those between."""
        rows, ranks = self.no_rows, self.variant.ranks
        edges = sorted(edge for edge in {0, 1, 2, ranks - 2, ranks - 1, ranks} if 0 <= edge <= ranks)
        for row, end in pairwise(edges):
            rows = self.extend(rows, row, end - row)
        return without_pawn_bits(rows)

    def _check_memory(self) -> None:
        squares, room = self.variant.squares, {"P": 2 * self.variant.files} if self.nifu else {}
        degrees = [min(cap, room.get(kind, squares)) for kind, cap in zip(self.choosy, self.caps)]
        on_board = min(sum(degrees), squares)
        bits_a_piece = math.log2(squares / max(on_board, 1)) + 4  # its square; then its kind and owner
        product_bits = math.prod(2 * degree + 1 for degree in degrees) * on_board * bits_a_piece
        term_pieces = most_terms(self.caps, squares) * min(sum(self.caps), squares)
        if product_bits > MOST_PRODUCT_BITS or term_pieces > MOST_TERM_PIECES:
            raise ValueError(
                f"variant is too large for the rules on dead pieces and nifu: {self.variant}; "
                "use fewer pawns, lances and knights, or a smaller board."
            )

    def options(self, row: int) -> list[tuple[str, int, int]]:
        """The choosy pieces that may stand on this row: each with its axis, and the pawn bit that it takes."""
        return [
            (piece, axis, PAWN_BITS.get(piece, 0) if self.nifu else 0)
            for axis, kind in enumerate(self.choosy)
            for piece in (kind, kind.lower())
            if not (self.dead and is_dead(piece, row, self.variant.ranks))
        ]

    def extend(self, rows: Rows, row: int, count: int = 1) -> Rows:
        """Add `count` rows like this one: choose those that hold a piece, and then fill them in turn."""
        longer, filled, options = rows.copy(), rows, self.options(row)
        most = min(count, sum(self.caps))
        for pieces in progress(range(1, most + 1), most, "Filling one file"):
            filled, choices = self._one_more(filled, options), math.comb(count, pieces)
            for state, ways in filled.items():
                longer[state] += choices * ways
        return longer

    def _one_more(self, rows: Rows, options: list[tuple[str, int, int]]) -> Rows:
        fuller: Rows = Counter()
        for (exponents, pawns), ways in rows.items():
            for _, axis, bit in options:
                if not pawns & bit and exponents[axis] < self.caps[axis]:
                    fuller[changed(exponents, axis, 1), pawns | bit] += ways
        return fuller

    def power(self, files: int, caps: Exponents) -> Polynomial:
        """The polynomial for several files, by repeated squaring, without the terms that pass `caps`."""
        result, bits = self.one, f"{files:b}"
        for bit in progress(bits, len(bits), "Multiplying files"):
            result = multiply(result, result, caps)  # twice as many files
            if bit == "1":
                result = multiply(result, self.polynomial, caps)  # and one more
        return result

    def with_promoted(self, files: int, caps: Exponents) -> Polynomial:
        """Like `power`, but the exponents also count promoted pieces, which take any of the squares left."""
        result, squares = self.power(files, caps), files * self.variant.ranks
        for axis, kind in enumerate(self.choosy):
            if kind in self.variant.promoting:
                before, result = result, Counter()
                for exponents, ways in progress(before.items(), len(before), "Adding promoted pieces"):
                    free = squares - sum(exponents)
                    for i in range(min(caps[axis] - exponents[axis], free) + 1):
                        result[changed(exponents, axis, i)] += ways
                        ways = ways * (2 * (free - i)) // (i + 1)  # One more: a square and an owner, unordered.
        return result
