"""The plain methods that the package is measured against."""

from collections import Counter
from itertools import product
from math import factorial, perm

from shogicount import Mawari, Variant


def over_total_distance(game: Mawari, n: int) -> int:
    distances, ways = game.distances(), Counter({0: 1})
    for _ in range(n):
        before, ways = ways, Counter()
        for total, count in before.items():
            for distance in distances:
                ways[total + distance] += count
    return sum(count for total, count in ways.items() if total % game.period == 0)


def over_splits(variant: Variant) -> int:
    kinds, total = [(count, variant.looks(kind)) for kind, count in variant.capturable.items()], 0
    for split in product(*(range(count + 1) for count, _ in kinds)):
        ways = perm(variant.squares, variant.kings + sum(split))
        for (count, looks), i in zip(kinds, split):
            ways = ways * (count - i + 1) * looks**i // factorial(i)
        total += ways
    return total
