"""Lessons 04, 05 and 08. The tables are explained in __init__.py."""

import plain_sweep

from .common import pick, says, splits


def lawful(p):
    swept = plain_sweep.lawful(p["files"], p["ranks"], p["pieces"], p["forbid_dead"], p["forbid_nifu"])
    return f"by_files(GAME, FORBID_DEAD, FORBID_NIFU) == {swept} and {says(' is exactly ', swept)}"


def positions(p):
    count = splits(p)
    return f"sum(terms_of(GAME)) == {count} and {says('positions is exactly ', count)}"


LESSONS = {
    "04": (lambda p: says("formula gives ", splits(p, labelled=True)), pick("no kings", "one square", "2x2")),
    "05": (
        positions,
        pick("minishogi spelt out", "crowded", "one square", "no pieces", "13x13", "dobutsu"),
    ),
    "08": (lawful, pick("no kings", "one square", "dead pieces allowed", "nifu allowed")),
}

WORDING = {
    ("05", "one square"): ("the kings do not fit", "commonest"),
    ("05", "dobutsu"): ("The commonest numbers on the board, 7 and 8, tie", "commonest number on"),
    ("08", "one square"): ("the kings do not fit", "0.00%"),
}

OWN_VALUES = {}

BAD_VALUES = {}
