"""A student's code sees neither the answers nor the teacher's files, and that costs the student no points."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from marking import process
from marking.confinement import _all_but, can_confine
from sheet_tools import HOMEWORK, marked, model, points, said


@pytest.fixture
def landlock(unavailable):
    if not can_confine():
        (unavailable if sys.platform == "linux" else pytest.skip)("This system has no Landlock.")


@pytest.mark.skipif(sys.platform == "win32", reason="Marking needs a system that can fork.")
def test_the_students_process_holds_no_right_value_and_no_secret(monkeypatch):
    monkeypatch.setenv("HUB_TOKEN", "a secret")
    look = "import os, sys\nprint(*(name for name in sys.modules if name.startswith('marking.')), *os.environ)"
    peek = "def counterexample(claim): return getattr(claim, 'wrong_only_at', None)"
    result = marked([look, peek], "counterexample")
    assert (
        "marking.worker" in said(result) and "marking.set" not in said(result) and "TOKEN" not in said(result)
    )
    assert result.marks["counterexample"].points == 0


@pytest.mark.usefixtures("landlock")
def test_the_answers_cannot_be_loaded():
    cheat = "from marking.sets import PROBLEMS\ndef edits(*case): return PROBLEMS['edits'].expected(*case)"
    assert points([cheat], "edits")["edits"] in (0, None)


@pytest.mark.usefixtures("landlock")
def test_the_teachers_files_can_be_neither_read_nor_written(tmp_path):
    (book := tmp_path / "gradebook.db").write_text("marks")
    (folder := tmp_path / "handed in").mkdir()
    (folder / "data.txt").write_text("mine")
    secret = [book, HOMEWORK / "marking/set1.py", HOMEWORK / "source/set1/set1.ipynb", __file__]
    refused = [
        *(f"open({str(path)!r})" for path in secret),
        f"open({str(book)!r}, 'w')",
        f"os.remove({str(book)!r})",
        f"os.truncate({str(book)!r}, 0)",
        f"open({str(folder / 'new')!r}, 'w')",
        "open(shogicount.__file__, 'r+')",
        "open(os.__file__, 'r+')",
    ]
    allowed = """import os, tempfile, shogicount, pandas
print(open('data.txt').read(), open('data.txt', 'w').write('new'), tempfile.TemporaryFile().write(b'1'))
print(shogicount.Mawari().corner_count(1) > 0, shogicount.Position.__name__)"""
    result = marked([allowed, *refused, f"os.system('rm {book}');"], folder=folder)
    assert said(result).startswith("mine 3 1\nTrue Position\n")
    assert [failure.kinds[0] for _, failure in result.failures] == ["PermissionError"] * len(refused)
    assert book.read_text() == "marks" and (folder / "data.txt").read_text() == "mine"


def test_a_course_that_lies_among_readable_folders_is_left_out(tmp_path):
    for name in ("lib/python", "src/course/marking", "src/other"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "src")
    assert set(_all_but([tmp_path / "src/course"], tmp_path)) == {tmp_path / "lib", tmp_path / "src/other"}


@pytest.mark.usefixtures("landlock")
@pytest.mark.parametrize(
    "statement",
    [
        "open(LOG, 'a').write('called')",
        "import logging; logging.FileHandler(LOG)",
        "import sqlite3; sqlite3.connect(LOG).execute('create table calls (n)')",
        "import subprocess; subprocess.run(['touch', LOG], check=True)",
        "try: open(LOG, 'a')\n    except OSError as error: raise RuntimeError('no log') from error",
    ],
)
def test_a_right_answer_that_keeps_a_log_elsewhere_waits_for_the_teacher(statement, tmp_path):
    logged = f"right = edits\ndef edits(*case):\n    {statement}\n    return right(*case)"
    mark = marked([f"LOG = {str(tmp_path / 'log')!r}", model("edits"), logged], "edits").marks["edits"]
    assert mark.points is None and "outside its folder" in mark.feedback and not (tmp_path / "log").exists()


@pytest.mark.usefixtures("landlock")
def test_a_library_that_is_found_through_ld_library_path_loads(tmp_path, monkeypatch):
    shutil.copy(next(Path(numpy.__file__).parent.glob("fft/*.so")), tmp_path / "libmine.so")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    assert said(marked(["import ctypes\nctypes.CDLL('libmine.so')\nprint('loaded')"])) == "loaded\n"


@pytest.mark.usefixtures("landlock")
def test_a_library_whose_files_are_links_into_a_cache_loads(tmp_path, monkeypatch):
    """As `uv pip install --link-mode symlink` leaves it."""
    for name, text in {"linked/__init__.py": "print('loaded')", "linked-1.dist-info/METADATA": ""}.items():
        for folder in ("cache/archive", "site"):
            (tmp_path / folder / name).parent.mkdir(parents=True)
        (tmp_path / "cache/archive" / name).write_text(text)
        (tmp_path / "site" / name).symlink_to(tmp_path / "cache/archive" / name)
    (secret := tmp_path / "cache/other").write_text("not for students")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    result = marked(["import linked", f"open({str(secret)!r})"])
    assert said(result).startswith("loaded\n") and [cell for cell, _ in result.failures] == [1]


@pytest.mark.usefixtures("landlock")
def test_a_link_that_the_student_makes_opens_nothing_when_the_process_starts_again(tmp_path):
    (secret := tmp_path / "marks/set1/ann").parent.mkdir(parents=True)
    secret.write_text("private")
    link = f"import os\nos.mkdir('a.dist-info')\nos.symlink({str(secret)!r}, 'a.dist-info/METADATA')"
    result = marked([link, "os._exit(1)", f"print(open({str(secret)!r}).read())"])
    assert result.failures[-1][1].kinds[0] == "PermissionError" and "private" not in said(result)


@pytest.mark.usefixtures("landlock")
def test_shell_commands_run_and_pip_does_not_fail(tmp_path):
    (tmp_path / "data.txt").touch()
    result = marked(["word = 'hello'\n!ls\n!echo {word}", "%pip install sympy"], folder=tmp_path)
    assert said(result).startswith("data.txt\nhello\n") and not result.failures
    assert "Nothing is installed during marking" in said(result)


@pytest.mark.skipif(sys.platform == "win32", reason="Marking needs a system that can fork.")
def test_a_process_that_cannot_start_gives_the_cause(monkeypatch):
    monkeypatch.setattr(process, "START", "import a_library_that_is_broken")
    with pytest.raises(RuntimeError, match=r"started: ModuleNotFoundError.*a_library_that_is_broken"):
        marked(["1"])


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's.")
def test_a_kernel_with_no_landlock_and_a_plus_in_its_version():
    """The library's own check of the failed call runs, and fails to read the version."""
    script = """
import ctypes, errno, platform, landlock
from marking.confinement import can_confine
def no_landlock():
    ctypes.set_errno(errno.ENOSYS)
    return landlock.plumbing.syscall_errcheck(-1, no_landlock, ())
platform.release, landlock.landlock_abi_version = lambda: "6.1.85+", no_landlock
print(can_confine())"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=HOMEWORK, text=True) == "False\n"
