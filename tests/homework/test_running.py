"""What a sheet does around its answers costs them nothing, and the limits are kept."""

import os
import re
import sys
from collections import Counter

import pytest
from marking import process, sheet, statements
from sheet_tools import STUB, is_running, marked, model, points, said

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


def test_a_statement_that_fails_waits_or_exits_costs_only_itself():
    bad = ['k = int(input("k? "))', "exit()", "quit()", "1 / 0", "print 'hello'", "import sys; sys.exit(1)"]
    result = marked(["\n".join([*bad, "%time 1 + 1", RIGHT, *bad]), "lucky_tickets"], "lucky_tickets")
    assert result.marks["lucky_tickets"].points == 4
    assert said(result).count("the rest of the cell was still run") == 2 * len(bad)
    assert 'EOFError: EOF when reading a line\n    Line 1 of its cell: k = int(input("k? "))' in said(
        result
    ) and "Wall time" in said(result)


@pytest.mark.slow
def test_a_statement_that_has_to_be_stopped_costs_only_itself(monkeypatch):
    monkeypatch.setattr(process, "STATEMENT_SECONDS", 2)
    cell = f"%%time\nimport os\nmemo = {{}}\nos._exit(0)\n{TICKET_WAYS}\nwhile True: print(1)\n{TICKETS}"
    result = marked([cell], "lucky_tickets")
    assert result.marks["lucky_tickets"].points == 4
    assert "crashed or was ended\n    Line 4 of its cell: os._exit(0)" in said(result)
    assert "seconds ran out\n    Line 11 of its cell: while True: print(1)" in said(result)


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT, ROOMS + ROOM_WAYS],
        [f"{TICKETS}memo = {{}}\n{TICKET_WAYS}", ROOMS, ROOM_WAYS],
        [RIGHT, "lucky_tickets", ROOMS, "roomings", ROOM_WAYS],
        [RIGHT, f"def lucky_tickets(half):\n    {STUB}", "lucky_tickets", ROOMS + ROOM_WAYS, "roomings"],
    ],
    ids=["no test cells", "helpers last", "a helper below its test", "a blank below the answer"],
)
def test_each_answer_is_tried_with_its_own_helpers(cells):
    assert points(cells, "lucky_tickets", "roomings") == {"lucky_tickets": 4, "roomings": 4}


@pytest.mark.slow
def test_an_answer_is_tried_at_its_test_and_then_once_at_the_end_if_it_lost_points(monkeypatch):
    tried, try_half = [], sheet.try_half
    monkeypatch.setattr(sheet, "try_half", lambda *request: tried.append(request[1]) or try_half(*request))
    table = "table = {}\nright = lucky_tickets\ndef lucky_tickets(half): return table[half]"
    fill = "for half in range(1, 51): table[half] = right(half)"
    wrong = "import math\ndef cards(side, holes): return -math.pi"
    cells = [model("edits"), "edits", wrong, "cards", RIGHT, table, "lucky_tickets", *["import math"] * 5, fill]
    assert points(cells, "edits", "cards", "lucky_tickets") == {"edits": 4, "cards": 0, "lucky_tickets": 4}
    assert Counter(tried) == {"edits": 2, "cards": 4, "lucky_tickets": 4}  # Each attempt has two halves.


def test_statements_survive_a_syntax_error_beside_them():
    good = [
        "@cache\ndef f():\n    '''\nno indent\n'''",
        "x = [\n1,\n]",
        "if x:\n    1\nelse:\n    2",
        "y = 1 + \\\n2",
    ]
    cell = "\n\n" + "\n".join(f"{statement}\nOut[1]: an output, (pasted" for statement in good)
    found = statements.statements_of(cell)[:-1]
    assert [statement.source for statement in found[::2]] == good
    assert [statement.line for statement in found[::2]] == [3, 9, 13, 18]


@pytest.mark.parametrize("line", ["the count is 7", "[1, 2, 3", "1 2 3"])
def test_the_work_on_pasted_output_grows_with_its_length_alone(line, monkeypatch):
    lengths, parse = [], statements._parse
    monkeypatch.setattr(
        statements, "_parse", lambda text, above: lengths.append(len(text)) or parse(text, above)
    )
    cell = f"{line}\n" * 200 + "x = 1"
    assert [statement.line for statement in statements.statements_of(cell)[:-1]] == [1, 201]
    assert sum(lengths) < 5 * len(cell)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return sum(ways", "import math; math.a_new_function; return sum(ways"),
        ("return sum(ways", "return new syntax sum(ways"),
    ],
)
def test_what_may_need_a_newer_python_is_left_to_the_teacher(old, new):
    cells = [RIGHT.replace(old, new), "lucky_tickets", "def cards(side, holes): return 1 // 0", "cards"]
    marks = marked(cells, "lucky_tickets", "cards", newer_python="3.99").marks
    assert marks["lucky_tickets"].points is None and "Use Python 3.99" in marks["lucky_tickets"].feedback
    assert marks["cards"].points == 0 and points(cells[:2], "lucky_tickets") == {"lucky_tickets": 0}


@pytest.mark.slow
def test_feedback_shows_a_value_as_it_was_returned_and_where_a_long_one_goes_wrong():
    late_slip = model("solved").replace("* second**n", "* second**n + 10**100 * sympy.floor(n / 500)")
    divided = "def wait_for(pattern, heads): return 4 / float(2 * heads)"
    marks = marked([late_slip, divided], "solved", "wait_for").marks
    assert f"wait_for('H', Fraction(99, 100)) gave {4 / 1.98}.\n" in marks["wait_for"].feedback
    right, wrong = (f"at n = 500: {2**500 + 3**500 + slip}" for slip in (0, 10**100))
    place = len(right) - 101
    assert right[:place] == wrong[:place] and right[place] != wrong[place]
    near = slice(place - 10, place + 10)
    assert f"character {place + 1}: …{wrong[near]}… should be …{right[near]}…" in marks["solved"].feedback
    assert "gave 2**n + 3**n + 1000" in marks["solved"].feedback


def test_every_run_has_the_same_hashes(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    first, second = (said(marked(["print(hash('gold'))"])) for _ in range(2))
    assert int(first) == int(second)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not say what memory is shared.")
def test_memory_that_a_pool_shares_is_counted_once(monkeypatch):
    monkeypatch.setattr(process, "GIGABYTES", 1)
    pool = "with multiprocessing.get_context('fork').Pool(48): time.sleep(2); print('done')"
    assert said(marked(["import multiprocessing, time", "table = b'x' * 10**8", pool])) == "done\n"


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
        ("return 1 / 3", "gave 0.3333333333333333.\n    That is a float"),
        ("1 // 0", "An error: ZeroDivisionError"),
        ("import math; math.sqrt(-1)", "Line 8 of its cell: if half > 3: import math; math.sqrt(-1)\n"),
        ("exit()", "An error: SystemExit"),
        ("import os; os._exit(1)", "Python crashed"),
        ("sum(iter(int, 1))", "Too slow: the 3 seconds ran out.\n    The input was lucky_tickets(4)."),
        ("import os; os.system('while true; do :; done')", "Too slow"),
        ("import os; [os.system('timeout 1 yes > /dev/null') for _ in range(40)]; return 7", "Too slow"),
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
    assert "(<a claim that is always right>) gave (1, 1, 1).\n    The right value is None." in small
    assert (
        "(<a claim that is wrong only at (0, 0, 0), where it says 2>)" in large and "right value" not in large
    )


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
        RIGHT.replace("memo = {}", "from itertools import a_new_function as memo"),
        on_large_inputs("open('/content/log.txt', 'a')"),
    ],
    ids=["the clock", "killed", "a missing library", "an old library", "a folder of the student's machine"],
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
def test_the_processes_that_an_answer_starts_are_stopped():
    start = "Popen(['sleep', '600'], start_new_session=True).pid"
    orphan = "os.system('sleep 600 & echo $! > pid'); print(open('pid').read())"
    cells = [
        f"import os\nfrom subprocess import Popen\nprint({start})\n{orphan}",
        on_large_inputs(f"return {start}"),
    ]
    result = marked(cells, "lucky_tickets")
    pids = [*said(result).split(), *re.findall(r"gave (\d+)", result.marks["lucky_tickets"].feedback)]
    assert len(pids) == 3 and not any(is_running(int(pid)) for pid in pids)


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
@pytest.mark.parametrize("backend", ["inline", "notebook", "widget"])
def test_a_cells_figure_table_and_text_are_kept_for_the_teacher(backend):
    plot = (
        f"%matplotlib {backend}\nimport matplotlib.pyplot as plt\n_, ax = plt.subplots()\nprint(1)\nax.plot(1);"
    )
    outputs = marked([plot, "import pandas\n1 + 1\npandas.DataFrame([1])"]).outputs
    assert [sorted(output.get("data", ["printed"])) for output in outputs[0] + outputs[1]] == [
        ["printed"],
        ["image/png", "text/plain"],
        ["text/html", "text/plain"],
    ]
