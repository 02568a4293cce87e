"""Lessons 09 to 11: known answers, and the code that readers change, rerun or copy."""

import ast
import re

import numpy as np
import pytest
import sympy
from lesson_cases import other_game
from lesson_names import Names, sets
from lesson_tools import (
    after_one_change,
    all_text,
    cell_with,
    code_cells,
    defaults,
    defined_in,
    new_cell,
    read,
    solutions,
    text,
)
from oracles import SHOGI_CHECK_FREE

from shogicount import MINISHOGI, Position, Variant, count_check_free, find_game, find_history
from shogicount.show.controls import WAKE
from shogicount.teach import lessons, runner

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
    changes = [({"variant": "shogi", "sfen": address + end}, source) for end in ("", "#last")]
    changes += [({"kif_file": "~/mine.kif"} if lesson == "11" else {}, source)]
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
    assert all(said.startswith("SFEN cannot be read for shogi. The position must") for said in unread)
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


# Words that find each long cell, and the call in which it spends its time.
LONG_CELLS = [
    ("09", "by_sweep(MINISHOGI)", "by_sweep"),
    ("09", "the check-free count is exactly", "count_check_free"),
    ("10", "search_forward(TWO_PAWN_GAME)", "search_forward"),
    ("10", "how many passed", "estimate_reachable"),
]
INTERRUPT = """
def _interrupt(*arguments, **options):
    raise KeyboardInterrupt
_slow, {0} = {0}, _interrupt
if "package_count_of" in globals():
    package_count_of.cache_clear()  # Here the reader's game is minishogi, which was counted already."""


@pytest.mark.slow
@pytest.mark.usefixtures("kernels_end_at_once")
@pytest.mark.parametrize(("lesson", "words", "call"), LONG_CELLS)
def test_after_an_interrupt_in_a_long_cell_any_later_cell_runs_alone(lesson, words, call):
    """The later cells and solutions run from the last to the first, so none is helped by one above it."""
    notebook = read(lesson, other_game(defaults(read(lesson))))
    cells = notebook.cells
    place = [cell.source for cell in cells].index(cell_with(lesson, words))
    stopped = new_cell(cells[place].source, metadata={"tags": ["raises-exception"]})
    notebook.cells = cells[place + 1 :]
    later = [cell.source for cell in code_cells(notebook)] + solutions(notebook)
    notebook.cells = [*cells[:place], new_cell(INTERRUPT.format(call)), stopped, new_cell(f"{call} = _slow")]
    notebook.cells += map(new_cell, reversed(later))
    ran = runner.run(notebook)  # A NameError would be raised here.
    assert [output.ename for output in runner.outputs(ran) if "ename" in output] == ["KeyboardInterrupt"]


@pytest.mark.parametrize(
    ("lesson", "first"), [("09", "by_sweep(MINISHOGI)"), ("10", "search_forward(TWO_PAWN_GAME)")]
)
def test_no_cell_needs_a_name_that_is_given_after_the_long_work_begins(lesson, first):
    """This holds wherever the interrupt falls. The first long cell begins with its function."""
    notebook = read(lesson)
    names, sources = Names(notebook), [cell.source for cell in code_cells(notebook)]
    place = sources.index(cell_with(lesson, first))
    definition, *work = ast.parse(sources[place]).body
    assert isinstance(definition, ast.FunctionDef)
    late = [ast.unparse(work), *sources[place + 1 :]]
    given_late = set().union(*map(sets, late))
    for source in late + solutions(notebook):
        assert names.used_by(source) & given_late <= sets(source), source


def test_your_own_position_needs_no_cell_that_samples_your_game():
    """On a large board, even the first random position takes a while."""
    notebook = read("10")
    sources = [cell.source for cell in code_cells(notebook)]
    place, own = sources.index(cell_with("10", "Draw the first random position")), cell_with("10", "def judge")
    assert Names(notebook).used_by(own) & set().union(*map(sets, sources[place:])) <= sets(own)


def test_a_start_that_cannot_be_read_leaves_the_game_as_it_was():
    names = defined_in("11", variant="minishogi")
    with pytest.raises(ValueError, match="START_SFEN cannot be read for shogi"):
        exec(code_cells(read("11", {"start_sfen": "9/9 b -"}))[1].source, names)
    assert names["GAME"] == MINISHOGI


def test_lesson_09_takes_its_count_of_the_other_pieces_from_lesson_08_unchanged():
    earlier, later = (ast.parse(cell_with(lesson, "def count_anywhere(")).body[0] for lesson in ("08", "09"))
    assert ast.unparse(earlier) == ast.unparse(later)


@pytest.fixture(scope="module")
def copied():
    """The open functions and constants of each lesson."""
    found = {}
    for lesson in ("09", "10", "11"):
        names = found[lesson] = defined_in(lesson) | {"np": np, "sympy": sympy}
        for cell in code_cells(read(lesson))[2:]:
            if lessons.collapsed(cell):
                continue
            functions = [node for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)]
            exec(cell.source if any(map(str.isupper, sets(cell.source))) else ast.unparse(functions), names)
    return found


TWO_PAWNS = 'Variant(2, 3, pieces={"K": 2, "P": 2}'
NIFU = "4k/5/P4/P4/K4 b 2R2B2G2S"


@pytest.mark.parametrize(
    ("lesson", "call", "right"),
    [
        ("09", "count_anywhere(((np.int64(40), np.int64(4)),), np.int64(40))", 40 * 5**39 + 5**40),
        ("09", 'count_the_rest({"K": 1, "R": np.int64(40)}, np.int64(41))', 41 * (40 * 5**39 + 5**40)),
        ("09", "by_listing(FILE_OF_FIVE, np.arange(1))", 178),
        ("09", "finish_terms(sweep_board(FILE_OF_FOUR, (np.int64(0), 0)), FILE_OF_FOUR)", 80),
        ("09", 'finish_terms(KIND_LETTER["B"] * SQUARE_T, FILE_OF_FIVE)', 0),  # That game has no bishop.
        ("09", 'finish_terms(sympy.sympify("-2*G*t"), FILE_OF_FIVE)', -2 * 3 * (2 + 2 * 4)),
        ("09", f"by_sweep({TWO_PAWNS}))", count_check_free(Variant(2, 3, pieces={"K": 2, "P": 2}))),
        ("10", "find_case(2**63 + 5, np.array([2**62, 2**62, 9]))", (2, 5)),
        ("10", "position_for(np.int64(9))", (("", "g"), "g")),
        ("10", "estimate_from_poll(1e3, np.int64(100), 50.0)", (500, 50)),
        ("11", "steps_between(MINISHOGI, np.int64(0), 7.0)", 2),
        ("11", "distances_from({0: np.arange(2), 1: []}, 0)", {0: 0, 1: 1}),
    ],
)
def test_a_copied_function_gives_the_right_number(copied, lesson, call, right):
    assert eval(call, copied[lesson]) == right


@pytest.mark.parametrize(
    ("lesson", "call"),
    [
        ("09", "count_anywhere(((39, 4.0),), 39)"),
        ("09", 'count_the_rest({"R": -1}, 3)'),
        ("09", 'count_the_rest({"R": 1}, -1)'),
        ("09", "by_listing(FILE_OF_FIVE, [(0, 0)])"),
        ("09", "by_listing(FILE_OF_FIVE, [5])"),
        ("09", "ray_polynomial_of(FILE_OF_FIVE, (5, 0), (-1, 0))"),
        ("09", "sweep_board(FILE_OF_FOUR, (1, 1))"),
        ("09", 'finish_terms(sympy.ring("x, G", sympy.ZZ)[2], FILE_OF_FIVE)'),
        ("09", f"by_rays({TWO_PAWNS}))"),
        ("09", f"by_sweep({TWO_PAWNS}, nifu_rule=False))"),
        ("09", f"by_sweep({TWO_PAWNS}, dead_rule=False))"),
        ("09", f"by_sweep({TWO_PAWNS}, promoting=[]))"),
        ("09", 'by_sweep(Variant(2, 3, pieces={"K": 1, "G": 1}))'),
        ("10", "find_case(1e20, [1, 10**21])"),
        ("10", "find_case(10**20, [1.0, 10**21])"),
        ("10", "find_case(4, [-3, 8])"),
        ("10", "position_for(-1)"),
        ("10", "position_for(15)"),
        ("10", "take_poll(TWO_PAWN_GAME, -1, 0)"),
        ("10", "standard_error_of(36, 400)"),
        ("10", "standard_error_of(0.5, -100)"),
        ("10", "estimate_from_poll(1000, 36, 144)"),
        ("10", "estimate_from_poll(-1000, 144, 36)"),
        ("11", "distances_from([[0, 1, 1], [1, 0, 0], [1, 0, 0]], 0)"),
        ("11", "distances_from(np.ones((3, 3), int), 0)"),
        ("11", "steps_between(MINISHOGI, 0, 25)"),
        ("11", "steps_between(MINISHOGI, -1, 0)"),
        ("11", 'bridge_between(*(place_kings(MINISHOGI, (24, 0, "b"), hands) for hands in ("G", "")))'),
        ("11", 'find_whole_game(Position.from_sfen("k4/5/1g1g1/2K2/5 b 2R2B2S2P", MINISHOGI))'),
    ],
)
def test_a_copied_function_refuses_what_it_would_get_wrong(copied, lesson, call):
    with pytest.raises((TypeError, ValueError, IndexError, AssertionError, NotImplementedError)):
        eval(call, copied[lesson])


@pytest.mark.parametrize("sfen", [NIFU, "3Kk/5/5/5/5 b 2R2B2G2S2P"])
def test_lesson_10s_search_finds_no_history_for_a_position_that_breaks_a_rule(copied, sfen):
    position = Position.from_sfen(sfen, MINISHOGI)
    assert copied["10"]["search_backward"](position) is None and find_history(position).reachable is False


@pytest.mark.parametrize(("files", "ranks"), [(1, 4), (4, 1), (2, 5), (5, 3)])
def test_lesson_11s_kings_find_every_step(copied, files, ranks):
    game, names = Variant(files, ranks, pieces={"K": 2}), copied["11"]
    for state, following in names["king_graph_of"](game).items():
        by_the_rules = names["play_board_moves"](names["place_kings"](game, state))
        assert sorted(following) == sorted(map(names["state_of"], by_the_rules))
