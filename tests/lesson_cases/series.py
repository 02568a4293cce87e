"""Lessons 03 to 03b and 07. The tables are explained in __init__.py."""

from collections import Counter
from itertools import product

import oracles

from .common import CASES, corners, pick, rules, says


def once_round(p):
    """Lesson 03a's walks, by their number of throws. With a throw of 0, one walk makes infinitely many."""
    distances = oracles.distances(**rules(p | {"void_throw": False}))
    moves = [d for d in distances if d]
    lap, count, walks = 4 * (p["board"] - 1), 0, Counter([0])
    while walks:
        count, later = count + walks[lap], Counter()
        for total, move in product(walks, moves):
            if total + move <= lap:
                later[total + move] += walks[total]
        walks = later
    if count and 0 in distances:
        return f"count_walks_round(RULES)[{lap}:] == [math.inf] and " + says("many walks have the total ", lap)
    return f"count_walks_round(RULES)[{lap}:] == [{count}] and " + says(f"total {lap} is ", count)


def odds(p):
    chances = oracles.chances(p["face_chances"], p["void_chance"], **rules(p))
    wait = oracles.expected_throws(chances, p["board"])
    chance = oracles.walk({d: float(chance) for d, chance in chances.items()}, p["board"], p["throws"])
    return (
        f"abs(ODDS.corner_chance(THROWS) - {chance:.9f}) < 1e-8"
        f" and abs(ODDS.expected_throws() - {wait:.6f}) < 1e-5"
        f" and abs(mean - {wait:.6f}) <= 4 * error + 1e-5"
    )


LESSONS = {
    "03": (
        lambda p: says("it gives ", corners(p)),
        pick("side 12", "no void", "odd throws", "side 2, n=0", "n=5000"),
    ),
    "03a": (
        once_round,
        pick("side 3", "a face that stays", "no throw fits")
        | {"a throw of 0, and no walk": {"faces": [0, 5], "all_face_down": None}},
    ),
    "03b": (
        lambda p: says(
            "formula gives ", corners(p | {"throws": min(p["throws"], 100)} if p["board"] == 12 else p)
        ),
        pick("side 8", "side 2, n=0", "n=5000") | {"side 12, n=150": {"board": 12, "throws": 150}},
    ),
    "07": (
        odds,
        pick("even faces", "side 2, n=0", "n=5000")
        | {"one distance": CASES["one distance"] | {"void_chance": 0}},
    ),
}

WORDING = {
    ("03a", "a face that stays"): ("infinitely many walks", "The number of walks"),
    ("03a", "a throw of 0, and no walk"): ("total 32 is 0", "infinitely many"),
    ("07", "one distance"): ("Here ρ is 0", "stays below the powers"),
    ("03", "side 12"): ("Of the 11 roots, 10 are not rational", "Every root is rational"),
    ("03", "no void"): ("7*0**n/8 + 40**n/8", "not rational"),
    ("03b", "side 12, n=150"): ("so this check stops at n = 100", "At n = 150"),
}

OWN_VALUES = {"07": {"void_chance": 0}}  # which void_throw=False, the next change, needs

BAD_VALUES = {}
