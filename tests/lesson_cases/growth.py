"""Lesson 06. The tables are explained in __init__.py."""

from .common import corners, pick, splits


def growth(p):
    """On a large board lesson 06 stops early, and then we check the second row of its table, at 6 throws."""
    row, throws = (1, 6) if p["board"] == 150 else (-1, p["throws"])
    walks = f"walks['corner'].iloc[{row}] == {corners(p | {'n': throws}):#x}"
    return f"{walks} and count_positions(your_game()) == {splits(p)}"


LESSONS = {
    "06": (
        growth,
        pick("even faces", "one distance", "n=0", "one square", "n=5000, side 10**6", "side 150, n=10**6"),
    ),
}

WORDING = {
    ("06", "side 150, n=10**6"): ("so we stop sooner", "inf"),
    ("06", "n=5000, side 10**6"): ("5,000 ≈ 8.304 × 10⁸⁰⁶³", "inf"),
}

OWN_VALUES = {}

BAD_VALUES = {}
