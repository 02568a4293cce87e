"""Every lesson runs in a fresh kernel: as it is stored, and with other parameters."""

import ast
import re
from collections import Counter

import nbformat
import pytest
from lesson_cases import LESSONS
from papermill.parameterize import parameterize_notebook

from shogicount import check_answer
from shogicount.course import lessons, runner
from shogicount.course.exercises import EXERCISES

PATHS = {path.name[:2]: path for path in lessons.find()}

# Runs straight after a control's cell: each of its inputs goes to both ends, and the output must follow.
MOVE_CONTROLS = """
_inputs, _output = Out[max(Out)].children
_seen = {str(_output.outputs)}
for _widget in _inputs.children:
    _trait = "index" if hasattr(_widget, "options") else "value"
    _was = getattr(_widget, _trait)
    if _trait == "index":
        _ends = (0, len(_widget.options) - 1)
    elif hasattr(_widget, "max"):
        _ends = (_widget.min, _widget.max)
    else:
        _ends = (not _was,) if isinstance(_was, bool) else ("<b>$nonsense$",)
    for _value in (*_ends, _was):
        setattr(_widget, _trait, _value)
        assert _output.outputs
        _seen.add(str(_output.outputs))
assert len(_seen) > 1
"""


def with_tag(notebook, tag):
    return [cell for cell in notebook.cells if lessons.tagged(cell, tag)]


def text(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.get("outputs", ())]


def solutions(notebook):
    return re.findall(r"```python\n(.*?)```", "".join(c.source for c in with_tag(notebook, "solution")), re.S)


def defaults(notebook):
    (cell,) = with_tag(notebook, "parameters")
    values = {}
    exec(cell.source, {}, values)
    return values


def run_and_solve(notebook, claim, complain):
    """Run the lesson, assert the claim, and then run its worked solutions."""
    worked = solutions(notebook)
    notebook.cells += [nbformat.v4.new_code_cell(source) for source in [f"assert {claim}", *worked]]
    fresh = runner.run(notebook)
    for warning in runner.warnings(fresh):
        (complain if "Warning" in warning and "Traceback" not in warning else pytest.fail)(warning)
    verdicts = ["".join(text(cell)) for cell in fresh.cells[len(fresh.cells) - len(worked) :]]
    asked = [cell.source.split('"')[1] for cell in with_tag(notebook, "exercise")]
    assert verdicts == [f"Exercise {name}: right.\n" for name in asked]
    return fresh


@pytest.mark.parametrize("lesson", PATHS)
def test_the_lesson_as_stored(lesson, complain):
    stored, notebook = lessons.read(PATHS[lesson]), lessons.read(PATHS[lesson])
    for cell in with_tag(notebook, "control"):
        notebook.cells.insert(notebook.cells.index(cell) + 1, nbformat.v4.new_code_cell(MOVE_CONTROLS))
    fresh = run_and_solve(notebook, LESSONS[lesson][0](defaults(stored)), complain)
    found = {cell.id: text(cell) for cell in fresh.cells}
    for cell in stored.cells:
        if found[cell.id] != text(cell):
            complain(
                f"Lesson {lesson} stores {text(cell)} but gives {found[cell.id]}; run `shogicount refresh`."
            )


@pytest.mark.parametrize(
    ("lesson", "case"),
    [
        pytest.param(lesson, case, marks=() if case in always else pytest.mark.slow)
        for lesson, (_, always, cases) in LESSONS.items()
        for case in cases
    ],
)
def test_other_parameters(lesson, case, complain):
    claim, always, cases = LESSONS[lesson]
    notebook = lessons.read(PATHS[lesson])
    usual = defaults(notebook)
    assert len(always) >= 2 and cases[case].keys() <= usual.keys()
    if case in always:
        assert claim(usual | cases[case]) != claim(usual)
    notebook.metadata.papermill = {}
    for cell in notebook.cells:
        cell.metadata.setdefault("tags", [])
    run_and_solve(parameterize_notebook(notebook, cases[case]), claim(usual | cases[case]), complain)


@pytest.mark.parametrize("lesson", PATHS)
def test_the_shape_of_the_lesson(lesson):
    notebook = lessons.read(PATHS[lesson])
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert with_tag(notebook, "parameters") == [code[1]]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert notebook.metadata == runner.METADATA
    assert all(text(cell) == [runner.RUN_ME] for cell in with_tag(notebook, "control"))
    for target in re.findall(
        r"\]\((?!https:)([^)]+)\)", "".join(c.source for c in notebook.cells if c not in code)
    ):
        assert (PATHS[lesson].parent / target).exists()
    if lesson != "00":
        assert len(with_tag(notebook, "exercise")) >= 2
        assert sum("Model answer" in cell.source for cell in with_tag(notebook, "solution")) == 1


@pytest.mark.parametrize("lesson", PATHS)
def test_no_two_cells_bind_one_name(lesson):
    notebook, bound, looped = lessons.read(PATHS[lesson]), Counter(), set()
    for source in [cell.source for cell in notebook.cells if cell.cell_type == "code"] + solutions(notebook):
        names = set()
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef):
                names.add(node.name)
            elif isinstance(node, ast.Assign):
                stored = (n for target in node.targets for n in ast.walk(target) if isinstance(n, ast.Name))
                names |= {name.id for name in stored if isinstance(name.ctx, ast.Store)}
            elif isinstance(node, ast.For):
                looped |= {name.id for name in ast.walk(node.target) if isinstance(name, ast.Name)}
        bound.update(names)
    assert [name for name, cells in bound.items() if cells > 1 or name in looped] == []


@pytest.mark.parametrize("name", EXERCISES)
def test_a_wrong_answer_gets_the_hint(name, capsys):
    assert f'check_answer(\\"{name}\\", ...)' in PATHS[name.split(".")[0].zfill(2)].read_text(encoding="utf-8")
    right = EXERCISES[name].answer()
    check_answer(name, (lambda k: right[k] + (k == 3)) if isinstance(right, dict) else right + 1)
    assert capsys.readouterr().out == f"Exercise {name}: not yet. Hint: {EXERCISES[name].hint}\n"


@pytest.mark.parametrize(
    ("name", "answer", "verdict"),
    [
        ("7.3", 56.89, "right"),
        ("7.3", 57.0, "not yet"),
        ("1.1", "14", "without quotes"),
        ("3.2", 5, "function"),
    ],
)
def test_the_forms_of_an_answer(name, answer, verdict, capsys):
    check_answer(name, answer)
    assert verdict in capsys.readouterr().out
