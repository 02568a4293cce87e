"""Homework 3's hidden tests. Each expected value comes by another method than the model answer's."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from random import Random
from string import ascii_uppercase

from .problem import Case, Problem, drawn


def wait_for(pattern: str, heads: Fraction) -> Fraction:
    """Each start of the pattern that is also an end adds 1 over its chance."""
    starts = [pattern[:size] for size in range(1, len(pattern) + 1)]
    chances = [heads ** s.count("H") * (1 - heads) ** s.count("T") for s in starts if pattern.endswith(s)]
    return sum((1 / chance for chance in chances), Fraction(0))


def no_empty_line(rows: int, columns: int, counters: int) -> int:
    ways = Counter({(0, 0): 1})  # by the columns in use and the counters placed
    for _ in range(rows):
        before, ways = ways, Counter[tuple[int, int]]()
        for (used, placed), count in before.items():
            for old, new in product(range(used + 1), range(columns - used + 1)):
                if 0 < old + new <= counters - placed:
                    ways[used + new, placed + old + new] += count * comb(used, old) * comb(columns - used, new)
    return ways[columns, counters]


def cards(side: int, holes: int) -> int:
    def unchanged(fixed: int, length: int) -> int:
        """So many places stay, and the others go round in cycles of that length."""
        cycles = (side * side - fixed) // length
        return sum(comb(cycles, k) * comb(fixed, holes - length * k) for k in range(holes // length + 1))

    odd = side % 2
    turns = comb(side * side, holes) + 2 * unchanged(odd, 4) + unchanged(odd, 2)
    return (turns + 2 * unchanged(side, 2) + 2 * unchanged(odd * side, 2)) // 8


def floors(rows: int, columns: int) -> int:
    length = 3

    @cache
    def finish(left: tuple[int, ...]) -> int:
        """`left` has the uncovered length of each column. Cover the longest next."""
        most = max(left)
        i = left.index(most)
        if most == 0:
            return 1
        ways = 0
        if most >= length:
            ways += finish((*left[:i], most - length, *left[i + 1 :]))
        if left[i : i + length] == (most,) * length:
            ways += finish((*left[:i], *[most - 1] * length, *left[i + length :]))
        return ways

    return finish((rows,) * columns)


def number_of(word: str) -> int:
    """From the right: each letter passes the orders that start with a smaller one."""
    number, orders = 0, 1
    for start in reversed(range(len(word))):
        tail = word[start:]
        orders = orders * len(tail) // tail.count(tail[0])
        number += orders * sum(letter < tail[0] for letter in tail) // len(tail)
    return number


ANAGRAMS: dict[Case, str] = {}  # each case, and the word that it was made from


def asking_for(word: str) -> Case:
    """The case whose answer is this word. Its letters are given in a shuffled order."""
    case = "".join(Random(word).sample(word, len(word))), number_of(word)
    ANAGRAMS[case] = word
    return case


def some_pattern(random: Random, shortest: int, longest: int) -> Case:
    """Its start comes back at its end, which is what makes the problem hard."""
    length, start = random.randint(shortest, longest), "".join(random.choices("HT", k=random.randint(2, 6)))
    return (start * length)[:length], Fraction(random.randint(1, 10), 11)


def some_board(random: Random, side: int) -> Case:
    rows, columns = random.randint(side // 2, side), random.randint(side // 2, side)
    return rows, columns, random.randint(max(rows, columns), rows * columns)


def some_card(random: Random, least: int, most: int) -> Case:
    side = random.randint(least, most)
    return side, random.randint(0, side * side)


def some_floor(random: Random, rows: int, columns: int) -> Case:
    return 3 * random.randint(1, rows // 3), random.randint(2, columns)


def some_word(random: Random, shortest: int, longest: int) -> Case:
    letters = random.sample(ascii_uppercase, random.randint(2, min(longest, 26)))
    return asking_for("".join(random.choices(letters, k=random.randint(shortest, longest))))


ANAGRAMS["NOON", 3] = "ONNO"
PANGRAM = "THEQUICKBROWNFOXJUMPSOVERTHELAZYDOGTWICE"

# Each list has the sheet's examples or the ends of its ranges, then other special cases, and then random ones.
PROBLEMS = {
    "wait_for": Problem(
        wait_for,
        small=[
            *[("HT", Fraction(1, 2)), ("H", Fraction(99, 100)), ("T", Fraction(1, 3)), ("H", Fraction(1, 100))],
            *[("HTH", Fraction(1, 2)), ("HHT", Fraction(2, 5)), ("TTT", Fraction(1, 4))],
            *drawn(12, some_pattern, 2, 4),
        ],
        large=[
            *[("H" * 15, Fraction(1, 1000)), ("T" * 14 + "H", Fraction(999, 1000))],
            ("HTHHTHTHHTHHTHT", Fraction(1, 7)),
            *drawn(10, some_pattern, 6, 12),
        ],
    ),
    "no_empty_line": Problem(
        no_empty_line,
        small=[
            *[(2, 2, 3), (1, 1, 1), (1, 12, 12), (12, 1, 11), (3, 3, 1), (3, 3, 9)],
            *[(3, 3, 2), (3, 3, 3), (2, 4, 5), (1, 5, 5), (4, 3, 6)],
            *drawn(12, some_board, 3),
        ],
        large=[(12, 12, 144), (12, 12, 1), (12, 12, 12), (12, 11, 30), (11, 12, 70), *drawn(10, some_board, 9)],
    ),
    "cards": Problem(
        cards,
        small=[(3, 1), (1, 0), (1, 1), (2, 2), (3, 4), (3, 9), (4, 0), (4, 6), *drawn(12, some_card, 2, 3)],
        large=[(15, 0), (15, 225), (15, 101), (14, 60), (13, 84), (6, 17), *drawn(10, some_card, 5, 10)],
    ),
    "floors": Problem(
        floors,
        small=[
            (4, 3),
            (1, 1),
            (1, 3),
            (3, 1),
            (1, 7),
            (3, 3),
            (4, 4),
            (2, 6),
            (3, 6),
            *drawn(6, some_floor, 6, 3),
        ],
        large=[(60, 7), (60, 1), (59, 6), (58, 5), (6, 6), (9, 7), (7, 6), *drawn(10, some_floor, 60, 5)],
    ),
    "anagram": Problem(
        lambda *case: ANAGRAMS[case],
        small=[
            ("NOON", 3),
            *map(asking_for, ["A", "ZZZ", "ABC", "CBA", "NNOO", "OONN", "LEVEL"]),
            *drawn(20, some_word, 3, 6),
        ],
        large=[
            *map(
                asking_for,
                ["".join(sorted(PANGRAM)), "".join(sorted(PANGRAM, reverse=True)), PANGRAM, "Z" * 40],
            ),
            *drawn(12, some_word, 15, 40),
        ],
    ),
}
