import numpy as np
import oracles
import plain_sweep
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shogicount import DOBUTSU, JUDKINS, MINISHOGI, SHOGI, Variant, count_check_free


def listed(files, ranks, pieces, **rules):
    return sum(
        not oracles.white_in_check(board, files) for board, _ in oracles.lawful(files, ranks, pieces, **rules)
    )


@pytest.mark.parametrize("kind", "RBGSNLP")
@pytest.mark.parametrize(("files", "ranks", "count"), [(3, 3, 2), (4, 5, 1), (1, 6, 3)])
def test_each_kind_against_listing(kind, files, ranks, count):
    pieces = {"K": 2, kind: count}
    assert count_check_free(Variant(files, ranks, pieces=pieces)) == listed(files, ranks, pieces)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "ranks", "kinds"), [(2, 3, "RBS"), (2, 3, "NLP"), (1, 5, "RLGP"), (4, 1, "RBGSNLP"), (1, 1, "P")]
)
def test_mixed_sets_against_listing(files, ranks, kinds):
    pieces = {"K": 2} | dict.fromkeys(kinds, 1)
    assert count_check_free(Variant(files, ranks, pieces=pieces)) == listed(files, ranks, pieces)


def test_a_variant_with_other_rules():
    pieces = {"K": 2, "P": 2, "R": 1}
    variant = Variant(2, 4, pieces=pieces, promoting="P", dead_rule=False, nifu_rule=False)
    boards = oracles.positions(2, 4, pieces, promoting="P")
    assert count_check_free(variant) == sum(not oracles.white_in_check(board, 2) for board, _ in boards)


@settings(max_examples=20)
@given(
    st.integers(1, 6),
    st.integers(1, 6),
    st.dictionaries(st.sampled_from("RBGSNLP"), st.integers(1, 5), max_size=3),
)
def test_generated_games_against_the_plain_sweep(files, ranks, kinds):
    pieces = {"K": 2} | kinds
    assert count_check_free(Variant(files, ranks, pieces=pieces)) == plain_sweep.check_free(
        files, ranks, pieces
    )


@pytest.mark.parametrize(
    "variant",
    [
        MINISHOGI,
        pytest.param(JUDKINS, marks=pytest.mark.slow),
        pytest.param(Variant(4, 5, pieces=dict.fromkeys("KRBGSNLP", 2)), marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_whole_games_against_the_plain_sweep(variant):
    assert count_check_free(variant) == plain_sweep.check_free(variant.files, variant.ranks, variant.pieces)


@pytest.mark.slow
def test_shogi_against_the_samples_and_the_plain_sweep():
    count = count_check_free(SHOGI)
    assert count == oracles.SHOGI_CHECK_FREE and 19075 * 10**65 < count < 19089 * 10**65
    assert (count - plain_sweep.check_free(9, 9, oracles.SHOGI_SET, np.uint64)) % 2**64 == 0


@pytest.mark.parametrize(
    ("variant", "reason"),
    [
        (Variant(pieces={"K": 1, "P": 2}), "two kings"),
        (DOBUTSU, "no moves"),
        (Variant(36, 36), "too large"),
        (Variant(10**9, 10**9), "too large"),
    ],
)
def test_refusals(variant, reason):
    with pytest.raises(ValueError, match=reason):
        count_check_free(variant)


def test_a_long_thin_board_is_taken_on():
    assert count_check_free(Variant(1, 400, pieces={"K": 2})) == 400 * 399 - 2 * 399
