"""`refresh` changes outputs and execution counts, and nothing that a person set."""

import os
import re
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from lesson_tools import new_cell, save, text

from shogicount.cli import main
from shogicount.teach import lessons, runner

unix_only = pytest.mark.skipif(os.name == "nt", reason="It needs Unix's links, modes or signals.")


@pytest.mark.usefixtures("kernels_end_at_once")
def test_refreshing_twice_changes_nothing_and_stores_no_progress_bar(tmp_path, capsys):
    source = """from tqdm.auto import tqdm
from shogicount import Mawari, progress, show
print(set("abcdefgh"), list(tqdm(range(3))))
show.track(3, title="A track")"""
    path = save(tmp_path, source, "progress.PATIENCE = -1\nMawari().corner_count(7)")
    assert main(["refresh", str(tmp_path)]) == main(["refresh", str(path)]) == 0
    assert re.findall(r": (\w+)\n", capsys.readouterr().out) == ["refreshed", "unchanged"]
    assert "widget" not in path.read_text(encoding="utf-8")
    assert text(lessons.read(path).cells[1]) == ["24344284236"]


@unix_only
def test_what_a_person_set_is_kept(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    of_cell = {"jupyter": {"source_hidden": True}, "slideshow": {"slide_type": "slide"}, "editable": False}
    of_lesson = {"authors": [{"name": "A teacher"}], "kernelspec": {"name": "mine", "display_name": "Mine"}}
    of_a_run = {"widgets": {"state": {}}, "language_info": {"name": "python", "version": "3.0"}}
    cell = new_cell(
        "open('beside.txt').read()", metadata=of_cell | {"execution": {"iopub.status.busy": "noon"}}
    )
    real = save(tmp_path / "elsewhere", cell, metadata=of_lesson | of_a_run)
    real.chmod(0o640)
    (link := tmp_path / "link.ipynb").symlink_to(real)
    neighbours = [tmp_path / "beside.txt", link.with_suffix(".tmp"), real.with_suffix(".tmp")]
    for neighbour in neighbours:
        neighbour.write_text("mine")
    files = set(tmp_path.rglob("*"))

    assert main(["refresh", str(link)]) == 0
    notebook = nbformat.read(real, 4)
    assert text(notebook.cells[0]) == ["'mine'"]  # The kernel ran in the lesson's folder.
    assert notebook.cells[0].metadata == of_cell
    assert runner.is_as_run(notebook, tmp_path) and notebook.metadata.pop(runner.FINGERPRINT)
    assert notebook.metadata == of_lesson | {"language_info": {"name": "python"}}
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert set(tmp_path.rglob("*")) == files and all(path.read_text() == "mine" for path in neighbours)


@pytest.mark.slow
def test_a_save_during_the_run_is_kept(tmp_path, capsys):
    path = save(tmp_path, "open('lesson.ipynb', 'a').write(' ')")
    before = path.read_bytes()
    assert main(["refresh", str(path)]) == 1
    assert path.read_bytes() == before + b" " and "saved during the run" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("assert 1 == 2", "cell 1 failed: AssertionError"),
        ("import warnings; warnings.warn('old')", "a cell warned"),
        ("from shogicount import show; show.control(lambda: 1 / 0)", "ZeroDivisionError"),
        ("import os; os._exit(1)", "its kernel died"),
        ("import time; time.sleep(600)", "allow more with --timeout"),
    ],
)
def test_a_failed_run_leaves_the_lesson_alone(tmp_path, source, reason, capsys):
    path = save(tmp_path, source)
    before = path.read_bytes()
    assert main(["refresh", str(path), "--timeout", "1" if "sleep" in source else "600"]) == 1
    said = capsys.readouterr().err
    assert path.read_bytes() == before and "left as it is" in said and reason in said


@pytest.mark.slow
@unix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt_is_one_sentence_and_stops_the_kernel(tmp_path, name):
    path = save(tmp_path, "import os, time; os.mkdir(f'kernel {os.getpid()}'); time.sleep(600)")
    before, command = path.read_bytes(), [sys.executable, "-m", "shogicount", "refresh", str(path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not (started := list(tmp_path.glob("kernel *"))) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        said = process.communicate(timeout=60)[1]
    assert said.count("\n") == 1 and str(path) in said and "interrupted" in said
    assert (process.returncode, path.read_bytes()) == (130, before)
    with pytest.raises(ProcessLookupError):
        os.kill(int(started[0].name.split()[1]), 0)
