"""The limits of docs/limits.md: each size itself is taken on, and the next one is refused."""

import multiprocessing
import signal

import oracles
import pytest
import sympy

from shogicount import (
    SHOGI,
    Mawari,
    Odds,
    Position,
    Variant,
    count_check_free,
    count_labelled,
    count_positions,
    find_history,
    sample_positions,
    show,
)

LESSON_07 = Odds(Mawari(), [0.42, 0.42, 0.11, 0.04, 0.01], 0.1)


def sets(times, side=36):
    return Variant(side, side, pieces={kind: count * times for kind, count in SHOGI.pieces.items()} | {"K": 2})


def lone_pawn(side):
    board = ["k", "", "K", *[""] * (side * side - 4), "+P"]
    return Position(Variant(side, side, pieces={"K": 2, "P": 1}), board)


def ruled(variant, **more):
    return count_positions(variant, forbid_dead=True, **more)


# For each kind of work: the largest size, and the work of any size.
LIMITS = {
    "throws": (23_331_551, Mawari().corner_count),
    "golds": (1000, lambda golds: Mawari(golds).distances()),
    "side": (100_000, lambda side: Mawari(board=side).corner_count(9)),
    "side for a formula": (150, lambda side: Mawari(board=side).closed_form(sympy.Symbol("n"))),
    "throws with chances": (16_723, LESSON_07.corner_chance),
    "pieces": (4000, lambda n: count_labelled(Variant(99, 99, pieces={"P": n}))),
    "sets with both rules": (13, lambda times: ruled(sets(times), forbid_nifu=True)),
    "sets with one rule": (8, lambda times: ruled(sets(times))),
    "mirrors": (157, lambda n: ruled(Variant(99, 99, pieces=dict.fromkeys("RBGS", n)), up_to_mirror=True)),
    "check-free side": (34, lambda side: count_check_free(Variant(side, side))),
    "check-free with a rook": (2500, lambda n: count_check_free(Variant(n, 1, pieces={"K": 2, "R": 1}))),
    "check-free with none": (160_000, lambda n: count_check_free(Variant(n, 1, pieces={"K": 2}))),
    "squares of a position": (2500, lambda squares: Position(Variant(squares, 1), [""] * squares)),
    "samples": (1_104_972, lambda count: sample_positions(SHOGI, count, seed=0)),
    "budget": (1_980_198, lambda budget: find_history(lone_pawn(9), budget=budget)),
    "diagram": (200, lambda side: show.boards([[""] * side], title="")),
}


def is_taken_on(work, size):
    """Refusals come before the work, so a start is enough: a child makes one, and is then ended."""

    def start():
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)  # processor time, which a busy machine does not use up
        work(size)

    child = multiprocessing.get_context("fork").Process(target=start)
    child.start()
    child.join()
    return child.exitcode in (0, -signal.SIGVTALRM)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize(("size", "work"), LIMITS.values(), ids=LIMITS)
def test_a_stated_limit_is_the_true_one(size, work):
    with pytest.raises(ValueError):
        work(size + 1)
    assert is_taken_on(work, size)


@pytest.mark.slow
def test_work_at_the_limits_is_right():
    most, mod = 23_331_551, 10**30
    assert Mawari().corner_count(most) % mod == (pow(41, most, 8 * mod) + 7) // 8
    assert len(Mawari(golds=1000).distances()) == len(Mawari(golds=6).distances()) + 994 * 20
    distances = oracles.distances(**oracles.USUAL)
    assert Mawari(board=100_000).residue_counts(2)[85] == sum(85 - first in distances for first in distances)
    assert Mawari(board=150).closed_form(n := sympy.Symbol("n")).subs(n, 0) == 1
    assert count_labelled(Variant(99, 99, pieces={"P": 4000})) == oracles.over_splits(99, 99, {"P": 4000}, True)
    assert LESSON_07.corner_chance(16_723) == pytest.approx(1 / 8)
