"""Every lesson runs in a fresh kernel: as it is stored, with other parameters, and as readers treat it."""

import re

import pytest
from lesson_cases import BAD_VALUES, LESSONS, WORDING, other_game
from lesson_cases.common import spelt_out
from lesson_tools import (
    MOVE_CONTROLS,
    PATHS,
    Typed,
    all_text,
    code_cells,
    defaults,
    defined_in,
    exercise_names,
    is_plot,
    new_cell,
    read,
    solutions,
    text,
    with_tag,
)

from shogicount.teach import lessons, runner

pytestmark = pytest.mark.usefixtures("kernels_end_at_once")

WRONG_PLURAL = r"(?<![\w,./=+×-])(?<!= )1 (?:more |equal |different )?(?!is\b|has\b|gives\b)[a-z]+s\b|\(\d+,\)"

# Follows each open plot: nothing of it may lie outside the file that savefig would write.
SAVES_WHOLE = """
fig.draw_without_rendering()
assert all(fig.bbox_inches.contains(*corner) for corner in fig.get_tightbbox().corners())"""

# Goes before a lesson, and keeps the plain text of all that it displays in `said`.
LISTEN = """
import re
said = ""
def _listen(message):
    global said
    said += message["content"]["data"].get("text/plain", "") + "\\n"
    return message
get_ipython().display_pub.register_hook(_listen)"""

# The long lessons, and the case that stands in for each without --full.
LONG = {"09": "minishogi", "10": "minishogi"}


def run_and_solve(notebook, claim, complain):
    """Run the lesson, assert the claim, and then run its worked solutions."""
    worked = solutions(notebook)
    for cell in code_cells(notebook):
        if is_plot(cell):
            cell.source += SAVES_WHOLE
    notebook.cells = [new_cell(LISTEN), *notebook.cells, *map(new_cell, [f"assert {claim}", *worked])]
    fresh = runner.run(notebook)
    for warning in runner.warnings(fresh):
        (complain if "Warning" in warning and "Traceback" not in warning else pytest.fail)(warning)
    solved = fresh.cells[len(fresh.cells) - len(worked) :]
    verdicts = ["".join(output.get("text", "") for output in cell.outputs) for cell in solved]
    assert verdicts == ["Right.\n"] * len(exercise_names(notebook))
    assert re.findall(WRONG_PLURAL, all_text(fresh)) == []
    return fresh


def slow_if(slow, *values):
    return pytest.param(*values, marks=[pytest.mark.slow] if slow else [])


@pytest.mark.parametrize("lesson", [slow_if(lesson in LONG, lesson) for lesson in PATHS])
def test_the_lesson_as_stored(lesson, complain):
    stored = read(lesson)
    fresh = run_and_solve(read(lesson), LESSONS[lesson][0](spelt_out(defaults(stored))), complain)
    for old, new in zip(stored.cells, fresh.cells[1:]):
        if text(old) != text(new):
            complain(f"Lesson {lesson} stores {text(old)} but gives {text(new)}; run `shogicount refresh`.")


@pytest.mark.slow
@pytest.mark.parametrize("lesson", PATHS)
def test_two_cases_change_the_lessons_result(lesson):
    claim, cases = LESSONS[lesson]
    usual = defaults(read(lesson))
    assert all(case.keys() <= usual.keys() for case in cases.values())
    assert len({claim(spelt_out(usual | case)) for case in [{}, *cases.values()]}) >= 3


@pytest.mark.parametrize(
    ("lesson", "case"),
    [slow_if(case != LONG.get(lesson), lesson, case) for lesson in LESSONS for case in LESSONS[lesson][1]],
)
def test_other_parameters(lesson, case, complain):
    claim, cases = LESSONS[lesson]
    claimed = claim(spelt_out(defaults(read(lesson)) | cases[case]))
    said = all_text(run_and_solve(read(lesson, cases[case]), claimed, complain))
    if case.startswith("minishogi"):
        assert "5×5 board" not in said and re.search(r"(For|of|for) minishogi", said)
    if (lesson, case) in WORDING:
        wanted, unwanted = WORDING[lesson, case]
        assert wanted in said and unwanted not in said


@pytest.mark.slow
@pytest.mark.parametrize("lesson", PATHS)
def test_cells_run_twice_and_controls_follow_the_game(lesson):
    parameters = other_game(defaults(read(lesson)))
    notebook, cells, repeats, moves = read(lesson, parameters), [], [], []
    for cell in code_cells(notebook):
        cells.append(cell)
        if lessons.tagged(cell, "control"):
            moves.append(len(cells))
            cells.append(new_cell(MOVE_CONTROLS))
        elif not lessons.tagged(cell, "parameters"):
            repeats.append(len(cells) - 1)
            cells.append(new_cell(cell.source))
    notebook.cells = cells
    fresh = runner.run(notebook).cells
    assert [text(fresh[i + 1]) for i in repeats] == [text(fresh[i]) for i in repeats]
    name = "3 golds with faces 0, 1, 5, 10, 100" if "golds" in parameters else "minishogi"
    assert all(name in "".join(text(fresh[i])) for i in moves)
    said = "".join(part for cell in fresh for part in text(cell))
    assert "variant" not in parameters or ("5×5 board" not in said and "minishogi" in said)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", PATHS)
def test_the_open_cells_need_no_collapsed_one(lesson):
    notebook = read(lesson, other_game(defaults(read(lesson))))
    notebook.cells = [cell for cell in notebook.cells if not lessons.collapsed(cell)]
    assert not with_tag(notebook, "control")
    run_and_solve(notebook, "True", pytest.fail)


@pytest.mark.parametrize("lesson", PATHS)
def test_a_bad_value_is_refused_by_name_in_the_parameters_cell(lesson):
    for name in defaults(read(lesson)).keys() - {"sfen"}:  # A position that cannot be read stops nothing.
        for value in BAD_VALUES[name]:
            with pytest.raises((TypeError, ValueError), match=f"(?i){name.removeprefix('sfen_')}"):
                defined_in(lesson, **{name: value})


@pytest.mark.parametrize("lesson", PATHS)
def test_numpys_numbers_are_stored_as_pythons(lesson):
    def stored(parameters):
        return {name: repr(value) for name, value in defined_in(lesson, **parameters).items() if name.isupper()}

    as_numpy = {
        name: Typed(re.sub(r"(?<![\w.])\d+(?![\w.])", r"__import__('numpy').int64(\g<0>)", repr(value)))
        for name, value in defaults(read(lesson)).items()
    }
    assert stored(as_numpy) == stored({})
