"""The exact binomial confidence interval of Clopper and Pearson."""

from math import exp, lgamma, log, log1p


def _at_least(hits: int, trials: int, chance: float) -> float:
    """The chance of this many hits or more, for a chance below hits / trials, where the terms only fall."""
    ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
    total = term = exp(ways + hits * log(chance) + (trials - hits) * log1p(-chance))
    while term > total * 1e-16:
        term *= (trials - hits) / (hits + 1) * chance / (1 - chance)
        total, hits = total + term, hits + 1
    return total


def lowest_share(hits: int, trials: int, confidence: float) -> float:
    """The interval's lower end: the share at which this many hits would be a surprise. The upper end is
    1 minus this for the misses.

    >>> round(lowest_share(5, 10, 0.95), 4)
    0.1871
    """
    low, high = 0.0, hits / trials
    while high - low > 1e-13 * high:
        middle = (low + high) / 2
        low, high = (middle, high) if _at_least(hits, trials, middle) < (1 - confidence) / 2 else (low, middle)
    return low
