"""What a sheet does around its answers costs them nothing, and the limits are kept."""

import os

import pytest
from marking import process
from marking.statements import moments_for, statements_of
from sheet_tools import STUB, is_running, marked, model, points

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="Marking needs a system that can fork.")

# Two right answers, each with a helper that is called `ways`.
TICKET_WAYS = """
def ways(digits, total):
    if (digits, total) not in memo:
        memo[digits, total] = sum(ways(digits - 1, total - d) for d in range(10)) if digits else total == 0
    return memo[digits, total]
"""
TICKETS = "def lucky_tickets(half):\n    return sum(ways(half, total) ** 2 for total in range(9 * half + 1))\n"
ROOM_WAYS = """
@functools.cache
def ways(left, beds):
    if not beds:
        return left == 0
    return sum(math.comb(left, i) * ways(left - i, beds[1:]) for i in range(2, min(left, beds[0]) + 1))
"""
ROOMS = "import functools, math\ndef roomings(guests, beds):\n    return ways(guests, beds)\n"
RIGHT = f"memo = {{}}\n{TICKET_WAYS}{TICKETS}"


def on_large_inputs(statement):
    """The right answer, but for a large input it runs this first."""
    return RIGHT.replace("(half):\n", f"(half):\n    if half > 3: {statement}\n")


def said(result):
    return "".join(output.get("text", "") for outputs in result.outputs.values() for output in outputs)


def test_a_statement_that_fails_waits_or_exits_costs_only_itself():
    bad = ['k = int(input("k? "))', "exit()", "quit()", "1 / 0", "print 'hello'", "import sys; sys.exit(1)"]
    result = marked(["\n".join([*bad, "%time 1 + 1", RIGHT, *bad]), "lucky_tickets"], "lucky_tickets")
    assert result.marks["lucky_tickets"].points == 4
    assert said(result).count("the rest of the cell was still run") == 2 * len(bad)
    assert 'k = int(input("k? "))\n    EOFError' in said(result) and "Wall time" in said(result)


@pytest.mark.slow
def test_a_statement_that_has_to_be_stopped_costs_only_itself(monkeypatch):
    monkeypatch.setattr(process, "STATEMENT_SECONDS", 2)
    cell = f"%%time\nimport os\nmemo = {{}}\nos._exit(0)\n{TICKET_WAYS}\nwhile True: print(1)\n{TICKETS}"
    result = marked([cell], "lucky_tickets")
    assert result.marks["lucky_tickets"].points == 4
    assert "os._exit(0)\n    Python crashed" in said(result) and "print(1)\n    Too slow" in said(result)


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT, ROOMS + ROOM_WAYS],
        [f"{TICKETS}memo = {{}}\n{TICKET_WAYS}{ROOMS}{ROOM_WAYS}"],
        [RIGHT, "lucky_tickets", ROOMS, "roomings", ROOM_WAYS],
        [RIGHT, f"def lucky_tickets(half):\n    {STUB}", "lucky_tickets", ROOMS + ROOM_WAYS, "roomings"],
    ],
    ids=["no test cells", "one cell, helpers last", "a helper below its test", "a blank below the answer"],
)
def test_each_answer_is_tried_with_its_own_helpers(cells):
    assert points(cells, "lucky_tickets", "roomings") == {"lucky_tickets": 4, "roomings": 4}


@pytest.mark.parametrize(
    ("cells", "test_cell", "moments"),
    [
        (["def f(): g()", "def g(): pass"], None, ["def g(): pass", "the end"]),
        (["def g(): pass", "def f(): g()", "print(f())", "def h(): pass"], None, ["the end"]),
        (["def f(): 1", "def f(): 2", "x = 1"], None, ["the end"]),  # A draft that was replaced never counts.
        (["def f(): 1", "f = f()"], None, ["f = f()", "the end"]),
        (["def f(): 1", "", "x = 1"], 1, ["x = 1"]),
        (["def f(): 1", "", "x = 1", "def f(): 2"], 1, ["x = 1", "the end"]),
        (
            ["from itertools import product", "def f(): product()", "from sympy import *"],
            None,
            ["from sympy import *", "the end"],
        ),
    ],
)
def test_the_moments_at_which_an_answer_is_tried(cells, test_cell, moments):
    statements = statements_of({i: cell for i, cell in enumerate(cells) if i != test_cell})
    sources = [statement.source for statement in statements] + ["the end"]
    assert [sources[moment] for moment in moments_for("f", test_cell, statements)] == moments


@pytest.mark.slow
def test_a_right_answer_may_recurse_deeply():
    deep = "import functools\n@functools.cache\ndef down(k): return k and down(k - 1)"
    assert points([deep, on_large_inputs("down(2500)")], "lucky_tickets") == {"lucky_tickets": 4}


def test_printing_logging_and_warnings_cost_nothing(capfd):
    noise = "import logging, os, warnings\nfrom sys import stderr\nlogging.basicConfig(level=0)"
    answer = on_large_inputs(
        "logging.info('a'); print(10**5000, file=stderr); warnings.warn('b'); os.write(2, b'c')"
    )
    assert points([noise, answer], "lucky_tickets") == {"lucky_tickets": 4}
    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("return 7", "A wrong result.\n    lucky_tickets(4) gave 7.\n"),
        ("return 10**5000", "gave 1000"),
        ("from unittest.mock import ANY; return ANY", "gave <ANY>"),
        ("1 // 0", "An error: ZeroDivisionError"),
        ("exit()", "An error: SystemExit"),
        ("import os; os._exit(1)", "Python crashed"),
        ("sum(iter(int, 1))", "Too slow: the 3 seconds ran out.\n    The input was lucky_tickets(4)."),
        ("import os; os.system('while true; do :; done')", "Too slow"),
    ],
)
def test_a_failure_gives_its_reason_first_and_costs_only_its_half(statement, words, monkeypatch):
    monkeypatch.setattr(process, "SECONDS", 3)
    mark = marked([on_large_inputs(statement)], "lucky_tickets").marks["lucky_tickets"]
    assert mark.points == 2 and words in mark.feedback and "4816030" not in mark.feedback


@pytest.mark.slow
def test_an_answer_is_held_to_its_memory(monkeypatch):
    monkeypatch.setattr(process, "GIGABYTES", 0.5)
    answer = on_large_inputs("memo[0] = b'x' * 10**9; sum(iter(int, 1))")
    assert (
        "Large inputs: no points. Too much memory"
        in marked([answer], "lucky_tickets").marks["lucky_tickets"].feedback
    )


@pytest.mark.slow
def test_feedback_gives_the_right_value_for_a_small_input_alone():
    marks = marked(["def counterexample(claim): return 1, 1, 1"], "counterexample").marks
    small, large = marks["counterexample"].feedback.split("Large")
    assert "should give None" in small and "0" not in large and "should" not in large


@pytest.mark.slow
def test_time_that_is_spent_waiting_is_not_charged(monkeypatch):
    monkeypatch.setattr(process, "SECONDS", 3)
    answer = on_large_inputs("import time; time.sleep(4 * (half == 4))")
    assert points([answer], "lucky_tickets") == {"lucky_tickets": 4}


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer",
    [
        on_large_inputs("import time; time.sleep(1000)"),
        on_large_inputs("import os; os.kill(os.getpid(), 9)"),  # as the system does when memory runs out
        RIGHT.replace("memo = {}", "from a_library_that_the_teacher_lacks import memo"),
    ],
    ids=["the clock", "killed", "a missing library"],
)
def test_where_the_machine_may_be_to_blame_there_is_no_number(answer, monkeypatch):
    start = process.StudentProcess._start

    def start_and_then_hurry(self):
        monkeypatch.setattr(process, "CLOCK_SECONDS", 600)
        start(self)
        monkeypatch.setattr(process, "CLOCK_SECONDS", 8)

    monkeypatch.setattr(process.StudentProcess, "_start", start_and_then_hurry)
    cells = [answer, "lucky_tickets", model("edits"), "def cards(side, holes): return -1"]
    assert points(cells, "lucky_tickets", "edits", "cards") == {"lucky_tickets": None, "edits": 4, "cards": 0}


@pytest.mark.slow
def test_the_processes_that_an_answer_starts_are_stopped(tmp_path):
    start = "print(Popen(['sleep', '600'], start_new_session=half % 2).pid, file=open('pids', 'a'), flush=True)"
    orphan = "os.system('sleep 600 & echo $! >> pids')"
    cells = [f"import os\nfrom subprocess import Popen\nhalf = 1\n{start}\n{orphan}", on_large_inputs(start)]
    assert marked(cells, "lucky_tickets", folder=tmp_path).marks["lucky_tickets"].points == 4
    pids = list(map(int, (tmp_path / "pids").read_text().split()))
    assert len(pids) > 4 and not any(map(is_running, pids))


@pytest.mark.slow
def test_an_answer_may_use_a_pool_and_a_module_that_was_handed_in(tmp_path):
    (tmp_path / "mine.py").write_text(RIGHT)
    answer = """
import mine
from multiprocessing import get_context
def one(half): return mine.lucky_tickets(half)
def lucky_tickets(half):
    with get_context("fork").Pool(1) as pool:
        return pool.apply(one, [half])"""
    assert marked([answer], "lucky_tickets", folder=tmp_path).marks["lucky_tickets"].points == 4


@pytest.mark.slow
def test_a_cells_figure_table_and_text_are_kept_for_the_teacher():
    plot = "%matplotlib inline\nimport matplotlib.pyplot as plt\n_, ax = plt.subplots()\nprint(1)\nax.plot(1);"
    outputs = marked([plot, "import pandas\n1 + 1\npandas.DataFrame([1])"]).outputs
    assert [sorted(output.get("data", ["printed"])) for output in outputs[0] + outputs[1]] == [
        ["printed"],
        ["image/png", "text/plain"],
        ["text/html", "text/plain"],
    ]
