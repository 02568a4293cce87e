"""Lessons 09 to 11: known answers, and the code that readers change, rerun or copy."""

import re

import pytest
from lesson_tools import (
    after_one_change,
    all_text,
    cell_with,
    new_cell,
    read,
    text,
)
from oracles import SHOGI_CHECK_FREE

from shogicount import Position, find_game
from shogicount.show.controls import WAKE
from shogicount.teach import runner

SLIDER_END = "Out[max(Out)].children[0].children[0].max"  # of the control that was shown last


@pytest.mark.slow
def test_lesson_09s_sweep_agrees_with_its_listing_on_a_board_with_a_middle_file():
    notebook = read("09", {"variant": "minishogi"})
    notebook.cells.append(new_cell("by_sweep(small), by_listing(small, range(9))"))
    assert text(runner.run(notebook).cells[-1]) == ["(6723, 6723)"]


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "words"), [("10", "def judge"), ("11", "def save_kif")])
def test_the_lesson_says_when_lishogis_moves_were_not_played(lesson, words, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    address, source = "https://lishogi.org/analysis?moves=7g7f_3c3d", cell_with(lesson, words)
    changes = [({"variant": "shogi", "sfen": address + end, "kif_file": None}, source) for end in ("", "#last")]
    changes += [({"kif_file": "~/mine.kif"}, source)]
    unplayed, played, _ = after_one_change(read(lesson, {"variant": "minishogi"}), changes)
    assert re.search("moves were not played.*#last", unplayed) and "not played" not in played
    assert (tmp_path / "mine.kif").exists() == (lesson == "11")


def test_lesson_10_stores_the_sharper_estimate_from_lesson_09s_count():
    assert "6.5482 × 10⁶⁸ ± 1.7 × 10⁶⁵" in all_text(read("10"))
    assert f"CHECK_FREE = {SHOGI_CHECK_FREE}\n" in cell_with("10", "CHECK_FREE =")
    assert f"{SHOGI_CHECK_FREE:,}" in all_text(read("09"))


@pytest.mark.slow
def test_lesson_10_judges_the_position_that_is_now_in_sfen():
    nifu = "lnsgkgsnl/1r5b1/ppppppppp/9/9/4P4/PPPPPPPP1/1B5R1/LNSGKGSNL b - 1"
    search = cell_with("10", "def judge")
    changes = [({"variant": "shogi", "sfen": nifu}, search), ({"sfen": "hello"}, search), ({"sfen": 5}, search)]
    changes += [({"sfen": "4k4/9/9/9/4G4/9/9/9/4K4 w 2R2B3G4S4N4L18P"}, search), ({}, SLIDER_END)]
    judged, *unread, _, moves = after_one_change(read("10", {"variant": "minishogi", "samples": 10}), changes)
    assert judged.startswith("Unreachable.") and "nifu" in judged and WAKE not in judged
    assert all(said.startswith("sfen cannot be read for shogi. The position must") for said in unread)
    assert moves == "1"


@pytest.mark.slow
def test_lesson_11_saves_a_pasted_positions_game_and_overwrites_nothing(tmp_path):
    """Only the saving cell is run after the change, so it must read sfen itself."""
    address, saving = "https://lishogi.org/analysis?moves=7g7f_3c3d#last", cell_with("11", "def save_kif")
    names = ("mine.kif", "mine.kifu", "mine.kif", "old.kif")
    changes = [({"sfen": address, "kif_file": name}, saving) for name in names]
    changes += [({}, SLIDER_END)]
    (tmp_path / "old.kif").write_text("my notes")
    first, _, again, old, moves = after_one_change(read("11"), changes, tmp_path)
    wanted = find_game(Position.from_sfen("startpos moves 7g7f 3c3d"))
    saved = (tmp_path / "mine.kif").read_text("cp932")
    assert saved == (tmp_path / "mine.kifu").read_text("utf-8") == wanted.kif()
    assert "not the game that you pasted" in first and "#last" not in first
    assert "is saved" in again and "is kept" in old and moves == str(len(wanted.moves))
    assert (tmp_path / "old.kif").read_text() == "my notes"
