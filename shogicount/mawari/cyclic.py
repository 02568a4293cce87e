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


def _short(row: list[int], mod: int | None) -> list[int]:
    """The row with its smallest coefficient taken from all, unless a modulus keeps it short already.

    A level row times any row is level, so what is dropped here changes all later coefficients alike. Walks soon
    spread almost evenly, and then what is left has far fewer digits.
    """
    if mod is not None:
        return row
    smallest = min(row)
    return [coefficient - smallest for coefficient in row]


def _short_power(base: Sequence[int], n: int, mod: int | None) -> list[int]:
    """`base` to the power n, by repeated squaring; with no modulus, less some level row."""
    result = fold([(0, 1)], len(base))
    bits = f"{n:b}"
    for bit in progress(bits, len(bits), "Squaring"):
        result = _short(product(result, result, mod), mod)
        if bit == "1":
            result = _short(product(result, base, mod), mod)
    return result


def _level(base: Sequence[int], n: int, kept: int) -> int:
    """What each coefficient of the n-th power has lost, if they add up to `kept`: their true sum is known."""
    total = sum(base)
    everything = gmpy2.mpz(total) ** n if total > 1 else 1
    return gmpy2.divexact(everything - kept, len(base))  # type: ignore[no-any-return]


def power(base: Sequence[int], n: int) -> list[int]:
    """`base` to the power n."""
    row = _short_power(base, n, None)
    level = _level(base, n, sum(row))
    return [coefficient + level for coefficient in row]


def constant_term(base: Sequence[int], n: int, mod: int | None = None) -> int:
    """Coefficient 0 of `base` to the power n. The last and largest squaring works out no other."""
    first = _short_power(base, n // 2, mod)
    second = _short(product(first, base, mod), mod) if n % 2 else first
    term = sum(first[r] * second[-r] for r in progress(range(len(base)), len(base), "Joining the halves"))
    if mod is not None:
        return int(term % mod)
    return int(term + _level(base, n, sum(first) * sum(second)))
