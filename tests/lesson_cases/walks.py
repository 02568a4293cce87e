"""Lessons 00 to 02. The tables are explained in __init__.py."""

import oracles
from oracles import USUAL

from .common import corners, pick, rules, says, splits


def tour(p):
    return (
        f"pattern_set_of(RULES) == {oracles.distances(**rules(p))}"
        f" and count_corner_walks(RULES, trim_throws(RULES, THROWS))[THROWS] == {corners(p):#x}"
        f" and positions_on(GAME, {p['files'] * p['ranks']}) == {splits(p)}"
    )


def distances(p):
    found = oracles.distances(**rules(p))
    return f"pattern_set_of(RULES) == {found} and 'pattern set has size {len(found)}:' in said"


LESSONS = {
    "00": (
        tour,
        pick(
            "n=5000", "minishogi", "face down 9", "one distance", "no void, n=0", "side 2, no void", "side 150"
        ),
    ),
    "00a": (lambda p: says("a corner is ", corners(USUAL | p)), pick("n=0", "n=5000")),
    "01": (
        distances,
        pick("1 gold", "equal faces", "one distance", "6 golds, side 13"),
    ),
    "02": (
        lambda p: f"{says('the answer is ', corners(p))} and {says('squaring gives ', corners(p))}",
        pick("6 golds, side 13", "n=5000", "n=20000", "one distance", "side 2, n=0"),
    ),
}

WORDING = {
    ("02", "side 2, n=0"): ("At n = 0 the matrix gives 1.", "At n = 1 the matrix"),
    ("00", "face down 9"): ("no tidy formula", "The formula agrees"),
    ("00", "no void, n=0"): ("0ⁿ is 1 at n = 0", "no tidy formula"),
    ("00", "side 2, no void"): ("a_n = 40**n", "0ⁿ"),
    ("02", "n=20000"): ("At n = 20,000 squaring gives", "squaring needs few steps"),
    ("00", "one distance"): ("has a gap wherever", "to become straight"),
    ("00", "side 150"): ("149 equations, which would be slow", "no tidy formula"),
    ("00", "n=5000"): ("At n = 5,000", "The table stops"),
}

OWN_VALUES = {
    "00a": {"throws": 5},
}

BAD_VALUES = {}
