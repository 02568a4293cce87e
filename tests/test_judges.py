"""The rules, against two outside programs."""

import importlib
import random

import pytest

from shogicount import JUDKINS, MINISHOGI, SHOGI, Position, find_history, sample_positions, take_back


def judge(name, unavailable):
    try:
        return importlib.import_module(name)
    except ImportError:
        unavailable(f'{name} is not installed; pip install -e ".[judges]" adds it where it has a wheel.')


@pytest.fixture
def cshogi(unavailable):
    return judge("cshogi", unavailable)


def test_histories_replay_in_cshogi(cshogi):
    histories = [(p, h) for p in sample_positions(SHOGI, 400, seed=7) if (h := find_history(p)).reachable]
    assert len(histories) > 50
    for position, history in histories:
        assert sorted(filter(None, history.origin.board)) == ["K", "k"] and not history.origin.faults()
        board = cshogi.Board(history.origin.sfen())
        for move in history.moves:
            assert move in map(cshogi.move_to_usi, board.legal_moves)
            board.push_usi(move)
        assert Position.from_sfen(board.sfen()) == position


@pytest.mark.parametrize("seed", range(4))
def test_in_random_games_moves_agree_and_can_be_taken_back(cshogi, seed):
    rng, board, position = random.Random(seed), cshogi.Board(), Position.from_sfen("startpos")
    while (legal := sorted(map(cshogi.move_to_usi, board.legal_moves))) and board.move_number < 200:
        assert sorted(position.legal_moves()) == legal
        board.push_usi(move := rng.choice(legal))
        before, position = position, Position.from_sfen(board.sfen())
        assert before.play(move) == position
        earlier = take_back(position)
        assert (move, before) in earlier
        for other, previous in rng.sample(earlier, min(len(earlier), 5)):
            replay = cshogi.Board(previous.sfen())
            assert other in map(cshogi.move_to_usi, replay.legal_moves) and not previous.faults()
            replay.push_usi(other)
            assert Position.from_sfen(replay.sfen()) == position
    assert position.move_number > 20


@pytest.mark.parametrize(("variant", "name"), [(MINISHOGI, "minishogi"), (JUDKINS, "judkins")])
def test_small_boards_against_pyffish(variant, name, unavailable):
    pyffish = judge("pyffish", unavailable)
    positions = [position for position in sample_positions(variant, 200, seed=5) if not position.faults()]
    assert len(positions) > 30
    for position in positions:  # pyffish allows mate by a dropped pawn, so pawn drops are left out.
        theirs = pyffish.legal_moves(name, f"{position.sfen().split()[0]}[{position.hands}] w - - 0 1", [])
        assert sum(m[:2] != "P@" for m in theirs) == sum(m[:2] != "P*" for m in position.legal_moves())
