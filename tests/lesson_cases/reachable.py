"""Lessons 09 to 11. The tables are explained in __init__.py."""

import oracles
import plain_sweep
from forward import reachable_states
from oracles import MINI_SET

from shogicount import Variant

from .common import CASES, pick


def check_free(p):
    game = p["files"], p["ranks"], p["pieces"] | {"K": 2}
    if game == (9, 9, oracles.SHOGI_SET):  # The plain sweep would take minutes.
        return f"package_count_of(GAME) == {oracles.SHOGI_CHECK_FREE}"
    return f"package_count_of(GAME) == {plain_sweep.check_free(*game)}"


def reachable(p):
    p = p | {"pieces": p["pieces"] | {"K": 2}}
    game = p["files"], p["ranks"], p["promotion_ranks"], p["pieces"]
    if game == (9, 9, 3, oracles.SHOGI_SET):
        truth = 6.55e68
    elif game == (5, 5, 1, MINI_SET):
        truth = 2.38e18
    else:
        states = reachable_states(Variant(*game))
        truth = len(
            {(min(b, oracles.mirrored(b, p["files"])), hands) for b, hands, side in states if side == "b"}
        )
    estimate = "run_poll(GAME, SAMPLES, SEED, up_to_mirror=True)"
    return f"(e := {estimate}).low <= {truth} <= e.high and e.samples == {p['samples']}"


def kings_apart(p):
    """The states of two kings: all pairs of squares but the neighbours, with either side to move."""
    f, r = p["files"], p["ranks"]
    states = 2 * ((f * r) ** 2 - (3 * f - 2) * (3 * r - 2))
    proved = (f, r) in ((9, 9), (5, 5), (3, 4))
    return f"len(king_graph_of(GAME)) == {states} and (obstacle_for(GAME) is None) == {proved}"


POLLS = {
    "minishogi": CASES["minishogi"] | {"samples": 1000},
    "crowded, no zone": CASES["crowded"] | {"samples": 1000, "promotion_ranks": 0},
    "bare kings": {"files": 1, "ranks": 3, "pieces": {"K": 2}, "promotion_ranks": 1, "samples": 100},
    "no start, no sfen": CASES["no kings"] | {"samples": 10},
    "no pieces, bad sfen": CASES["no pieces"] | {"samples": 1, "sfen": "<b>$x$"},
}

GAMES = {
    "minishogi, unreachable": CASES["minishogi"] | {"sfen": "k4/5/1g1g1/2K2/5 b 2R2B2S2P"},
    "the start": CASES["minishogi"] | {"sfen": "startpos"},
    "no start": CASES["13x13"],
    "one file": CASES["crowded"] | {"start_sfen": "k/1/1/1/K b 2G4P", "sfen": "<b>$x$"},
    "own start": {
        "files": 3,
        "ranks": 4,
        "pieces": {"P": 2},
        "start_sfen": "2k/2p/P2/K2 b -",
        "kif_file": "a.kif",
    },
}

LESSONS = {
    "09": (check_free, pick("minishogi", "no kings", "one square")),
    "10": (reachable, POLLS),
    "11": (kings_apart, GAMES),
}

WORDING = {
    ("10", "bare kings"): ("with no last move: 0.", "× 10⁰"),
    ("11", "the start"): ("no moves are needed", "A game of"),
    ("11", "minishogi, unreachable"): ("No move by White can have been the last", "A game of"),
    ("11", "no start"): ("a start position, in START_SFEN", "A game of"),
    ("11", "one file"): ("not proved, since the kings cannot walk", "A game of"),
    ("11", "own start"): ("Here are all the moves: ", "not proved"),
    ("10", "no start, no sfen"): ("Put a position in SFEN", "cannot be read"),
    ("10", "crowded, no zone"): ("(promotion zone 0)", "cannot be read"),
    ("09", "minishogi"): ("the post's formula (not a bound)", "formula  "),
    ("10", "minishogi"): ("Reachable. It arises", "cannot be read"),
    ("10", "no pieces, bad sfen"): ("SFEN cannot be read", "Reachable."),
}

OWN_VALUES = {
    "10": {"sfen": "k3/4/4/2PK b Gp", "sfen_variant": "minishogi"},
    "11": {"start_sfen": "k2p/4/4/PG1K b -", "sfen": "k3/4/4/2PK b Gp", "kif_file": "mine.kif"},
}

BAD_VALUES = {
    "sfen_variant": ["chess"],
    "kif_file": [True, "game.txt"],
    "start_sfen": ["9/9 b -", 5],
}
