"""What `notebooks` and `export` have in common: which lessons, without which answers, written how."""

import errno
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from lesson_tools import PATHS, PNG, exercise_names, new_cell, new_text, read, save, text, with_tag
from nbformat.v4 import new_output

from shogicount import __version__
from shogicount.cli import main
from shogicount.teach import lessons

both_commands = pytest.mark.parametrize("command", ["notebooks", "export"])


UNRUN_AND_UNSOLVED = ["--no-run", "--no-solutions"]
HOMEWORK = Path(__file__).parents[2] / "homework" / "source" / "set1"


def everything(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.iterdir())


def test_an_edited_copy_is_never_overwritten(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path)]) == 0
    edited, deleted, *_ = copies = lessons.find(tmp_path)
    assert [path.read_bytes() for path in copies] == [path.read_bytes() for path in lessons.find()]
    edited.write_text("my notes")
    deleted.unlink()
    assert main(["notebooks", str(tmp_path)]) == 0
    assert edited.read_text() == "my notes" and deleted.exists()
    out, err = capsys.readouterr()
    assert [path for path in copies if path.name in out] == [edited] and "--replace" not in out and not err
    with pytest.raises(SystemExit):
        main(["notebooks", str(tmp_path), "--replace"])


@both_commands
@pytest.mark.parametrize("flags", [[], ["--no-solutions"]])
def test_solutions_can_be_left_out(tmp_path, command, flags):
    assert main([command, str(tmp_path), "--lessons", "01", *flags]) == 0
    lesson, said = read("01"), everything(tmp_path)
    folds = [re.search("<summary>.*?</summary>", cell.source)[0] for cell in with_tag(lesson, "solution")]
    assert {fold in said for fold in folds} == {not flags}
    assert all(name in said for name in exercise_names(lesson))


@both_commands
@pytest.mark.parametrize("earlier", ["notebooks", "export"])
@pytest.mark.parametrize("below", ["", ".ipynb_checkpoints"])
def test_a_folder_that_would_still_hold_a_solution_is_refused(tmp_path, earlier, command, below, capsys):
    save(source := tmp_path, new_text("42", metadata={"tags": ["solution"]}), name="solved")
    save(source, new_text("A question"), name="other")
    out = tmp_path / "out"
    assert main([earlier, str(out / below), "--from", str(source), "--lessons", "solved"]) == 0
    before = set(out.rglob("*"))
    replace = ["--replace"] * (command == "export")
    assert (
        main([command, str(out), "--from", str(source), "--lessons", "other", "--no-solutions", *replace]) == 1
    )
    assert re.search(r"solved\.(ipynb|html); name a new folder, or move", capsys.readouterr().err)
    assert set(out.rglob("*")) == before


@both_commands
def test_lessons_without_solutions_can_be_added_to_a_folder(tmp_path, command, capsys):
    for lesson in ("00a", "04", "04"):
        assert main([command, str(tmp_path), "--lessons", lesson, "--no-solutions"]) == 0
    assert not capsys.readouterr().err


@pytest.mark.slow
def test_resetting_changes_no_exercise_of_the_course(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path), "--no-solutions"]) == 0
    assert not capsys.readouterr().err
    for path in lessons.find():
        asked = [cell.source for cell in lessons.read(path).cells if not lessons.tagged(cell, "solution")]
        assert [cell.source for cell in lessons.read(tmp_path / path.name).cells] == asked


@both_commands
def test_a_teachers_answers_are_not_handed_out(tmp_path, command, capsys):
    right = [new_output("stream", text="Right.")]
    answered = [
        'mine = 3619937\ncheck_answer("2.2", mine)',
        "check_answer(\n    '2.2',\n    answer=3619937)  # 3619937",
        'def helper():\n    return 3619937\n\ndef mine(a, b):\n    return helper()\n\ncheck_answer("2b", mine)',
    ]
    cells = [new_cell(source, outputs=right, metadata={"tags": ["exercise"]}) for source in answered]
    solution = new_text("3619937 ![](answer.png)", metadata={"tags": ["solution"]})
    (tmp_path / "answer.png").write_bytes(PNG)
    save(tmp_path, *cells, solution)
    assert main([command, str(out := tmp_path / "out"), "--from", str(tmp_path), *UNRUN_AND_UNSOLVED]) == 0
    assert "3619937" not in everything(out) and "Right." not in everything(out)
    assert not capsys.readouterr().err
    if command == "notebooks":
        assert [cell.source for cell in lessons.read(out / "lesson.ipynb").cells[:3]] == [
            *['check_answer("2.2", ...)'] * 2,
            'def mine(a, b):\n    return ...\n\ncheck_answer("2b", mine)',
        ]


@pytest.mark.parametrize("command", ["notebooks", pytest.param("export", marks=pytest.mark.slow)])
@pytest.mark.parametrize("words", [["03", "02"], ["2", "０３", "02"], [PATHS["02"].stem, PATHS["03"].name]])
def test_some_lessons_only(tmp_path, command, words):
    assert main([command, str(tmp_path), "--lessons", *words]) == 0
    assert {path.stem for path in tmp_path.iterdir()} - {"index"} == {PATHS["02"].stem, PATHS["03"].stem}


def test_an_unknown_lesson_is_refused(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path), "--lessons", "00", "99"]) == 1
    assert ", ".join(PATHS) in capsys.readouterr().err and not list(tmp_path.iterdir())


@both_commands
def test_a_byte_order_mark_is_read_and_a_hidden_file_is_skipped(tmp_path, command):
    path = save(tmp_path, new_text("# 将棋"), name="a")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    (tmp_path / "._a.ipynb").write_bytes(b"\0\5\x16\7")
    assert main([command, str(tmp_path / "out"), "--from", str(tmp_path)]) == 0
    assert "将棋" in everything(tmp_path / "out")


SHELL = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}}


@pytest.mark.parametrize(
    "content",
    ["not json", "[]", "{}", *(json.dumps(SHELL | {"cells": cells}) for cells in (None, {}, [None], [{}]))],
)
def test_a_broken_notebook_is_named(tmp_path, content, capsys):
    (broken := tmp_path / "broken.ipynb").write_text(content)
    assert main(["export", str(tmp_path / "pages"), "--from", str(tmp_path)]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert str(broken) in message and not (tmp_path / "pages").exists()


def test_pictures_and_linked_files_are_copied_with_a_notebook(tmp_path, capsys):
    (source := tmp_path / "mine").mkdir()
    (source / "img").mkdir()
    names = ["my pic.png", "img/絵.png", "data.csv", "read #1.txt"]
    for name in [*names, "unused.png", "../outside.png"]:
        (source / name).write_bytes(PNG)
    save(
        source,
        new_text('![](my%20pic.png) <img src="./img/絵.png"> [data](data.csv) ![](../outside.png)'),
        "open('read #1.txt')",
    )
    assert main(["notebooks", str(out := tmp_path / "deep" / "out"), "--from", str(source), "--no-run"]) == 0
    assert set(out.parent.rglob("*.*")) == {out / name for name in [*names, "lesson.ipynb"]}
    assert re.search("cell 1.*outside.png", capsys.readouterr().err)


@pytest.mark.slow
@both_commands
def test_a_write_that_fails_half_way_leaves_no_cut_file(tmp_path, command):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "shogicount", command, tmp_path, "--lessons", "02"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and os.strerror(errno.EFBIG) in done.stderr and done.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("minor", [4, 5])
def test_the_install_cell_comes_first_once_and_takes_any_text(tmp_path, minor, monkeypatch, recwarn):
    lesson = SHELL | {"nbformat_minor": minor, "cells": []}
    (tmp_path / "lesson.ipynb").write_text(json.dumps(lesson))
    url = 'shogicount @ file:///it\'s a "{wheel}" $HOME'
    assert main(["notebooks", str(tmp_path / "a"), "--from", str(tmp_path), "--install-from", "old"]) == 0
    again = ["notebooks", str(tmp_path / "b"), "--from", str(tmp_path / "a"), "--no-run"]
    assert main([*again, "--install-from", url]) == 0
    (cell,) = lessons.read(tmp_path / "b" / "lesson.ipynb").cells
    assert ("id" in cell) == (minor == 5) and not text(cell) and not recwarn

    asked = []
    failure = subprocess.CompletedProcess([], 1, stderr="No such file")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: asked.append(command) or failure)
    monkeypatch.setattr(sys, "path", sys.path[:])
    for versions in ([__version__], ["10.0.0", "1.0.0"], [], ["1.0.0"]):
        helpers = [SimpleNamespace(version=version) for version in versions]
        monkeypatch.setattr("importlib.metadata.distributions", lambda name, helpers=helpers: helpers)
        if versions in ([], ["1.0.0"]):
            with pytest.raises(RuntimeError, match="No such file"):
                exec(cell.source, {})
        else:
            exec(cell.source, {})
    assert asked == [[sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", url]] * 2


@pytest.mark.parametrize(
    ("needed", "installed", "loaded", "installs", "restarts"),
    [
        ("1.1.0", "1.1.0.post1", "1.1.0.post1", 0, False),
        ("1.1.0", "1.2.0rc1", "1.2.0rc1", 0, False),
        ("1.2.0rc1", "1.2.0", "1.2.0", 0, False),
        ("1.2.0", "1.10.0+mine", "1.10.0+mine", 0, False),
        ("1.2.0", "1.2.0rc1", "1.2.0rc1", 1, True),
        ("1.1.0.post1", "1.1.0", "1.1.0", 1, True),
        ("1.2.0", "1.2.0", "1.1.0", 0, True),
        ("1.2.0", "1.0.0", None, 1, True),  # The first releases had no __version__.
    ],
)
def test_the_install_cell_asks_for_a_restart_for_as_long_as_an_old_helper_is_loaded(
    tmp_path, monkeypatch, needed, installed, loaded, installs, restarts
):
    monkeypatch.setattr("shogicount.teach.handout.__version__", needed)
    assert main(["notebooks", str(tmp_path), "--lessons", "00", "--install-from", "wheel"]) == 0
    cell, asked = lessons.read(*tmp_path.iterdir()).cells[0], []
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: asked.append(1) or SimpleNamespace(returncode=0))
    monkeypatch.setattr(
        "importlib.metadata.distributions",
        lambda name: [SimpleNamespace(version=needed if asked else installed)],
    )
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setitem(sys.modules, "shogicount", SimpleNamespace(**{"__version__": loaded} if loaded else {}))
    for _ in range(3):
        with pytest.raises(RuntimeError, match="restart the kernel") if restarts else nullcontext():
            exec(cell.source, {})
    assert len(asked) == installs


EXERCISE = {"tags": ["Exercise"]}
ANSWERED = 'def f(n, faces=(0, 1)) -> int:\n    return 42\ncheck_answer("2b", f)'


def test_a_function_is_reset_to_its_first_line(tmp_path):
    save(tmp_path, new_cell(ANSWERED, metadata=EXERCISE), new_cell("", metadata=EXERCISE))
    assert main(["notebooks", str(tmp_path / "out"), "--from", str(tmp_path), *UNRUN_AND_UNSOLVED]) == 0
    reset = lessons.read(tmp_path / "out" / "lesson.ipynb").cells[0].source
    assert reset == 'def f(n, faces=(0, 1)):\n    return ...\n\ncheck_answer("2b", f)'


@both_commands
def test_what_would_leak_an_answer_or_erase_a_task_is_refused_before_any_run(tmp_path, command, capsys):
    save(
        tmp_path,
        new_cell(ANSWERED, metadata=EXERCISE),
        new_cell("f(1)", outputs=[new_output("stream", text="42")]),
        new_text("42", metadata=EXERCISE),
        new_text("<summary>Solution</summary>"),
        "1",
        'check_answer("1.1", 14)',
        new_cell("weights = [3, 5, 8]", metadata=EXERCISE),
        new_cell('weights = [3, 5, 8]\ncheck_answer("2a", ...)', metadata=EXERCISE),
        new_cell('def g(n):\n    # Use 3, 5 and 8.\n    return ...\ncheck_answer("2b", g)', metadata=EXERCISE),
    )
    assert main([command, str(tmp_path / "out"), "--from", str(tmp_path), "--no-solutions"]) == 1
    out, err = capsys.readouterr()
    assert re.findall(r"lesson.ipynb, cell (\d)", err) == list("346789")
    assert not out and not (tmp_path / "out").exists()


@both_commands
def test_a_homework_source_is_neither_published_nor_left_beside_the_lessons(tmp_path, command, capsys):
    assert main([command, str(tmp_path), "--from", str(HOMEWORK), "--no-solutions"]) == 1
    assert re.search(r"set1.ipynb, cell \d+: it is a model answer", capsys.readouterr().err)
    shutil.copy(HOMEWORK / "set1.ipynb", tmp_path)
    assert main([command, str(tmp_path), "--lessons", "00a", "--no-solutions"]) == 1
    assert "set1.ipynb; name a new folder" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["set1.ipynb"]


@both_commands
@pytest.mark.parametrize("below", ["", "pages"])
def test_a_file_is_not_taken_for_a_folder(tmp_path, command, below, capsys):
    (file := tmp_path / "notes.txt").write_text("mine")
    assert main([command, str(file / below), "--lessons", "00"]) == 1
    assert f"{file} is a file" in capsys.readouterr().err and file.read_text() == "mine"


def test_the_files_that_code_names_are_copied_and_no_others(tmp_path):
    needed = [
        "helper.py",
        "second.py",
        "kit/tools/dice.py",
        "data/walks.csv",
        "script.py",
        "Makefile",
        "ぎん.txt",
    ]
    for name in [*needed, "answers.py", "data/answers.csv", "walks", "key.txt", "old/walks.csv"]:
        (path := tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name, encoding="utf-8")
    code = [
        "import os, helper as answers\nif True:\n    import second\nfrom kit.tools import answers",
        'walks = Path("data") / "walks.csv", open("./Makefile"), "ぎん.txt", "monkey.txt"',
        "%run script.py",
        f'print("{"確率" * 50}0.125")',
    ]
    solution = new_cell("import answers; open('key.txt')", metadata={"tags": ["solution"]})
    save(tmp_path / "mine", *code, new_text(f"[long]({'確率' * 50}.txt)"), solution)
    assert (
        main(["notebooks", str(out := tmp_path / "out"), "--from", str(tmp_path / "mine"), *UNRUN_AND_UNSOLVED])
        == 0
    )
    assert {path for path in out.rglob("*") if path.is_file()} == {
        out / name for name in [*needed, "lesson.ipynb"]
    }
