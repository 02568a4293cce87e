"""`--no-solutions` takes the answers out first, and then runs what is left."""

import re

import nbformat
import pytest
from lesson_tools import PATHS, new_cell, new_text, read, save, text, with_tag
from nbformat.v4 import new_output

from shogicount.cli import main
from shogicount.teach import lessons, runner
from shogicount.teach.handout import Handout

pytestmark = pytest.mark.usefixtures("kernels_end_at_once")

both_commands = pytest.mark.parametrize("command", ["notebooks", "export"])

SECRET = "def secret(n=0):\n    return 3619937"


def exercise(source, **fields):
    return new_cell(source, metadata={"tags": ["exercise"]}, **fields)


def solution(source, **fields):
    return new_cell(source, metadata={"tags": ["solution"]}, **fields)


def hand_out(folder, *flags, command="notebooks"):
    return main([command, str(folder / "out"), "--from", str(folder), "--no-solutions", *flags])


@pytest.mark.slow
@both_commands
def test_a_cell_that_needs_a_solution_is_named_by_its_number_in_the_teachers_lesson(tmp_path, command, capsys):
    runner.refresh(save(tmp_path, solution(SECRET), "print(secret())"))
    assert hand_out(tmp_path, command=command) == 1 and not (tmp_path / "out").exists()
    assert re.search('cell 2 failed: NameError.*without its answers.*"solution"', capsys.readouterr().err)


@pytest.mark.slow
@both_commands
def test_no_output_comes_from_an_answer(tmp_path, command):
    path = save(
        tmp_path,
        "from shogicount import check_answer\nseen = ['nothing' + ' yet']",
        solution("seen.append(3619937)"),
        exercise(f'{SECRET}\nseen.append(secret())\ncheck_answer("2b", secret)'),
        "print(seen, secret())",
    )
    runner.refresh(path)
    before = path.read_bytes()
    assert hand_out(tmp_path, command=command) == 0 and path.read_bytes() == before
    said = next((tmp_path / "out").glob("lesson.*")).read_text(encoding="utf-8")
    assert "nothing yet" in said and "Ellipsis" in said
    assert "3619937" not in said and "three dots" not in said


@pytest.mark.slow
def test_an_answer_may_use_a_word_that_the_lesson_uses(tmp_path):
    first = with_tag(notebook := read("01"), "exercise")[0]
    first.source = "total = 10\n" + first.source.replace("...", "total")
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    assert hand_out(tmp_path) == 0
    given, wanted = lessons.read(tmp_path / "out" / "mine.ipynb"), Handout(PATHS["01"], read("01"), True)
    assert [(cell.source, text(cell)) for cell in given.cells] == [
        (cell.source, text(cell)) for cell in wanted.notebook.cells
    ]


def test_the_untouched_course_needs_no_run(tmp_path, monkeypatch):
    monkeypatch.delattr(runner, "run")
    assert main(["notebooks", str(tmp_path), "--no-solutions"]) == 0


@pytest.mark.parametrize("answer", [solution, exercise])
@pytest.mark.parametrize(("counts", "kept"), [((1, 2, 3, 4), 2), ((1, 5, 3, 4), 1), ((5, 6, 3, 4), 0)])
def test_without_a_run_the_outputs_that_may_follow_an_answer_are_cleared(tmp_path, answer, counts, kept):
    cells = [new_cell("1"), new_cell("2"), answer('check_answer("2.2", 3619937)'), new_cell("4")]
    for cell, count in zip(cells, counts):
        cell.update(execution_count=count, outputs=[new_output("stream", text="saved")])
    save(tmp_path, *cells, metadata={"widgets": {"state": "3619937"}, runner.FINGERPRINT: "of the answer"})
    assert hand_out(tmp_path, "--no-run") == 0
    given = lessons.read(tmp_path / "out" / "lesson.ipynb")
    assert [cell.source for cell in given.cells if cell.outputs] == ["1", "2"][:kept] and not given.metadata


@pytest.mark.parametrize(
    ("stays", "answer"),
    [
        (SECRET, 'check_answer("2b", secret)'),
        (f"%time 1\n@cache\n{SECRET}\nprint(secret(3))", '!ls\ncheck_answer("2b", answer=secret,)'),
        (f"{SECRET}\nprint(secret(3))", 'mine = secret\nf = mine\ncheck_answer("2b", f)'),
        (f"{SECRET}\nprint(secret(3))", 'def g(secret):\n    secret = 1\ncheck_answer("2b", secret)'),
        ("secret = lambda n: 3619937", 'check_answer("2b", secret)'),
        ("secret, other = 3619937, 1", 'check_answer("2.2", secret)'),
        ("from answers import secret", 'check_answer("2b", secret)'),
        ("import secret", 'check_answer("2b", secret.count)'),
        (SECRET, 'check_answer("2b", lambda n: secret(n))'),
        (SECRET, 'check_answer("2.2", secret(7))'),
        ("def secret(n):\n    return secret(n - 1)", 'def f(n):\n    return secret(n)\ncheck_answer("2b", f)'),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_an_answer_in_a_cell_that_stays_is_refused(tmp_path, stays, answer, order, capsys):
    save(tmp_path, *[stays, exercise(answer)][::order])
    assert hand_out(tmp_path) == 1 and not (tmp_path / "out").exists()
    out, err = capsys.readouterr()
    assert not out and re.search("cell {}: .*secret.* cell {}".format(*[2, 1][::order]), err)


@pytest.mark.parametrize(
    "cells",
    [
        [solution(SECRET), exercise('check_answer("2b", secret)')],
        ["secret = None", solution(SECRET), exercise('check_answer("2b", secret)')],
        ["def total(): pass", exercise('total = 10\ncheck_answer("2.2", total)'), "total = 3"],
        ["def tool(n): pass\ntool(1)", exercise('check_answer("2.2", tool(3619937))')],
        ["def tool(n): pass", new_text("Use `tool`."), exercise('check_answer("2.2", tool(3619937))')],
        ["not Python at all", exercise('a = b = 3619937\na = b\nb = a\ncheck_answer("2.2", a)')],
        [exercise('mine = 3619937 +\ncheck_answer("2.2", mine)')],
    ],
)
def test_an_answer_may_build_on_the_lesson(tmp_path, cells):
    save(tmp_path, *cells)
    assert hand_out(tmp_path, "--no-run") == 0
    assert "3619937" not in (tmp_path / "out" / "lesson.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize("lesson", PATHS)
def test_a_lesson_that_is_answered_with_its_worked_solutions_is_not_refused(lesson):
    notebook = read(lesson)
    worked = "".join(cell.source for cell in with_tag(notebook, "solution"))
    for block in re.findall(r"```python\n(.*?)```", worked, re.S):
        for cell in with_tag(notebook, "exercise"):
            if re.search(r'check_answer\("[^"]+"', cell.source)[0] in block:
                cell.source = block
    assert Handout(PATHS[lesson], notebook, True).lost_code == bool(with_tag(notebook, "exercise"))
