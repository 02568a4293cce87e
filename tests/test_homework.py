"""The homework, through the real nbgrader: from the release to grades.csv."""

import csv
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest
from lesson_tools import PATHS

from shogicount.cli import main

HOMEWORK = Path(__file__).parents[1] / "homework"
SETS = sorted(path.name for path in (HOMEWORK / "source").iterdir())
STUB = "# YOUR CODE HERE\n    raise NotImplementedError()"

# For each function: the answer to its visible example, and the nearest that the package comes to it.
SHORTCUTS = {
    "weighable": ("4", "len(Mawari(len(weights), (0, *weights), None, False).distances()) - 1"),
    "lucky_tickets": ("10", "Mawari(1, range(10), None, False, 11).corner_count(2 * half)"),
    "varied_walks": ("2", "Mawari(1, distances, None, False, period + 1).corner_count(throws)"),
    "climbs": ("4", "Mawari(1, strides, None, False).corner_count(stairs, mod=modulus)"),
    "solved": ("2 ** sympy.Symbol('n') + 3 ** sympy.Symbol('n')", "Mawari().closed_form(sympy.Symbol('n'))"),
    "counterexample": (
        "(2, 2, 0)",
        "None if claim(2, 1, 1) == count_labelled(Variant(2, 1, pieces={'K': 2})) else (2, 1, 1)",
    ),
    "roomings": ("20", "count_positions(Variant(guests, 1, pieces=dict(zip('RBGSNLP', beds))))"),
    "small_hands": (
        "30",
        "count_positions(Variant(squares, 1, pieces={'K': 2} | dict(zip('GRBSNLP', next(zip(*kinds))))))",
    ),
    "even_vowels": ("4", "Mawari(1, range(vowels + consonants), None, False, 3).corner_count(length)"),
    "hidden_factor": ("3", "len(Mawari().distances())"),
    "wait_for": (
        "4",
        "Odds(Mawari(1, (0, 1), None, False, len(pattern) + 1), (1 - heads, heads)).expected_throws(1)",
    ),
    "no_empty_line": ("4", "count_positions(Variant(columns, rows, pieces={'G': counters}))"),
    "cards": ("3", "count_positions(Variant(side, side, pieces={'G': holes}), up_to_mirror=True)"),
    "floors": ("3", "count_check_free(Variant(columns, rows, pieces={'K': 2}))"),
    "anagram": ("'ONNO'", "sample_positions('minishogi', 1, seed=number)[0].sfen()"),
}


def source(name):
    return nbformat.read(HOMEWORK / "source" / name / f"{name}.ipynb", as_version=4)


def having(notebook, role):
    """The cells that nbgrader takes for a "solution" or a "grade"."""
    return [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get(role)]


def functions(notebook):
    return {
        cell.metadata.nbgrader.grade_id: cell
        for cell in having(notebook, "solution")
        if cell.cell_type == "code"
    }


def answered(released, name, student):
    """The released notebook, as that student hands it in."""
    notebook, model = nbformat.read(released, as_version=4), functions(source(name))
    for function, cell in functions(notebook).items():
        visible, package = SHORTCUTS[function]
        cell.source = {
            "model": model[function].source,
            "blank": cell.source,
            "visible": cell.source.replace(STUB, f"return {visible}"),
            "package": "from shogicount import *\n" + cell.source.replace(STUB, f"return {package}"),
        }[student]
    return notebook


@pytest.fixture
def nbgrader(tmp_path, unavailable):
    """Runs an nbgrader command in a copy of the homework folder."""
    if not importlib.util.find_spec("nbgrader"):
        unavailable('nbgrader is not installed; pip install -e ".[teach]" adds it.')
    shutil.copy(HOMEWORK / "nbgrader_config.py", tmp_path)
    shutil.copytree(HOMEWORK / "source", tmp_path / "source")

    activated = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}

    def run(*words):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *words],
            cwd=tmp_path,
            env=activated,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.slow
@pytest.mark.parametrize("name", SETS)
def test_from_release_to_marks(name, nbgrader, tmp_path):
    nbgrader("generate_assignment", name)
    released = tmp_path / "release" / name / f"{name}.ipynb"
    handed_out = "\n".join(cell.source for cell in nbformat.read(released, as_version=4).cells)
    original = "\n".join(cell.source for cell in source(name).cells)
    secrets = re.findall(r"### BEGIN [A-Z ]+\n(.*?)### END", original, re.S)
    assert len(secrets) == 10 and handed_out.count(STUB) == 5
    lines = [line.strip() for secret in secrets for line in secret.splitlines()]
    assert [line for line in lines if len(line) > 25 and "import" not in line and line in handed_out] == []
    assert not re.search("Model answer|Marking guide|HIDDEN|SOLUTION", handed_out)

    for student in ("model", "blank", "package", "visible"):
        folder = tmp_path / "submitted" / student / name
        folder.mkdir(parents=True)
        nbformat.write(answered(released, name, student), folder / released.name)
    nbgrader("autograde", name)
    nbgrader("export")
    with (tmp_path / "grades.csv").open(newline="") as file:
        marks = {
            row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in csv.DictReader(file)
        }
    assert marks == {"model": (20, 24), "blank": (0, 24), "package": (0, 24), "visible": (0, 24)}

    # The shortcuts lost their marks by being wrong, and not by failing to run.
    for student in ("package", "visible"):
        graded = nbformat.read(tmp_path / "autograded" / student / name / released.name, as_version=4)
        errors = {
            output.ename for cell in graded.cells for output in cell.get("outputs", ()) if "ename" in output
        }
        assert "AssertionError" in errors and not errors & {"NameError", "SyntaxError", "NotImplementedError"}


@pytest.mark.parametrize("name", SETS)
def test_the_visible_answers_pass_the_visible_examples(name):
    notebook, names = source(name), {}
    for function, cell in functions(notebook).items():
        cell.source = cell.source.split("### BEGIN")[0] + f"return {SHORTCUTS[function][0]}"
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source.split("### BEGIN HIDDEN")[0], names)
    assert all(
        cell.source.split("### BEGIN HIDDEN")[0].count("assert") for cell in having(notebook, "grade")[:-1]
    )


@pytest.mark.parametrize("name", SETS)
def test_a_set_ends_in_a_written_answer_with_a_guide_and_asks_nothing_from_a_lesson(name):
    written = having(source(name), "grade")[-1]
    assert written.cell_type == "markdown" and re.match(
        r"\*\*Model answer.*\*\*Marking guide", written.source, re.S
    )
    taught = "".join(path.read_text(encoding="utf-8") for path in PATHS.values())
    assert [function for function in functions(source(name)) if f"def {function}(" in taught] == []


@pytest.mark.parametrize("command", ["notebooks", pytest.param("export", marks=pytest.mark.slow)])
def test_homework_is_not_handed_out_with_the_lessons(command, tmp_path):
    assert main([command, str(tmp_path)]) == 0
    assert not any("HIDDEN TESTS" in path.read_text(encoding="utf-8") for path in tmp_path.iterdir())


@pytest.mark.slow
def test_a_teacher_changes_a_problems_number(nbgrader, tmp_path):
    """As docs/teaching.md says: in the model, in `expected`, and in the visible example."""
    path = tmp_path / "source" / "set1" / "set1.ipynb"
    half_done = path.read_text().replace("base = 10", "base = 8").replace("(1) == 10", "(1) == 8")
    path.write_text(half_done)
    assert "Success" not in nbgrader("validate", str(path))
    path.write_text(half_done.replace("base=10", "base=8"))
    assert "Success" in nbgrader("validate", str(path))
