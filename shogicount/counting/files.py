"""Pieces that care where they stand: one file's polynomial, and its powers (lesson 08).

A polynomial is a dictionary. Its keys say how many unpromoted pieces of each choosy kind are on the board.
"""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import product
from operator import le, mul

import gmpy2

from ..board.pieces import KINDS, is_dead
from ..board.variant import Variant
from ..progress import progress

Exponents = tuple[int, ...]
Polynomial = Mapping[Exponents, int]

PAWN_BITS = {"P": 1, "p": 2}
MAX_BITS = 2 * 10**9  # in one packed product
MAX_STEPS = 10**8


def changed(exponents: Exponents, axis: int, by: int) -> Exponents:
    return (*exponents[:axis], exponents[axis] + by, *exponents[axis + 1 :])


def multiply(a: Polynomial, b: Polynomial, caps: Exponents) -> Polynomial:
    """The product, without the terms whose exponents pass `caps`, by one multiplication of packed integers."""
    sizes = [max(i) + max(j) + 1 for i, j in zip(zip(*a), zip(*b))]
    strides = [math.prod(sizes[axis + 1 :]) for axis in range(len(sizes))]
    width = (sum(a.values()) * sum(b.values())).bit_length()

    def pack(polynomial: Polynomial) -> gmpy2.mpz:
        slots = [0] * math.prod(sizes)
        for exponents, coefficient in polynomial.items():
            slots[sum(map(mul, exponents, strides))] = coefficient
        return gmpy2.pack(slots, width)

    packed = pack(a)
    slots = gmpy2.unpack(packed * (packed if a is b else pack(b)), width)
    terms = zip(product(*map(range, sizes)), slots)
    return {exponents: ways for exponents, ways in terms if ways and all(map(le, exponents, caps))}


class FileRules:
    """What the rules on dead pieces and nifu allow within one file."""

    def __init__(self, variant: Variant, dead: bool, nifu: bool) -> None:
        self.variant, self.dead, self.nifu = variant, dead, nifu
        self.choosy = tuple(k for k in variant.pieces if (dead and KINDS[k].dead_ranks) or (nifu and k == "P"))
        self.caps = tuple(variant.pieces[kind] for kind in self.choosy)
        self.one: Polynomial = {(0,) * len(self.choosy): 1}
        self._check_size()
        # tables[row][exponents, pawn bits]: the ways to fill the squares above that row
        self.tables = [Counter({(exponents, 0): 1 for exponents in self.one})]
        rows = range(variant.ranks if self.choosy else 0)
        for row in progress(rows, len(rows), "Filling one file"):
            self.tables.append(self._extend(self.tables[-1], row))
        self.polynomial: Counter[Exponents] = Counter()
        for (exponents, _), ways in self.tables[-1].items():
            self.polynomial[exponents] += ways

    def terms(self, squares: int) -> int:
        """An upper bound on the terms of a polynomial for so many squares."""
        by_kind = math.prod(min(cap, squares) + 1 for cap in self.caps)
        return min(by_kind, math.comb(squares + len(self.caps), len(self.caps)))

    def _check_size(self) -> None:
        squares, ranks = self.variant.squares, self.variant.ranks
        pawns = 2 * self.variant.files if self.nifu else squares
        degrees = [min(cap, pawns if kind == "P" else squares) for kind, cap in zip(self.choosy, self.caps)]
        most = min(sum(degrees), squares)
        bits = math.prod(2 * degree + 1 for degree in degrees) * most * (math.log2(squares / max(most, 1)) + 4)
        steps = self.terms(squares) * min(sum(self.caps), squares) // 4 + 20 * ranks * self.terms(ranks)
        if self.choosy and (bits > MAX_BITS or steps > MAX_STEPS):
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

    def _extend(self, table: Counter[tuple[Exponents, int]], row: int) -> Counter[tuple[Exponents, int]]:
        longer, options = table.copy(), self.options(row)
        for (exponents, pawns), ways in table.items():
            for _, axis, bit in options:
                if not pawns & bit and exponents[axis] < self.caps[axis]:
                    longer[changed(exponents, axis, 1), pawns | bit] += ways
        return longer

    def power(self, files: int, caps: Exponents) -> Polynomial:
        """The polynomial for several files, by repeated squaring."""
        result, steps = self.one, f"{files:b}".replace("1", "0+")
        for step in progress(steps, len(steps), "Multiplying files"):
            result = multiply(result, self.polynomial if step == "+" else result, caps)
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
