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


def changed(exponents: Exponents, axis: int, by: int) -> Exponents:
    return (*exponents[:axis], exponents[axis] + by, *exponents[axis + 1 :])


def most_terms(caps: Sequence[int], squares: int) -> int:
    """An upper bound on the terms of a polynomial for this many squares, whose exponents stop at `caps`."""
    by_kind = math.prod(min(cap, squares) + 1 for cap in caps)
    return min(by_kind, math.comb(squares + len(caps), len(caps)))


def strides_of(sizes: Sequence[int]) -> list[int]:
    """For each variable, how many slots further a term lies if it has one more of that variable."""
    return [math.prod(sizes[axis + 1 :]) for axis in range(len(sizes))]


def multiply(a: Polynomial, b: Polynomial, caps: Exponents) -> Polynomial:
    """The product, without the terms whose exponents pass `caps`.

    >>> square = multiply({(0,): 1, (1,): 3}, {(0,): 1, (1,): 3}, caps=(1,))  # (1 + 3x)², without its x²
    >>> {exponents: int(ways) for exponents, ways in square.items()}
    {(0,): 1, (1,): 6}
    """
    sizes = [max(i) + max(j) + 1 for i, j in zip(zip(*a), zip(*b))]
    strides, width = strides_of(sizes), (sum(a.values()) * sum(b.values())).bit_length()

    def pack(polynomial: Polynomial) -> gmpy2.mpz:
        slots = [0] * math.prod(sizes)
        for exponents, coefficient in polynomial.items():
            slots[sum(map(mul, exponents, strides))] = coefficient
        return gmpy2.pack(slots, width)

    packed = pack(a)
    slots = gmpy2.unpack(packed * (packed if a is b else pack(b)), width)
    terms = zip(product(*map(range, sizes)), slots)
    return {exponents: ways for exponents, ways in terms if ways and all(map(le, exponents, caps))}
