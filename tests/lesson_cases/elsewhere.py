"""Lessons 12 and 13. The tables are explained in __init__.py."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

import sympy


def classics(p):
    """Lesson 12's five answers: by recursion, recurrences, Euler's formula and Kasteleyn's."""

    @cache
    def change(amount, coins):
        if amount <= 0 or not coins:
            return int(amount == 0)
        return change(amount - coins[0], coins) + change(amount, coins[1:])

    beads, rows, columns = p["beads"], p["rows"], p["columns"]
    necklaces = sum(sympy.totient(d) * p["colours"] ** (beads // d) for d in sympy.divisors(beads)) // beads
    tilings = math.prod(
        4 * math.cos(math.pi * j / (rows + 1)) ** 2 + 4 * math.cos(math.pi * k / (columns + 1)) ** 2
        for j in range(1, (rows + 1) // 2 + 1)
        for k in range(1, (columns + 1) // 2 + 1)
    )
    answers = [
        change(p["amount"], tuple(p["coins"])),
        int(sympy.fibonacci(p["digits"] + 2)),
        int(sympy.subfactorial(p["letters"])),
        int(necklaces),
        round(tilings),
    ]
    return f"[ways_to_pay, strings, deranged, necklaces, tiled] == {answers}"


def tables(p):
    """Lesson 13's answers, by other methods: from the far end, from whole throws, by listing, and by SymPy."""
    run, last = tuple(p["run"]), p["board"] - 1

    @cache
    def routes(i, j):
        if max(i, j) > last or (i, j) in map(tuple, p["blocked"]):
            return 0
        return (i == j == last) + routes(i + 1, j) + routes(i, j + 1)

    ends = Counter([()])
    for _ in range(p["throws"]):
        before, ends = ends, Counter()
        for end, distance in product(before, p["distances"]):
            if (longer := (*end, distance)[-len(run) :]) != run:
                ends[longer] += before[end]
    totals, fewest = {0}, 0
    while totals and p["target"] not in totals:
        totals, fewest = {t + d for t in totals for d in p["distances"] if t + d <= p["target"]}, fewest + 1
    counts = [routes(0, 0), ends.total(), int(sympy.bell(p["kinds"])), int(sympy.catalan(p["captures"]))]
    walk = f"(len(best), sum(best)) == {fewest, p['target']}" if totals else "best is None"
    loads = [load for size in range(len(p["items"]) + 1) for load in combinations(p["items"], size)]
    value = max(sum(v for _, v in load) for load in loads if sum(w for w, _ in load) <= p["limit"])
    first, second = (
        {"".join(kept) for size in range(len(word) + 1) for kept in combinations(word, size)}
        for word in p["words"]
    )
    longest = sorted(word for word in first & second if len(word) == max(map(len, first & second)))
    costs = []
    for order in permutations(range(1, len(p["piles"]))):  # A join removes one wall between piles.
        walls, cost = list(range(len(p["piles"]) + 1)), 0
        for wall in order:
            walls.pop(place := walls.index(wall))
            cost += sum(p["piles"][walls[place - 1] : walls[place]])
        costs.append(cost)
    numbers = (
        f"[routes, avoiding, bell, histories, load_value, join_costs[0][-1]] == {[*counts, value, min(costs)]}"
    )
    return f"{numbers} and {walk} and common in {longest}"


TABLE_SIZES = ("board", "blocked", "distances", "run", "throws", "kinds", "target", "captures")

TABLES = {
    "smallest": dict(zip(TABLE_SIZES, (1, [], [1], [1], 0, 0, 0, 0)))
    | {"items": [], "piles": [7], "words": ["", "A"]},
    "no way": dict(zip(TABLE_SIZES, (3, [[0, 0]], [4, 6], [4, 6, 4, 6, 6], 200, 1, 9, 1)))
    | {"limit": 6, "piles": [3, 9, 1, 1, 8, 2], "words": ["BISHOP", "SHOGI"]},
}

SIZES = ("amount", "coins", "digits", "letters", "beads", "colours", "rows", "columns")

CLASSICS = {
    "smallest": dict(zip(SIZES, (0, [1], 0, 0, 1, 1, 1, 1))),
    "ones": dict(zip(SIZES, (1, [1, 2], 1, 1, 2, 1, 1, 2))),
    "larger": dict(zip(SIZES, (203, [7, 2, 500], 3000, 60, 60, 5, 6, 13))),
}

LESSONS = {
    "12": (classics, CLASSICS),
    "13": (tables, TABLES),
}

WORDING = {
    ("13", "no way"): ("No walk with your distances has the total 9.", "a shortest walk"),
    ("13", "smallest"): ("The total 0 needs no throws", "[]"),
}

OWN_VALUES = {
    "12": (dict(zip(SIZES, (30, (2, 3, 7), 7, 5, 4, 2, 4, 5)))),
    "13": (
        dict(zip(TABLE_SIZES, (5, [(2, 2)], (1, 3, 5), (1, 3), 6, 4, 14, 5)))
        | {"items": [(1, 2), (3, 7), (4, 5)], "limit": 5, "piles": (9, 1, 2), "words": ("BISHOP", "SHOGI")}
    ),
}

BAD_VALUES = {
    "blocked": [(1, 2), [(1, 9)], [(1, 2, 3)], "none"],
    "distances": [5, (), (0, 1), (1, 1)],
    "items": [(2, 3), [(2, 3, 4)], [(0, 1)]],
    "words": ["CORNER", ("A",), ("A", 5)],
    "run": [1, (), "115"],
    "piles": [5, (), (0, 1)],
    "amount": [(1, 0), -1],
    "coins": [5, (), (1, 0), (1, 1), "1, 5"],
    **{name: [-1, 2.5, True, 10**6] for name in ("digits", "letters", "beads", "colours", "rows", "columns")},
    **{name: [-1, 2.5, (1, 0), 10**6] for name in ("kinds", "target", "captures", "limit")},
}
