"""The sheets invite students to copy from the lessons, so a lesson's brute force must earn the small inputs."""

import os

import pytest
from lesson_tools import code_cells, read
from marking.sets import PROBLEMS
from sheet_tools import points

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="Marking needs a system that can fork.")

CARDS = """
def first(ring):
    card = numpy.reshape(ring, (isqrt(len(ring)), -1))
    return min(numpy.rot90(side, turns).tobytes() for side in (card, card.T) for turns in range(4))
def cards(side, holes): return necklaces_by_listing(side * side, 2).count(holes)"""
FLOORS = """
def planks(i, rows, columns):
    fits = (1, i % columns + 2 < columns), (columns, i // columns + 2 < rows)
    return [{i, i + step, i + 2 * step} for step, does in fits if does]
def floors(rows, columns): return tilings_by_listing(rows, columns)"""

# For each function: the brute force that fits it, what a student changes in that, and how they call it.
FROM_THE_LESSONS = {
    "weighable": (
        "01 sums_by_listing",
        {"sum(outcome)": "int(numpy.dot(outcome, weights))", "(values, count)": "(values, count, weights)"},
        "def weighable(weights): return len(sums_by_listing((-1, 0, 1), len(weights), weights)) // 2",
    ),
    "varied_walks": (
        "02 count_by_listing",
        {"period == 0": "period == 0 and all(a != b for a, b in pairwise(walk))"},
        "def varied_walks(*case): return count_by_listing(*case)",
    ),
    "lucky_tickets": (
        "02 count_by_listing",
        {"sum(walk) % period == 0": "sum(walk[:period]) == sum(walk[period:])"},
        "def lucky_tickets(half): return count_by_listing(range(10), half, 2 * half)",
    ),
    "climbs": (
        "03a by_listing",
        {},
        "def climbs(strides, n, modulus): return by_listing(strides, n) % modulus",
    ),
    "roomings": (
        "13 partitions_by_listing",
        {
            "(things, blocks)": "(things, blocks, beds)",
            "frozenset() not in bags": "all(2 <= bag_of.count(i) <= most for i, most in enumerate(beds))",
            "frozenset(bags)": "bag_of",
        },
        "def roomings(guests, beds): return partitions_by_listing(guests, len(beds), beds)",
    ),
    "even_vowels": (
        "02 count_by_listing",
        {"sum(walk) % period == 0": "all(walk.count(vowel) % 2 == 0 for vowel in range(period))"},
        "def even_vowels(vowels, others, n): return count_by_listing(range(vowels + others), vowels, n)",
    ),
    "cards": (
        "12 necklaces_by_listing",
        {
            "min(ring[turn:] + ring[:turn] for turn in range(beads))": "(sum(ring), first(ring))",
            "len(found)": "[holes for holes, _ in found]",
        },
        CARDS,
    ),
    "floors": (
        "12 tilings_by_listing",
        {"{square, other} for other in partners_of": "planks", "// 2": "// 3"},
        FLOORS,
    ),
    "solutions": (
        "12 change_by_listing",
        {
            "range(amount // coin + 1) for coin": "range(low, high + 1) for low, high",
            "number * coin for number, coin in zip(numbers, coins)": "numbers",
        },
        "def solutions(bounds, total): return change_by_listing(total, bounds)",
    ),
    "exactly_once": (
        "13 avoiding_by_listing",
        {"all(walk[i:i + len(run)] != tuple(run)": "1 == sum(walk[i:i + len(run)] == run"},
        "def exactly_once(word, length): return avoiding_by_listing('ABC', tuple(word), length)",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("function", FROM_THE_LESSONS)
def test_a_lessons_own_brute_force_earns_the_small_inputs(function, monkeypatch):
    monkeypatch.setitem(vars(PROBLEMS[function]), "large", ())
    place, changes, call = FROM_THE_LESSONS[function]
    lesson, name = place.split()
    (cell,) = [cell.source for cell in code_cells(read(lesson)) if cell.source.startswith(f"def {name}(")]
    code = cell.rpartition("\n\n")[0]  # without its example
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    imports = "import itertools, math, numpy\nfrom itertools import *\nfrom math import isqrt"
    assert points([imports, code, call], function) == {function: 4}
