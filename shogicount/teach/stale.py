"""Telling, without running a lesson, that its outputs are older than its parameters."""

import ast
from contextlib import suppress
from typing import Any

from . import lessons
from .lessons import Notebook, tagged


def _parameters(notebook: Notebook) -> dict[str, str]:
    """Each parameter's value as it is written, apart from spacing and comments."""
    source = "\n".join(cell.source for cell in notebook.cells if tagged(cell, "parameters"))
    with suppress(SyntaxError):
        lines = [line for line in ast.parse(source).body if isinstance(line, ast.Assign)]
        return {ast.unparse(name): ast.unparse(line.value) for line in lines for name in line.targets}
    return {}


def _results(notebook: Notebook, kind: str) -> set[str]:
    """The outputs of this kind, except for those that a reader changes by answering or by running a control."""
    cells = [cell for cell in notebook.cells if not tagged(cell, "exercise") and not tagged(cell, "control")]
    return {
        output.data[kind]
        for cell in cells
        for output in cell.get("outputs", ())
        if kind in output.get("data", ())
    }


def _parameters_ran_late(cells: list[Any]) -> bool:
    parameters_run = 0
    for cell in cells:
        if (count := cell.get("execution_count")) and tagged(cell, "parameters"):
            parameters_run = count
        elif count and count < parameters_run:
            return True
    return False


def _has_the_outputs_of(shipped: Notebook, copy: Notebook) -> bool:
    """Whether the copy has other parameters but the same outputs, though it may have more cells or fewer."""
    yours = _parameters(copy)
    changed = {name for name, value in _parameters(shipped).items() if yours.get(name, value) != value}
    kind = "image/png" if changed == {"latin"} else "text/plain"  # Pictures differ between libraries too.
    before, now = _results(shipped, kind), _results(copy, kind)
    return bool(changed and before and now) and (now <= before or before <= now)


def is_stale(notebook: Notebook) -> bool:
    """The execution counts may show it. If not, compare with the shipped lesson that has the same number."""
    headings = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    originals = [path for path in lessons.find() if f"# {path.name.partition('_')[0]} · " in headings]
    return _parameters_ran_late(notebook.cells) or any(
        _has_the_outputs_of(lessons.read(path), notebook) for path in originals
    )
