"""The cases, and the independent counts, that several lessons share."""

import oracles
from lesson_tools import Typed
from oracles import MINI_SET, USUAL

DOBUTSU_SET = {"K": 2, "giraffe": 2, "elephant": 2, "chick": 2}  # The oracle knows a lion as K.

# Each case stands for an edge that the others do not reach.
CASES = {
    "1 gold": {"golds": 1},
    "3 golds, tip 100": {"golds": 3, "faces": [0, 1, 5, 10, 100]},
    "6 golds, side 13": {"golds": 6, "board": 13, "all_face_down": None},
    "face down 9": {"all_face_down": 9},
    "no void": {"void_throw": False},
    "equal faces": {"faces": [0, 0, 5, 5, 20]},
    "even faces": {"faces": [0, 2, 4, 10, 20]},
    "odd throws": {"golds": 1, "faces": [1, 3, 5, 7, 9], "all_face_down": None, "void_throw": False},
    "one distance": {"faces": [3] * 5, "all_face_down": None, "void_throw": False},
    "side 8": {"board": 8},
    "side 2, n=0": {"board": 2, "throws": 0},
    "n=0": {"throws": 0},
    "n=5000": {"throws": 5000},
    "n=20000": {"throws": 20_000},
    "side 2, no void": {"board": 2, "void_throw": False},
    "dobutsu": {"variant": "dobutsu"},
    "minishogi": {"variant": "minishogi"},
    "minishogi spelt out": {"files": 5, "ranks": 5, "pieces": MINI_SET},
    "no kings": {"files": 2, "ranks": 5, "pieces": {"P": 1, "N": 1}},
    "crowded": {"files": 1, "ranks": 5, "pieces": {"K": 2, "G": 2, "P": 4}},
    "one square": {"files": 1, "ranks": 1, "pieces": {"K": 2}},
    "no pieces": {"files": 2, "ranks": 2, "pieces": {}},
    "2x2": {"files": 2, "ranks": 2},
    "13x13": {"files": 13, "ranks": 13},
    "n=5000, side 10**6": {"throws": 5000, "files": 10**6, "ranks": 10**6},
    "side 12": {"board": 12},
    "side 150": {"board": 150, "faces": [0, 1, 5, 10, 1000]},
    "no void, n=0": {"void_throw": False, "throws": 0},
    "side 150, n=10**6": {"board": 150, "throws": 10**6},
    "side 3": {"board": 3},
    "a face that stays": {"golds": 2, "all_face_down": None},
    "no throw fits": {"faces": [50, 60], "all_face_down": None},
    "dead pieces allowed": {"files": 3, "ranks": 4, "pieces": {"K": 2, "P": 2}, "forbid_dead": False},
    "nifu allowed": {"variant": "minishogi", "forbid_nifu": False},
}

PRESETS = {
    "shogi": {"files": 9, "ranks": 9, "promotion_ranks": 3, "pieces": oracles.SHOGI_SET},
    "minishogi": {"files": 5, "ranks": 5, "promotion_ranks": 1, "pieces": MINI_SET},
    "dobutsu": {"files": 3, "ranks": 4, "promotion_ranks": 1, "pieces": DOBUTSU_SET},
}


def spelt_out(p):
    """The parameters, with the variant's own board and set wherever the lesson has None or nothing."""
    preset = PRESETS[p.get("variant", "shogi")]
    return p | {name: value for name, value in preset.items() if p.get(name) is None}


def rules(p):
    return {name: p[name] for name in USUAL}


def corners(p):
    if (
        p["throws"] > 1000
    ):  # Such a case keeps the puzzle's rules, whose closed form lesson 02 proves by induction.
        return (41 ** p["throws"] + 7) // 8
    return oracles.corner_count(p["throws"], **rules(p))


def splits(p, labelled=False):
    return oracles.over_splits(p["files"], p["ranks"], p["pieces"], labelled)


def says(words, count):
    """The claim that one of the lesson's sentences has these words, and then the count."""
    return f"re.search({words!r} + re.escape(show.number({count:#x})) + r'[.,]( |$)', said, re.M)"


def pick(*names):
    return {name: CASES[name] for name in names}


# A new value for every parameter. They are set in this order, and each stays while the next is tried.
NEW_VALUES = {
    "throws": 3,
    "golds": 3,
    "faces": (0, 1, 4, 10, 21),
    "all_face_down": 7,
    "void_chance": 0.25,
    "void_throw": False,
    "board": 7,
    "face_chances": (0.3, 0.3, 0.2, 0.1, 0.1),
    "variant": "minishogi",
    "samples": 200,
    "seed": 7,
    "latin": True,
    "forbid_dead": False,
    "forbid_nifu": False,
    "files": 4,
    "ranks": 4,
    "pieces": {"K": 2, "G": 1, "P": 2},
    "promotion_ranks": 2,
    "promoting": ["G"],
}

BAD_VALUES = {
    "throws": [Typed("5,000"), -1, 2.5, 10**12],
    "golds": [0, "4"],
    "faces": ["0, 1, 5"],
    "all_face_down": ["none"],
    "void_throw": ["no"],
    "board": [0, 1000],
    "face_chances": [(0.5, 0.5)],
    "void_chance": [10, 1],
    "seed": [-1, "1"],
    "variant": ["chess"],
    "files": [0],
    "ranks": [9.5],
    "pieces": [{"Q": 1}],
    "promotion_ranks": [-1],
    "promoting": [["K"], ["falcon"]],
    "latin": ["no"],
    "forbid_dead": ["no"],
    "forbid_nifu": [None],
    "samples": [Typed("20,000"), 0],
}
