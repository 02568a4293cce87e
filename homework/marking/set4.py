"""Homework 4's hidden tests. Each expected value comes by another method than the model answer's."""

from itertools import product
from math import comb
from random import Random
from string import ascii_uppercase

import sympy

from .problem import Case, Problem, drawn


def solutions(bounds: tuple[tuple[int, int], ...], total: int) -> int:
    """Inclusion–exclusion over the numbers that are too large."""
    found = 0
    for too_large in product((False, True), repeat=len(bounds)):
        spare = total - sum(high + 1 if over else low for (low, high), over in zip(bounds, too_large))
        if spare >= 0:
            found += (-1) ** sum(too_large) * comb(spare + len(bounds) - 1, len(bounds) - 1)
    return found


def edits(first: str, second: str) -> int:
    """Breadth-first search, in which a state is how many letters of each word are dealt with."""
    layer, seen, made = {(0, 0)}, {(0, 0)}, 0
    while True:
        following = set()
        for i, j in layer:
            while i < len(first) and j < len(second) and first[i] == second[j]:
                i, j = i + 1, j + 1
            if (i, j) == (len(first), len(second)):
                return made
            following |= {(i + 1, j), (i, j + 1), (i + 1, j + 1)}
        layer = {(i, j) for i, j in following - seen if i <= len(first) and j <= len(second)}
        seen, made = seen | layer, made + 1


def exactly_once(word: str, length: int) -> int:
    """Guibas and Odlyzko's formula: for a word of k letters, the series is z**k / (z**k + (1 - 3z) c(z))**2.

    c(z) has a term z**shift wherever the word, moved along by that shift, agrees with itself.
    """
    z = sympy.Symbol("z")
    overlaps = sum(z**shift for shift in range(len(word)) if word.startswith(word[shift:]))
    below = sympy.Poly((z ** len(word) + (1 - 3 * z) * overlaps) ** 2, z).all_coeffs()[::-1]
    terms: list[int] = []
    for index in range(length + 1):
        terms.append((index == len(word)) - sum(int(b) * term for b, term in zip(below[1:], reversed(terms))))
    return terms[length]


def some_bounds(random: Random, pairs: int, size: int) -> Case:
    """Half of the totals lie where some number has just reached its bound, or just passed it."""
    lows = [random.randint(0, size) for _ in range(random.randint(pairs // 2, pairs))]
    bounds = tuple((low, low + random.randint(0, size)) for low in lows)
    on_a_boundary = sum(random.choice([low, low, high, high + 1]) for low, high in bounds)
    return bounds, random.choice([on_a_boundary, random.randint(sum(lows), sum(high for _, high in bounds))])


def some_words(random: Random, shortest: int, longest: int) -> Case:
    letters = random.sample(ascii_uppercase, random.randint(2, 5))
    return tuple("".join(random.choices(letters, k=random.randint(shortest, longest))) for _ in range(2))


def some_word(random: Random, longest: int, length: int) -> Case:
    letters = random.sample("ABC", random.randint(2, 3))
    return "".join(random.choices(letters, k=random.randint(2, longest))), random.randint(length // 2, length)


TRILLION = 10**12

# Each list has the sheet's examples or the ends of its ranges, then other special cases, and then random ones.
PROBLEMS = {
    "solutions": Problem(
        solutions,
        small=[
            *[(((2, 6),) * 3, 14), (((0, 0),), 0), (((0, 0),), 1), (((0, 1),) * 10, 5), (((2, 5),), 4)],
            *[(((3, 4), (3, 4)), total) for total in range(5, 10)],
            *[(((0, 2), (1, 1), (0, 3)), 7), (((1, 6),) * 4, 15)],
            *drawn(20, some_bounds, 4, 4),
        ],
        large=[
            *[
                (((0, TRILLION),) * 10, TRILLION),
                (((0, TRILLION),) * 10, 0),
                (((TRILLION, TRILLION),), TRILLION),
            ],
            (tuple((k, 10**10 * k + 7) for k in range(1, 11)), 3 * 10**11),
            *drawn(14, some_bounds, 8, 5 * 10**10),
        ],
    ),
    "edits": Problem(
        edits,
        small=[
            *[("KING", "KNIGHT"), ("A", "A"), ("A", "Z"), ("AB", "BA"), ("A", "BANK"), ("BANK", "K")],
            *[("LANCE", "ACE"), ("ROOK", "CROW")],
            *drawn(20, some_words, 1, 4),
        ],
        large=[
            *[("AB" * 100, "BA" * 100), ("A", "B" * 200), ("KING" * 50, "G"), ("A" * 200, "Z" * 200)],
            ("THEQUICKBROWNFOX" * 12, "JUMPSOVERTHELAZYDOG" * 10),
            *drawn(12, some_words, 20, 90),
        ],
    ),
    "exactly_once": Problem(
        exactly_once,
        small=[
            *[
                ("AA", 3),
                ("A", 1),
                ("ABCABCAB", 1),
                ("ABCABCAB", 8),
                ("A", 3),
                ("ABC", 2),
                ("AA", 5),
                ("ABA", 7),
            ],
            *drawn(15, some_word, 4, 7),
        ],
        large=[("C", 200), ("ABAABABA", 200), ("B" * 8, 100), ("ABAAB", 200), *drawn(10, some_word, 6, 60)],
    ),
}
