"""Lesson 02's cyclic convolution and repeated squaring, made fast by two tricks.

A row holds the number of walks that end on each residue. The examples use lesson 02's toy, whose distances
are 0, 1 and 3, with a corner every 4 steps. Its row for one throw is [1, 1, 0, 1].

The first trick, in `product`, lets one multiplication of integers do a whole convolution. The second, in
`power`, keeps the numbers short. Counts are gmpy2's fast integers, and `int` turns one into Python's own kind.
"""

from collections.abc import Iterable, Sequence

import gmpy2

from ..progress import progress  # It only adds a progress bar to a slow loop.


def fold(totals: Iterable[tuple[int, int]], period: int) -> list[int]:
    """The row for some pairs (total, ways): the ways, added up by the residue of the total.

    >>> fold([(0, 1), (1, 1), (3, 1)], period=4)
    [1, 1, 0, 1]
    >>> fold([(1, 10), (5, 20)], period=4)
    [0, 30, 0, 0]
    """
    row = [0] * period
    for total, ways in totals:
        row[total % period] += ways
    return row


def product(a: Sequence[int], b: Sequence[int]) -> list[int]:
    """The row for a walk from `a` followed by a walk from `b`. It is equivalent to lesson 02's `combine_rows`:

    >>> def schoolbook(a, b):
    ...     row = [0] * len(a)
    ...     for i in range(len(a)):
    ...         for j in range(len(b)):
    ...             row[(i + j) % len(a)] += a[i] * b[j]
    ...     return row
    >>> toy = [1, 1, 0, 1]
    >>> schoolbook(toy, toy), [int(ways) for ways in product(toy, toy)]
    ([3, 2, 2, 2], [3, 2, 2, 2])

    The trick is that long multiplication is already a convolution of digits, as long as nothing carries. Write
    the toy's row as the digits of a number, with residue 0 on the right. That gives 1011, whose square is
    1022121. Its digits count the walks of two throws with the totals 6, 5, ..., 0. To wrap the totals round,
    cut the number after four digits from the right, and add the two parts:

    >>> upper, lower = divmod(1011 * 1011, 10**4)
    >>> upper, lower, upper + lower  # From the right, the digits of the sum are the row [3, 2, 2, 2].
    (102, 2121, 2223)

    The code does the same, but with 2**width in place of 10, so that one "digit" can hold any of the counts.
    """
    # Every number x is below 2**x.bit_length(), and no count is above sum(a) * sum(b).
    width = max(sum(a), 1).bit_length() + max(sum(b), 1).bit_length()
    first = gmpy2.pack(list(a), width)  # the number that has these digits, with a[0] on the right
    second = first if b is a else gmpy2.pack(list(b), width)  # A square is quicker than other products.
    upper, lower = gmpy2.f_divmod_2exp(first * second, width * len(a))  # divmod by a power of 2
    digits: list[int] = gmpy2.unpack(upper + lower, width)
    return digits + [0] * (len(a) - len(digits))  # A number has no leading zeros, so put them back.


def power(row: Sequence[int], n: int) -> list[int]:
    """The row for n throws, from the row for one. It equals the product of n copies of that row.

    >>> [int(ways) for ways in power([1, 1, 0, 1], 4)]
    [21, 20, 20, 20]

    The trick is that the counts usually become nearly equal, so we keep only the amounts by which they differ.
    After two throws, the toy's row [3, 2, 2, 2] is [2, 2, 2, 2] + [1, 0, 0, 0]. The product of [2, 2, 2, 2]
    and any row b has 2 * sum(b) in every place, because each entry of b reaches each residue exactly once. If
    we drop [2, 2, 2, 2], every later count is therefore too small by the same amount. Squaring the rest gives
    [1, 0, 0, 0], which adds up to 1. But four throws make 3**4 = 81 walks, so 80 are missing, and we give 20
    back to each residue. The answer is exact for any row.
    """
    kept = _shortened_power(row, n, mod=None)
    missing = _missing_from_each(row, n, sum(kept))
    return [ways + missing for ways in kept]


def corner_count(row: Sequence[int], n: int, mod: int | None = None) -> int:
    """The count for residue 0 alone, `power(row, n)[0]`, or its remainder on division by `mod`.

    >>> corner_count([1, 1, 0, 1], 4), corner_count([1, 1, 0, 1], 4, mod=10)
    (21, 1)

    We can save most of the last product, because we need only one of its counts. A walk ends on a corner if
    its first half has some residue r, and its second half has the residue -r, which Python's index -r finds.
    """
    first = _shortened_power(row, n // 2, mod)
    second = _shortened(product(first, row), mod) if n % 2 else first
    ways = sum(first[r] * second[-r] for r in progress(range(len(row)), len(row), "Joining the halves"))
    if mod is not None:
        return int(ways % mod)
    return int(ways + _missing_from_each(row, n, kept=sum(first) * sum(second)))  # all pairs of kept halves


def _shortened_power(row: Sequence[int], n: int, mod: int | None) -> list[int]:
    """Repeated squaring, with each result shortened.

    Lesson 02's recursion halves n, as in 13, 6, 3, 1. We take the same steps upward from 0: double the
    throws, and add one where halving left a remainder. In that order, the remainders are 13 in binary, 1101.
    """
    result = fold([(0, 1)], len(row))  # the empty walk
    bits = f"{n:b}"
    for bit in progress(bits, len(bits), "Squaring"):
        result = _shortened(product(result, result), mod)
        if bit == "1":
            result = _shortened(product(result, row), mod)
    return result


def _shortened(row: list[int], mod: int | None) -> list[int]:
    """The remainders, if there is a modulus. Otherwise, each count minus the smallest, as `power` explains."""
    if mod is not None:
        return [ways % mod for ways in row]
    smallest = min(row)
    return [ways - smallest for ways in row]


def _missing_from_each(row: Sequence[int], n: int, kept: int) -> int:
    """What shortening has taken from each count for n throws, if `kept` walks are left in all."""
    distances = gmpy2.mpz(sum(row))  # as one of gmpy2's integers
    all_walks = distances**n if distances > 1 else sum(row) ** n  # gmpy2 refuses a huge n, even for 1**n.
    return (all_walks - kept) // len(row)  # type: ignore[no-any-return]
