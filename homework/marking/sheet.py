"""Marking a sheet: run its statements one by one, and try each answer on its hidden inputs."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from . import PROBLEMS
from .problem import Case, right_value, shortened, written
from .process import Stopped, StudentProcess
from .statements import Statement, moments_for, needed_by, statements_of

POINTS = 2  # for the small inputs, and again for the large ones


class Half(NamedTuple):
    """How an answer did on the small inputs, or on the large ones."""

    fault: str = ""  # the reason first, and then the input
    returned: int = 0  # for how many inputs it gave a value
    doubtful: bool = False  # whether the fault may be the machine's


class Mark(NamedTuple):
    points: int | None  # None if the teacher must decide
    feedback: str


@dataclass
class Marked:
    marks: dict[str, Mark] = field(default_factory=dict)
    outputs: dict[int, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))  # by cell


def try_half(process: StudentProcess, function: str, size: str) -> Half:
    """Only a small input's right value is shown, since a large one could be pasted into a resubmission."""
    problem = PROBLEMS[function]
    cases: list[Case] = getattr(problem, size)
    returned, call = 0, function
    try:
        with process.copy() as budget:
            half = Half(returned=len(cases))
            for returned, case in enumerate(cases):
                call = f"{function}({shortened(', '.join(map(written, case)))})"
                reply = process.call(budget, function, case)
                if "error" in reply:
                    fault = f"An error: {reply['error']}\n    The input was {call}."
                    half = Half(fault, returned, reply["lacks_module"])
                    break
                if reply["value"] != (right := right_value(problem, case)):
                    should = f", and should give {shortened(right)}" if size == "small" else ""
                    fault = f"A wrong result.\n    {call} gave {shortened(reply['value'])}{should}."
                    half = Half(fault, returned + 1)
                    break
    except Stopped as stopped:
        return Half(f"{stopped}.\n    The input was {call}.", returned, stopped.doubtful)
    return half


def _points(attempt: list[Half]) -> int:
    return sum(POINTS for half in attempt if not half.fault)


def _mark(attempts: list[list[Half]], doubts: list[str]) -> Mark:
    """The best attempt counts. Less than full marks count only if the machine cannot be to blame."""
    best = max(attempts, key=lambda attempt: (_points(attempt), sum(half.returned for half in attempt)))
    doubts = [*doubts, *(half.fault for attempt in attempts for half in attempt if half.doubtful)]
    if doubts and _points(best) < 2 * POINTS:
        return Mark(None, f"Not marked, so your teacher will look at it. {doubts[0]}\n")
    lines = [
        f"{size} inputs: no points. {half.fault}\n" if half.fault else f"{size} inputs: {POINTS} points.\n"
        for size, half in zip(("Small", "Large"), best)
    ]
    return Mark(_points(best), "".join(lines))


def _run(process: StudentProcess, statement: Statement, outputs: list[dict[str, Any]]) -> str:
    """Add the statement's outputs to those of its cell. If the machine may have made it fail, say how."""
    try:
        reply = process.run(statement)
        outputs += reply["outputs"]
        fault, doubtful = reply.get("error"), reply.get("lacks_module")
    except Stopped as stopped:
        fault, doubtful = str(stopped), stopped.doubtful
    if not fault:
        return ""
    line = shortened(statement.source.strip().partition("\n")[0], 100)
    text = f"This statement did not finish, but the rest of the cell was still run.\n    {line}\n    {fault}\n"
    outputs.append({"output_type": "stream", "name": "stderr", "text": text})
    return f"{fault}, at the statement {line}" if doubtful else ""


def mark_sheet(cells: Mapping[int, str], test_cells: Mapping[str, int | None], folder: Path) -> Marked:
    """`cells` has the student's code by cell number, and `test_cells` each function's place, if it is known."""
    statements, marked = statements_of(cells), Marked()
    moments = {function: moments_for(function, cell, statements) for function, cell in test_cells.items()}
    attempts: dict[str, list[list[Half]]] = {function: [] for function in test_cells}
    doubts: dict[Statement, str] = {}
    with closing(StudentProcess(folder)) as process:
        for moment, statement in enumerate([*statements, None]):
            for function, tried in attempts.items():
                if moment in moments[function] and 2 * POINTS not in map(_points, tried):
                    tried.append([try_half(process, function, size) for size in ("small", "large")])
            if statement and (doubt := _run(process, statement, marked.outputs[statement.cell])):
                doubts[statement] = doubt
    for function, tried in attempts.items():
        needed = needed_by(function, statements)
        marked.marks[function] = _mark(
            tried, [doubt for each, doubt in doubts.items() if each.may_bind(needed)]
        )
    return marked
