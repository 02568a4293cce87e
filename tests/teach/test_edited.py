"""`export` and `notebooks` hand out what a lesson's code gives, whatever outputs were saved with it."""

import os
import re

import nbformat
import pytest
from lesson_tools import all_text, code_cells, edited, new_cell, new_text, read, save, with_tag
from nbformat.v4 import new_output

from shogicount.cli import main
from shogicount.teach import fingerprint, lessons, runner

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
def test_an_edited_lesson_is_run_and_its_file_is_left_alone(tmp_path, command, steps, capsys):
    nbformat.write(steps(read("02")), path := tmp_path / "mine.ipynb")
    before = path.read_bytes()
    assert main([command, str(out := tmp_path / "out"), "--from", str(tmp_path)]) == 0
    assert f"Running mine.ipynb in {tmp_path}, " in capsys.readouterr().out and path.read_bytes() == before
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
    out, err = capsys.readouterr()
    assert re.search(r"b\.ipynb.*cell 2 failed: AssertionError.*may have changed files.*--no-run", err)
    assert f"in {tmp_path}, where its cells can write" in out and not re.search("a copy|Nothing was", out + err)


@pytest.mark.slow
@both_commands
def test_a_refreshed_lesson_is_run_again_when_a_file_changes_or_when_asked(tmp_path, command, capsys):
    (mine := tmp_path / "mine").mkdir()
    path = save(mine, "from settings import SIDE\nprint('side', SIDE)")
    (mine / "settings.py").write_text("SIDE = 9")
    assert main(["refresh", str(path)]) == 0
    for i, (side, flags, runs) in enumerate([(9, [], False), (9, ["--run"], True), (37, [], True)]):
        (mine / "settings.py").write_text(f"SIDE = {side}")
        assert main([command, str(out := tmp_path / str(i)), "--from", str(mine), *flags]) == 0
        assert f"side {side}" in written(out) and ("Running" in capsys.readouterr().out) == runs


@pytest.fixture
def refreshed(tmp_path, monkeypatch):
    """It refreshes a lesson of this code, with no kernel, and returns a test of whether that still holds."""
    monkeypatch.setattr(runner, "_execute", lambda *_, **__: None)

    def refresh(code="1"):
        runner.refresh(path := save(tmp_path, code))
        return lambda: runner.is_as_run(lessons.read(path), tmp_path)

    return refresh


@pytest.mark.parametrize("name", ["never named.txt", "deep/down/data.csv", ".env"])
def test_any_file_that_comes_changes_or_goes_calls_for_a_run(tmp_path, refreshed, name):
    (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    for change in (lambda: file.write_text("1"), lambda: file.write_text("2"), file.unlink):
        assert (holds := refreshed())()
        change()
        assert not holds()


@pytest.mark.parametrize(
    "name", ["other.ipynb", ".ipynb_checkpoints/a.py", "__pycache__/a.pyc", ".git/index", ".DS_Store", "._a"]
)
def test_other_lessons_and_what_programs_leave_behind_call_for_no_run(tmp_path, refreshed, name):
    holds = refreshed()
    (file := tmp_path / name).parent.mkdir(exist_ok=True)
    file.write_text("1")
    assert holds()


def test_a_lesson_that_runs_another_follows_its_code(tmp_path, refreshed):
    other = save(tmp_path, "SIDE = 9", name="other")
    holds = refreshed("%run other.ipynb")
    assert runner.refresh(other) and holds()
    save(tmp_path, "SIDE = 37", name="other")
    assert not holds()


@pytest.mark.skipif(os.name == "nt", reason="It needs Unix's links and pipes.")
def test_links_are_followed_and_a_pipe_is_not_read(tmp_path, tmp_path_factory, refreshed):
    (tmp_path / "data").symlink_to(elsewhere := tmp_path_factory.mktemp("elsewhere"))
    (tmp_path / "broken").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe")
    assert (holds := refreshed())()
    (elsewhere / "walks.csv").write_text("1")
    assert not holds()


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_FILES"])
def test_a_lesson_in_a_folder_too_large_to_read_is_always_run(tmp_path, refreshed, monkeypatch, limit):
    monkeypatch.setattr(fingerprint, limit, 1)
    (tmp_path / "data.txt").write_text("12")
    assert not refreshed()()


def test_a_file_that_changes_during_the_run_calls_for_another(tmp_path, refreshed, monkeypatch):
    monkeypatch.setattr(runner, "_execute", lambda *_, **__: (tmp_path / "data.txt").write_text("new"))
    assert not refreshed()()


@pytest.mark.slow
def test_the_result_of_a_cell_with_a_progress_bar_is_on_its_page(tmp_path):
    save(tmp_path, "from tqdm.auto import tqdm\nsum(k * k for k in tqdm(range(1000)))")
    assert main(["export", str(tmp_path / "out"), "--from", str(tmp_path)]) == 0
    assert "332833500" in written(tmp_path / "out")
