"""Polynomials in several variables, packed into one long integer so that GMP does their arithmetic.

Each term has a slot of `width` bits, so wide that no coefficient carries into the next. Adding two such
integers adds the polynomials, and multiplying them multiplies the polynomials.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from operator import le, mul

import gmpy2

Exponents = tuple[int, ...]
Polynomial = Mapping[Exponents, int]

DOUBLINGS = {1: 0, 2: 1, 4: 2}


def changed(exponents: Exponents, axis: int, by: int) -> Exponents:
    return (*exponents[:axis], exponents[axis] + by, *exponents[axis + 1 :])


def most_terms(caps: Sequence[int], squares: int) -> int:
    """An upper bound on the terms of a polynomial for this many squares, whose exponents stop at `caps`."""
    by_kind = math.prod(min(cap, squares) + 1 for cap in caps)
    return min(by_kind, math.comb(squares + len(caps), len(caps)))


def _strides(sizes: Sequence[int]) -> list[int]:
    """For each variable, how many slots further a term lies if it has one more of that variable."""
    return [math.prod(sizes[axis + 1 :]) for axis in range(len(sizes))]


def multiply(a: Polynomial, b: Polynomial, caps: Exponents) -> Polynomial:
    """The product, without the terms whose exponents pass `caps`.

    >>> square = multiply({(0,): 1, (1,): 3}, {(0,): 1, (1,): 3}, caps=(1,))  # (1 + 3x)², without its x²
    >>> {exponents: int(ways) for exponents, ways in square.items()}
    {(0,): 1, (1,): 6}
    """
    sizes = [max(i) + max(j) + 1 for i, j in zip(zip(*a), zip(*b))]
    strides, width = _strides(sizes), (sum(a.values()) * sum(b.values())).bit_length()

    def pack(polynomial: Polynomial) -> gmpy2.mpz:
        slots = [0] * math.prod(sizes)
        for exponents, coefficient in polynomial.items():
            slots[sum(map(mul, exponents, strides))] = coefficient
        return gmpy2.pack(slots, width)

    packed = pack(a)
    slots = gmpy2.unpack(packed * (packed if a is b else pack(b)), width)
    terms = zip(product(*map(range, sizes)), slots)
    return {exponents: ways for exponents, ways in terms if ways and all(map(le, exponents, caps))}


class Packing:
    """A layout for polynomials that stay packed through a long sum. Each exponent stays below its size.

    >>> packing = Packing([3], width=8)
    >>> polynomial = gmpy2.mpz(1)
    >>> for _ in range(3):
    ...     polynomial += packing.times_variable(polynomial, 0, 2)
    >>> [int(ways) for ways in packing.coefficients(polynomial)]  # (1 + 2x)³, without its x³
    [1, 6, 12]
    """

    def __init__(self, sizes: Sequence[int], width: int) -> None:
        self.width, self.terms = width, list(product(*map(range, sizes)))
        self._shifts = [width * stride for stride in _strides(sizes)]
        full = 2**width - 1
        self._masks = [  # the slots of the terms that have room for one more of the variable
            gmpy2.pack([full if term[axis] + 1 < size else 0 for term in self.terms], width)
            for axis, size in enumerate(sizes)
        ]

    def times_variable(self, packed: gmpy2.mpz, axis: int, weight: int = 1) -> gmpy2.mpz:
        if weight in DOUBLINGS:  # A longer shift saves a pass over the integer.
            return (packed & self._masks[axis]) << (self._shifts[axis] + DOUBLINGS[weight])
        return ((packed & self._masks[axis]) << self._shifts[axis]) * weight

    def coefficients(self, packed: gmpy2.mpz) -> list[int]:
        """In the order of `terms`, without the zeros at the end."""
        return list(gmpy2.unpack(packed, self.width))
