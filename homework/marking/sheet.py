"""Marking a sheet: run its statements one by one, and try each answer on its hidden inputs."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from .problem import Case, right_value
from .process import Stopped, StudentProcess
from .sets import PROBLEMS
from .statements import Statement
from .values import shortened, written

POINTS = 2  # for the small inputs, and again for the large ones
LONG = 60  # characters, beyond which nobody sees where two values differ
OUT_OF_REACH = "The code cannot reach files outside its folder. Give the points yourself, or mend the cause"
REMEDIES = {  # the errors for which this machine, or our confinement, may be to blame
    "ModuleNotFoundError": "Install the library",
    "ImportError": "See that the library works here, and is new enough",
    "Overloaded": "Free the machine",
    **dict.fromkeys(("OSError", "SubprocessError", "OperationalError"), OUT_OF_REACH),  # The last is SQLite's.
}
LACKS_A_FEATURE = "SyntaxError", "ImportError", "AttributeError", "TypeError"  # in a Python that is too old


class Half(NamedTuple):
    """How an answer did on the small inputs, or on the large ones."""

    fault: str = ""  # the reason first, and then the input
    returned: int = 0  # for how many inputs it gave a value
    kinds: Collection[str] = ()  # the classes of its error and of that error's causes, if it had one


class Mark(NamedTuple):
    points: int | None  # None if the teacher must decide
    feedback: str


@dataclass
class Marked:
    marks: dict[str, Mark] = field(default_factory=dict)
    outputs: dict[int, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))  # by cell
    failures: list[tuple[int, Half]] = field(default_factory=list)  # each statement that failed, with its cell
    doubts: list[tuple[int, str]] = field(default_factory=list)  # those for which this machine may be to blame


def _wrong(call: str, reply: dict[str, Any], right: str | None) -> str:
    lines = ["A wrong result.", f"{call} gave {reply['returned']}."]
    if reply["float"]:
        lines.append("That is a float, or holds one, and a float is seldom exact. Python's / makes floats.")
    if right is not None:
        pairs = zip(reply["value"].split("\n"), right.split("\n"))  # A formula has a line for each index.
        given, right = next((pair for pair in pairs if pair[0] != pair[1]), (reply["value"], right))
        lines.append(f"The right value is {shortened(right)}.")
        if min(len(given), len(right)) > LONG and not reply["float"]:
            same = next(i for i, (one, other) in enumerate(zip_longest(given, right)) if one != other)
            yours, ours = (text[max(0, same - 10) : same + 10] for text in (given, right))
            lines.append(f"They first differ at character {same + 1}: …{yours}… should be …{ours}….")
    return "\n    ".join(lines)


def try_half(process: StudentProcess, function: str, size: str) -> Half:
    """Only a small input's right value is shown, since a large one could be pasted into a resubmission."""
    problem = PROBLEMS[function]
    cases: list[Case] = getattr(problem, size)
    returned, call = 0, function
    try:
        with process.copy() as budget:
            half = Half(returned=len(cases))
            for returned, case in enumerate(cases):
                inputs = (repr(each) if isinstance(each, Fraction) else written(each) for each in case)
                call = f"{function}({shortened(', '.join(inputs))})"
                reply = process.call(budget, function, case, problem.read)
                if "error" in reply:
                    half = Half(
                        f"An error: {reply['error']}\n    The input was {call}.", returned, reply["kinds"]
                    )
                    break
                if reply["value"] != (right := right_value(problem, case)):
                    half = Half(_wrong(call, reply, right if size == "small" else None), returned + 1)
                    break
    except Stopped as stopped:
        return Half(f"{stopped}.\n    The input was {call}.", returned, [type(stopped).__name__])
    return half


def _points(attempt: list[Half]) -> int:
    return sum(POINTS for half in attempt if not half.fault)


def _doubt(failure: Half, remedies: dict[str, str]) -> str:
    """The failure and what the teacher can do about it, if it may be this machine's fault."""
    remedy = next((remedies[kind] for kind in failure.kinds if kind in remedies), None)
    return f"{failure.fault}\n    {remedy}, and run autograde again." if remedy else ""


def _mark(attempts: list[list[Half]], doubts: list[str]) -> Mark:
    """The better attempt counts. Less than full marks count only if the machine cannot be to blame."""
    best = max(attempts, key=lambda attempt: (_points(attempt), sum(half.returned for half in attempt)))
    if any(doubts) and _points(best) < 2 * POINTS:
        return Mark(None, next(filter(None, doubts)))
    lines = [
        f"{size} inputs: no points. {half.fault}\n" if half.fault else f"{size} inputs: {POINTS} points.\n"
        for size, half in zip(("Small", "Large"), best)
    ]
    return Mark(_points(best), "".join(lines))


def _run(process: StudentProcess, statement: Statement, cell: int, marked: Marked) -> None:
    try:
        reply = process.run(statement)
    except Stopped as stopped:
        line = shortened(statement.source.strip().partition("\n")[0], 100)
        error = f"{stopped}\n    Line {statement.line} of its cell: {line}"
        reply = {"outputs": [], "error": error, "kinds": [type(stopped).__name__]}
    marked.outputs[cell] += reply["outputs"]
    if "error" in reply:
        text = f"A statement did not finish, but the rest of the cell was still run.\n    {reply['error']}\n"
        marked.outputs[cell].append({"output_type": "stream", "name": "stderr", "text": text})
        marked.failures.append((cell, Half(reply["error"], kinds=reply["kinds"])))


def defines(function: str, code: str) -> bool:
    return bool(re.search(rf"(?m)^\s*def +{function}\b", code))


def mark_sheet(
    cells: Mapping[int, str],
    test_cells: Mapping[str, int | None],
    folder: Path,
    newer_python: str = "",
    by_hand: Collection[int] = (),
) -> Marked:
    """`cells` has the student's code by cell number, and `test_cells` each function's place, if it is known.

    A function is tried at its test cell or, if that is lost, after the last cell that defines it. If it loses
    points there, it is tried once more at the end. `newer_python` is the sheet's version, if it is above ours,
    and `by_hand` has the cells of the answers that the teacher marks.
    """
    marked, end = Marked(), max(cells, default=0)
    homes = {function: [i for i in cells if defines(function, cells[i])] for function in test_cells}
    places = {function: test_cells[function] or max(homes[function], default=end) for function in test_cells}
    attempts: dict[str, list[list[Half]]] = {function: [] for function in test_cells}
    with closing(StudentProcess(folder)) as process:
        statements = {i: process.split(cell) for i, cell in cells.items()}
        for i in range(end + 1):
            for statement in statements.get(i, ()):
                _run(process, statement, i, marked)
            for function, tried in attempts.items():
                if i in (min(places[function], end), end) and 2 * POINTS not in map(_points, tried):
                    tried.append([try_half(process, function, size) for size in ("small", "large")])

    upgrade = f"Use Python {newer_python}, as the student did"
    remedies = REMEDIES | dict.fromkeys(LACKS_A_FEATURE if newer_python else (), upgrade)
    marked.doubts = [(i, doubt) for i, failure in marked.failures if (doubt := _doubt(failure, remedies))]
    for function, tried in attempts.items():
        halves = [half for attempt in tried for half in attempt]
        # What failed in another problem's own cell matters here only if a name is missing.
        lacks_a_name = any("NameError" in half.kinds for half in halves)
        apart = set() if lacks_a_name else set(by_hand).union(*homes.values()) - set(homes[function])
        doubts = [doubt for i, doubt in marked.doubts if i not in apart]
        marked.marks[function] = _mark(tried, [*doubts, *(_doubt(half, remedies) for half in halves)])
    return marked
