"""`export` and `notebooks` hand out what a lesson's code gives, whatever outputs were saved with it."""

import re

import nbformat
import pytest
from lesson_tools import all_text, code_cells, edited, new_cell, new_text, read, save, with_tag
from nbformat.v4 import new_output

from shogicount.cli import main
from shogicount.teach import lessons, runner

pytestmark = pytest.mark.usefixtures("kernels_end_at_once")

both_commands = pytest.mark.parametrize("command", ["notebooks", "export"])


def written(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.iterdir())


def set_parameter(notebook, name, value):
    (cell,) = with_tag(notebook, "parameters")
    cell.source = edited(cell.source, {name: value})


def only_edited(notebook):
    set_parameter(notebook, "golds", 3)
    return notebook


def run_and_edited_again(notebook):
    set_parameter(notebook, "golds", 2)
    return only_edited(runner.run(notebook))


def run_in_part(notebook):
    start = only_edited(notebook).copy()
    start.cells = notebook.cells[:16]
    notebook.cells[:16] = runner.run(start).cells
    return notebook


@pytest.mark.slow
@both_commands
@pytest.mark.parametrize("steps", [only_edited, run_and_edited_again, run_in_part])
def test_an_edited_lesson_is_run_on_a_copy(tmp_path, command, steps, capsys):
    nbformat.write(steps(read("02")), path := tmp_path / "mine.ipynb")
    before = path.read_bytes()
    assert main([command, str(out := tmp_path / "out"), "--from", str(tmp_path)]) == 0
    assert "Running a copy of mine.ipynb, since" in capsys.readouterr().out and path.read_bytes() == before
    assert "the answer is 1,003,976,292" in written(out) and "24,344,284,236" not in written(out)


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "name"), [("13", "weight_limit"), ("05", "files")])
def test_an_edit_that_changes_no_output_loses_none(tmp_path, lesson, name):
    set_parameter(notebook := read(lesson), name, 9)
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    assert main(["notebooks", str(tmp_path / "out"), "--from", str(tmp_path)]) == 0
    assert all_text(lessons.read(tmp_path / "out" / "mine.ipynb")) == all_text(read(lesson))


@pytest.mark.parametrize(
    ("edit", "as_run"),
    [
        (lambda cells: cells.append(new_text("A note")), True),
        (lambda cells: cells[1].metadata.update(jupyter={"source_hidden": True}), True),
        (lambda cells: cells.append(new_cell("1")), False),
        (lambda cells: cells.pop(1), False),
        (lambda cells: cells.insert(1, cells.pop(2)), False),
        (lambda cells: cells[1].outputs.append(new_output("stream", text="1")), False),
        (lambda cells: cells[1].metadata.update(tags=["skip-execution"]), False),
    ],
)
def test_the_fingerprint_covers_code_and_outputs_but_not_text(edit, as_run):
    edit((notebook := read("00a")).cells)
    assert code_cells(notebook) and runner.is_as_run(notebook) == as_run


@both_commands
def test_a_failed_run_names_the_cell_and_the_flag_which_then_runs_nothing(tmp_path, command, capsys):
    marker = tmp_path / "it ran"
    saved = new_cell("open('it ran', 'w').close(); assert False", outputs=[new_output("stream", text="old")])
    save(tmp_path, new_text("Fine"), name="a")
    save(tmp_path, new_text("A title"), saved, name="b")
    words = [command, str(out := tmp_path / "out"), "--from", str(tmp_path)]
    assert main([*words, "--no-run"]) == 0 and "old" in written(out) and not marker.exists()
    words[1] = str(tmp_path / "other")
    assert main(words) == 1 and marker.exists() and not (tmp_path / "other").exists()
    assert re.search(r"b\.ipynb.*cell 2 failed: AssertionError.*--no-run", capsys.readouterr().err)


@pytest.mark.slow
@both_commands
def test_a_refreshed_lesson_is_run_again_only_when_asked(tmp_path, command):
    data, path = tmp_path / "data.txt", save(tmp_path, "print(open('data' + '.txt').read())")
    data.write_text("first")
    assert main(["refresh", str(path)]) == 0
    data.write_text("second")
    for flags, wanted in [([], "first"), (["--run"], "second")]:
        assert main([command, str(tmp_path / wanted), "--from", str(tmp_path), *flags]) == 0
        assert wanted in written(tmp_path / wanted)


@pytest.mark.slow
def test_the_result_of_a_cell_with_a_progress_bar_is_on_its_page(tmp_path):
    save(tmp_path, "from tqdm.auto import tqdm\nsum(k * k for k in tqdm(range(1000)))")
    assert main(["export", str(tmp_path / "out"), "--from", str(tmp_path)]) == 0
    assert "332833500" in written(tmp_path / "out")
