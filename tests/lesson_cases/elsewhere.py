"""Lessons 12 and 13. The tables are explained in __init__.py."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

import sympy


def gives(words, call, count):
    """The claim that the call gives exactly this count, and that a sentence has it after these words."""
    return f"{call} == {count} and re.search({words!r} + re.escape(show.number({count})) + '[., ]', said)"


def classics(p):
    """Lesson 12's five answers: by recursion, recurrences, Euler's formula and Kasteleyn's."""

    @cache
    def change(amount, coins):
        if amount <= 0 or not coins:
            return int(amount == 0)
        return change(amount - coins[0], coins) + change(amount, coins[1:])

    beads, rows, columns = p["bead_count"], p["board_rows"], p["board_columns"]
    necklaces = (
        sum(sympy.totient(d) * p["colour_count"] ** (beads // d) for d in sympy.divisors(beads)) // beads
    )
    tilings = math.prod(
        4 * math.cos(math.pi * j / (rows + 1)) ** 2 + 4 * math.cos(math.pi * k / (columns + 1)) ** 2
        for j in range(1, (rows + 1) // 2 + 1)
        for k in range(1, (columns + 1) // 2 + 1)
    )
    answers = [
        change(p["amount_to_pay"], tuple(p["coin_values"])),
        int(sympy.fibonacci(p["string_length"] + 2)),
        int(sympy.subfactorial(p["letter_count"])),
        int(necklaces),
        round(tilings),
    ]
    calls = {
        "You can pay .* in ": "change_by_table(AMOUNT_TO_PAY, COIN_VALUES)",
        "For length .* is ": "sum(row_after(NO_TWO_ONES, STRING_LENGTH))",
        "letters? the count is ": "derangements_by_formula(LETTER_COUNT)",
        "necklaces is ": "orbits_of(turns_of(BEAD_COUNT), COLOUR_COUNT)",
        "board has ": "tilings_by_sweep(BOARD_ROWS, BOARD_COLUMNS)",
    }
    return " and ".join(gives(*call, answer) for call, answer in zip(calls.items(), answers, strict=True))


def tables(p):
    """Lesson 13's answers, by other methods: from the far end, from whole throws, by listing, and by SymPy."""
    run, last = tuple(p["forbidden_run"]), p["side"] - 1

    @cache
    def routes(i, j):
        if max(i, j) > last or (i, j) in map(tuple, p["blocked"]):
            return 0
        return (i == j == last) + routes(i + 1, j) + routes(i, j + 1)

    ends = Counter([()])
    for _ in range(p["throws"]):
        before, ends = ends, Counter()
        for end, distance in product(before, p["gold_distances"]):
            if (longer := (*end, distance)[-len(run) :]) != run:
                ends[longer] += before[end]
    totals, fewest = {0}, 0
    while totals and p["target_total"] not in totals:
        totals, fewest = (
            {t + d for t in totals for d in p["gold_distances"] if t + d <= p["target_total"]},
            fewest + 1,
        )
    counts = [
        routes(0, 0),
        ends.total(),
        int(sympy.bell(p["piece_kinds"])),
        int(sympy.catalan(p["pawn_captures"])),
    ]
    best = "find_best_walk(GOLD_DISTANCES, TARGET_TOTAL)"
    walk = f"(len({best}), sum({best})) == {fewest, p['target_total']}" if totals else f"{best} is None"
    if totals and fewest:
        walk += f" and 'a shortest walk is ' + str({best}) in said"
    loads = [
        load for size in range(len(p["knapsack_items"]) + 1) for load in combinations(p["knapsack_items"], size)
    ]
    value = max(sum(v for _, v in load) for load in loads if sum(w for w, _ in load) <= p["weight_limit"])
    first, second = (
        {"".join(kept) for size in range(len(word) + 1) for kept in combinations(word, size)}
        for word in p["word_pair"]
    )
    longest = sorted(word for word in first & second if len(word) == max(map(len, first & second)))
    costs = []
    for order in permutations(range(1, len(p["pile_sizes"]))):  # A join removes one wall between piles.
        walls, cost = list(range(len(p["pile_sizes"]) + 1)), 0
        for wall in order:
            walls.pop(place := walls.index(wall))
            cost += sum(p["pile_sizes"][walls[place - 1] : walls[place]])
        costs.append(cost)
    no_run = "functools.partial(match_after, FORBIDDEN_RUN)"
    calls = {
        "number of routes is ": "route_table_for(SIDE, SIDE, BLOCKED)[-1][-1]",
        "without your run is ": f"sum(ways_after({no_run}, 0, GOLD_DISTANCES, THROWS).values())",
        "into bags: ": "sum(stirling_table_for(PIECE_KINDS)[-1])",
        "captures? the count is ": "catalan_numbers_up_to(PAWN_CAPTURES)[-1]",
        " costs ": "join_table_for(PILE_SIZES)[0][-1]",
    }
    numbers = [gives(*call, count) for call, count in zip(calls.items(), [*counts, min(costs)], strict=True)]
    worth = "sum(value for _, value in find_best_load(KNAPSACK_ITEMS, WEIGHT_LIMIT))"
    load = gives("with the value ", worth, value) if value else f"{worth} == 0 and 'no item that fits' in said"
    word = "find_longest_common(*WORD_PAIR)"
    common = f"'your words is ' + {word} + '.'" if any(longest) else "'no letter in common'"
    return " and ".join([*numbers, walk, load, f"{word} in {longest}", f"{common} in said"])


TABLE_SIZES = (
    "side",
    "blocked",
    "gold_distances",
    "forbidden_run",
    "throws",
    "piece_kinds",
    "target_total",
    "pawn_captures",
)

TABLES = {
    "smallest": dict(zip(TABLE_SIZES, (1, [], [1], [1], 0, 0, 0, 0)))
    | {"knapsack_items": [], "pile_sizes": [7], "word_pair": ["", "A"]},
    "no way": dict(zip(TABLE_SIZES, (3, [[0, 0]], [4, 6], [4, 6, 4, 6, 6], 200, 1, 9, 1)))
    | {"weight_limit": 6, "pile_sizes": [3, 9, 1, 1, 8, 2], "word_pair": ["BISHOP", "SHOGI"]},
}

SIZES = (
    "amount_to_pay",
    "coin_values",
    "string_length",
    "letter_count",
    "bead_count",
    "colour_count",
    "board_rows",
    "board_columns",
)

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
        | {
            "knapsack_items": [(1, 2), (3, 7), (4, 5)],
            "weight_limit": 5,
            "pile_sizes": (9, 1, 2),
            "word_pair": ("BISHOP", "SHOGI"),
        }
    ),
}

BAD_VALUES = {
    "side": [0, 1000],
    "blocked": [(1, 2), [(1, 9)], [(1, 2, 3)], "none"],
    "gold_distances": [5, (), (0, 1), (1, 1)],
    "knapsack_items": [(2, 3), [(2, 3, 4)], [(0, 1)]],
    "word_pair": ["CORNER", ("A",), ("A", 5)],
    "forbidden_run": [1, (), "115"],
    "pile_sizes": [5, (), (0, 1)],
    "amount_to_pay": [(1, 0), -1],
    "coin_values": [5, (), (1, 0), (1, 1), "1, 5"],
    **{name: [-1, 2.5, True, 10**6] for name in SIZES[2:]},
    **{
        name: [-1, 2.5, (1, 0), 10**6]
        for name in ("piece_kinds", "target_total", "pawn_captures", "weight_limit")
    },
}
