"""Polynomials whose exponents wrap round: a list of m coefficients, with x**m equal to 1."""

from collections.abc import Iterable, Sequence

import gmpy2

from ..progress import progress


def fold(terms: Iterable[tuple[int, int]], period: int) -> list[int]:
    """Add up (exponent, coefficient) pairs by the residue of the exponent."""
    folded = [0] * period
    for exponent, coefficient in terms:
        folded[exponent % period] += coefficient
    return folded


def product(a: Sequence[int], b: Sequence[int], mod: int | None = None) -> list[int]:
    """Multiply two polynomials with non-negative coefficients.

    Each is packed into one integer, with slots so wide that nothing carries. One multiplication of integers
    then does the whole job, and adding the upper half to the lower wraps the exponents.
    """
    width = max(sum(a), 1).bit_length() + max(sum(b), 1).bit_length()
    packed = gmpy2.pack(list(a), width)
    upper, lower = gmpy2.f_divmod_2exp(
        packed * (packed if a is b else gmpy2.pack(list(b), width)), width * len(a)
    )
    slots: list[int] = gmpy2.unpack(upper + lower, width)
    slots += [0] * (len(a) - len(slots))
    return slots if mod is None else [slot % mod for slot in slots]


def power(base: Sequence[int], n: int, mod: int | None = None) -> list[int]:
    """`base` to the power n, by repeated squaring."""
    result = fold([(0, 1)], len(base))
    bits = f"{n:b}"
    for bit in progress(bits, len(bits), "Squaring"):
        result = product(result, result, mod)
        if bit == "1":
            result = product(result, base, mod)
    return result


def constant_term(base: Sequence[int], n: int, mod: int | None = None) -> int:
    """Coefficient 0 of `base` to the power n. The last and largest squaring works out no other."""
    first = power(base, n // 2, mod)
    second = product(first, base, mod) if n % 2 else first
    total = sum(first[r] * second[-r] for r in progress(range(len(base)), len(base), "Joining the halves"))
    return int(total if mod is None else total % mod)
