"""Choosing a lesson's game, and checking its other parameters."""

import re

import numpy as np
import pytest
from oracles import MINI_SET

from shogicount import DOBUTSU, MINISHOGI, SHOGI, Variant, check_value, choose_variant


def test_one_name_is_enough():
    assert choose_variant("minishogi", None, None, None) is MINISHOGI
    assert choose_variant("dobutsu") is DOBUTSU


def test_a_presets_board_and_set_make_it_that_preset():
    assert choose_variant("shogi", 5, 5, MINI_SET) is MINISHOGI
    assert choose_variant("shogi", 5, 5, MINI_SET | {"K": 0}, 1, two_kings=True) is MINISHOGI
    assert choose_variant(MINISHOGI, 9, 9, SHOGI.pieces) is SHOGI


def test_any_other_change_makes_a_game_of_its_own():
    assert choose_variant("shogi", 5, 5, MINI_SET, 2) == Variant(5, 5, 2, MINI_SET)
    assert choose_variant("minishogi", ranks=6) == Variant(5, 6, 1, MINI_SET)
    assert choose_variant("shogi", pieces={}) == Variant(pieces={})
    assert not choose_variant(Variant(nifu_rule=False), 5, 5, MINI_SET).nifu_rule


def test_a_start_is_kept_while_it_fits_and_so_is_the_readers_own():
    assert choose_variant("shogi", promotion_ranks=2).start == SHOGI.start
    assert choose_variant("shogi", files=8).start is None
    own = Variant(5, 5, 2, MINI_SET, start="k4/5/5/5/4K b 2R2B2G2S2P")
    assert choose_variant(own, promotion_ranks=1) == Variant(5, 5, 1, MINI_SET, start=own.start)
    assert choose_variant(own, promotion_ranks=3, two_kings=True).start == own.start


def test_a_lesson_that_moves_pieces_refuses_kinds_with_no_moves():
    with pytest.raises(ValueError, match="Dobutsu shogi has kinds with no moves"):
        choose_variant("dobutsu", two_kings=True)


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("AMOUNT_TO_PAY", 0, 100_000),
        ("STRING_LENGTH", 0, 10_000),
        ("LETTER_COUNT", 0, 200),
        ("BEAD_COUNT", 1, 1000),
        ("COLOUR_COUNT", 1, 1000),
        ("BOARD_ROWS", 1, 100),
        ("BOARD_COLUMNS", 1, 100),
        ("SIDE", 1, 200),
        ("TARGET_TOTAL", 0, 10_000),
        ("WEIGHT_LIMIT", 0, 10_000),
        ("PIECE_KINDS", 0, 500),
        ("PAWN_CAPTURES", 0, 500),
    ],
)
def test_a_size_may_reach_its_limits_but_not_pass_them(name, least, most):
    assert (check_value(name, least), check_value(name, most)) == (least, most)
    for value in (least - 1, most + 1):
        with pytest.raises(ValueError, match=f"{name} must be from {least} to {most:,}"):
            check_value(name, value)


@pytest.mark.parametrize(
    ("name", "value", "stored"),
    [
        ("COIN_VALUES", np.arange(1, 21), tuple(range(1, 21))),
        ("FORBIDDEN_RUN", [1, 1, 10**6], (1, 1, 10**6)),
        ("PILE_SIZES", [2] * 50, (2,) * 50),
        ("BLOCKED", np.array([[0, 199]]), ((0, 199),)),
        ("KNAPSACK_ITEMS", [], ()),
        ("WORD_PAIR", np.array(["", "A"]), ("", "A")),
    ],
)
def test_a_list_is_stored_as_a_tuple_of_plain_values(name, value, stored):
    assert repr(check_value(name, value)) == repr(stored)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("COIN_VALUES", 5, "as in (5,)"),
        ("COIN_VALUES", range(1, 22), "with 1 to 20 entries"),
        ("GOLD_DISTANCES", (1, 1), "each value once"),
        ("PILE_SIZES", [2] * 51, "with 1 to 50 entries"),
        ("FORBIDDEN_RUN", (1, 2.0), "Each number in FORBIDDEN_RUN must be a whole number"),
        ("BLOCKED", (1, 2), "such as [(2, 3)] for just one"),
        ("BLOCKED", [(1, -1)], "0 or more"),
        ("KNAPSACK_ITEMS", [(1, 2, 3)], "Each pair in KNAPSACK_ITEMS must be like (2, 3)"),
        ("KNAPSACK_ITEMS", [(1, 2)] * 101, "with 0 to 100 entries"),
        ("WORD_PAIR", ("A", "B" * 1001), "up to 1,000 letters"),
    ],
)
def test_a_bad_list_is_told_what_would_do(name, value, words):
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        check_value(name, value)


def test_a_check_can_depend_on_another_parameter():
    assert check_value("BLOCKED", [(3, 1)], side=4) == ((3, 1),)
    with pytest.raises(ValueError, match=r"the square \(3, 1\).* from 0 to 2; remove"):
        check_value("BLOCKED", [(3, 1)], side=3)
    assert [check_value("BOARD_COLUMNS", 100, rows=12), check_value("BOARD_COLUMNS", 12, rows=100)] == [100, 12]
    with pytest.raises(ValueError, match="smaller of BOARD_ROWS and BOARD_COLUMNS must be from 1 to 12"):
        check_value("BOARD_COLUMNS", 13, rows=13)
