"""Lesson 06. The tables are explained in __init__.py."""

from .common import corners, pick, splits


def growth(p):
    """The last point of the reader's curve, and the reader's game."""
    return (
        f"max(throws) == {p['throws']} and RULES.corner_count(max(throws)) == {corners(p):#x}"
        f" and count_positions(compared['your game']) == {splits(p)}"
    )


ONE_DIE = {"golds": 1, "faces": range(1, 7), "all_face_down": None, "void_throw": False, "board": 41}
SUGGESTED = {"golds": 1, "faces": (0, 1), "all_face_down": None, "board": 41}

LESSONS = {
    "06": (
        growth,
        pick("even faces", "one distance", "n=0", "one square", "no pieces", "n=5000, side 10**6", "side 150")
        | {"one die, side 41": ONE_DIE | {"throws": 12}, "as the lesson suggests": SUGGESTED},
    ),
}

WORDING = {
    ("06", "side 150"): ("so this cell stops here", "Under your rules"),
    ("06", "even faces"): ("r = 33, k = 1 and C = 0.25.", "too small"),
    ("06", "one distance"): ("no root dominates, so", "Under your rules, r"),
    ("06", "one die, side 41"): ("This n is too small to show the law.", "no root dominates, so"),
    ("06", "as the lesson suggests"): ("This n is too small to show the law.", "no root dominates, so"),
    ("06", "n=5000, side 10**6"): ("At n = 5,000, the count divided by the law is 1.", "inf"),
}

OWN_VALUES = {}

BAD_VALUES = {}
