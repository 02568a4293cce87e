"""Kinds of piece that the reader makes up."""

import math
from dataclasses import replace

import oracles
import pytest

from shogicount import (
    SHOGI,
    Position,
    Variant,
    choose_variant,
    count_check_free,
    count_labelled,
    count_positions,
    sample_positions,
    show,
)

TORI = Variant(7, 7, pieces=oracles.TORI_SET, promoting=["falcon", "swallow"])
PROMOTED_GOLDS = Variant(promoting="RBGSNLP")


def by_binomials(squares, kinds):
    """Place one kind after another on the squares that are left."""
    if not kinds:
        return 1
    (m, w), *others = kinds
    return sum(
        math.comb(squares, i) * w**i * (m - i + 1) * by_binomials(squares - i, others)
        for i in range(min(m, squares) + 1)
    )


def test_tori_shogi_and_kyoto_shogi():
    birds = [(2, 4), (4, 2), (4, 2), (2, 2), (2, 2), (16, 4)]
    assert count_positions(TORI) == 49 * 48 * by_binomials(47, birds) == oracles.TORI_POSITIONS
    kyoto = Variant(5, 5, pieces=dict.fromkeys("KLSGP", 2), promoting="LSGP")
    assert count_positions(kyoto) == 25 * 24 * by_binomials(23, [(2, 4)] * 4) == 62_159_201_802_653_400


@pytest.mark.parametrize("promoting", ["", "Q", "G", "GPQ"])
def test_against_listing_positions(promoting):
    pieces = {"K": 1, "G": 1, "P": 1, "Q": 2}
    listed = list(oracles.positions(2, 2, pieces, promoting))
    game = Variant(2, 2, pieces=pieces, promoting=promoting)
    assert count_positions(game) == count_positions(game, forbid_nifu=True) == len(listed)


def test_the_posts_formula_treats_a_new_kind_like_one_of_ours():
    own = Variant(pieces={"Q": 2, "falcon": 3}, promoting="falcon")
    assert count_labelled(own) == oracles.over_splits(9, 9, {"G": 2, "S": 3}, labelled=True)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Variant(pieces={"Q": 1}),
        lambda: replace(SHOGI, pieces=SHOGI.pieces | {"Q": 1}),
        lambda: choose_variant("minishogi", pieces={"Q": 1}),
        lambda: choose_variant(choose_variant("shogi", pieces={"P": 1}), pieces={"Q": 1}),
        lambda: choose_variant(Variant(promoting="P"), pieces={"Q": 1}),
        lambda: choose_variant(TORI, pieces=TORI.pieces | {"Q": 1}),
    ],
)
def test_nothing_is_assumed_about_a_new_kind(make):
    with pytest.raises(ValueError, match=r"unknown kind .* list in promoting"):
        make()


@pytest.mark.parametrize(
    ("pieces", "promoting", "words"),
    [
        *(({slip: 2}, [], "a slip for 'P'") for slip in ("p", " P", "+P", "Ｐ")),
        *(({slip: 2}, [], "a slip for 'K'") for slip in ("k", "king", "King")),
        ({"Lion": 2}, [], "a slip for 'lion'"),
        ({"Q": 1, "q": 1}, [], "'q', which looks like a slip for 'Q'"),
        *(({name: 2}, [], "with letters") for name in ("", "7", "鷹", "a\nb")),
        ({7: 2}, [], "in quotes"),
        ({"falcon": 2}, ["falcom"], "may hold .*falcon, not 'falcom'"),
        ({"P": 2}, ["p"], "not 'p'"),
        ({"K": 2}, ["K"], "not 'K'"),
        ({"lion": 2}, ["lion"], "not 'lion'"),
    ],
)
def test_a_slip_is_refused(pieces, promoting, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Variant(pieces=pieces, promoting=promoting)


@pytest.mark.parametrize("game", [TORI, PROMOTED_GOLDS])
@pytest.mark.parametrize(
    "work",
    [
        lambda game: count_positions(game, forbid_dead=True),
        lambda game: count_positions(game, up_to_mirror=True),
        count_check_free,
        lambda game: sample_positions(game, 1, seed=1),
        lambda game: Position.from_sfen("startpos", game),
        lambda game: choose_variant(game, two_kings=True),
    ],
)
def test_work_that_needs_the_moves_says_that_it_does_not_know_them(game, work):
    with pytest.raises(ValueError, match=r"do not know the moves of|kinds with no moves"):
        work(game)


def test_a_game_of_ones_own_can_be_changed_and_compared():
    same = choose_variant(
        "shogi", 7, 7, dict(reversed(oracles.TORI_SET.items())), promoting={"swallow", "falcon"}
    )
    assert same == TORI and hash(same) == hash(TORI) and str(same) == str(TORI)
    assert str(TORI).endswith("16 swallow (promotion for falcon, swallow)")
    assert choose_variant(TORI, pieces={"K": 2, "swallow": 3}).promoting == ("swallow",)
    assert replace(TORI, pieces=TORI.pieces | {"falcon": 0}, files=5).promoting == ("swallow",)
    assert PROMOTED_GOLDS != SHOGI and PROMOTED_GOLDS.start is None and "for G" in str(PROMOTED_GOLDS)


def test_every_look_is_drawn_differently_and_with_letters():
    def image(look, latin):
        return show.boards([[look]], title="", latin=latin)._repr_mimebundle_()["image/png"]

    looks = [look for kind in TORI.capturable for look in TORI.faces(kind)] + ["+G"]
    assert len({image(look, False) for look in looks}) == len(looks)
    assert all(image(look, False) == image(look, True) for look in TORI.faces("falcon"))
