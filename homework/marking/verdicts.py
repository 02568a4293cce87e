"""From a restored sheet to a verdict on each cell that has points: a mark, or a question for the teacher."""

import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbgrader import utils
from packaging.version import InvalidVersion, Version

from .cells import PUT_BACK, grade_id, is_test, is_untouched, places_of_tests, problem_name, students_code
from .sheet import Mark, Marked, defines, mark_sheet
from .submission import Files, write_files

COLAB = "3.13"  # Its sheets name no version of Python.
LEFT_TO_THE_TEACHER = "The checker could not mark this, so its points come from your teacher.\n"
NO_RESPONSE = Mark(0, "")


def newer_python(notebook: Any) -> str:
    """The version that the sheet was written with, if it is above ours."""
    named = notebook.metadata.get("language_info", {}).get("version")
    with suppress(InvalidVersion):
        version = Version(str(named or (COLAB if "colab" in notebook.metadata else "")))
        if (version.major, version.minor) > sys.version_info[:2]:
            return f"{version.major}.{version.minor}"
    return ""


def run_sheet(cells: list[Any], files: Files, newer: str) -> Marked:
    """Run the sheet among these files, and give its cells their outputs."""
    by_hand = [i for i, cell in enumerate(cells) if utils.is_grade(cell) and not is_test(cell)]
    with TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        marked = mark_sheet(students_code(cells), places_of_tests(cells), Path(folder), newer, by_hand)
    for i, outputs in marked.outputs.items():
        for output in outputs:
            with suppress(nbformat.ValidationError):  # A student can display what no notebook can hold.
                cells[i].outputs.append(nbformat.v4.new_output(**output))
    return marked


def _on_function(function: str, marked: Marked, files: Files, refused: dict[str, str]) -> Mark:
    if function in refused or function not in marked.marks:
        return Mark(None, refused.get(function, "It has no hidden tests in marking/."))
    holders = [name for name, content in files.items() if defines(function, content.decode("latin-1"))]
    if marked.marks[function].points == 0 and holders:
        return Mark(None, f"It earns nothing on the sheet. Look in {', '.join(holders)}.")
    return marked.marks[function]


def _added_cells(answer: int, cells: list[Any]) -> list[int]:
    """Those that may hold an answer that is marked by hand: any text, code below its problem, or a plot."""
    problem = max((i for i in range(answer) if grade_id(cells[i])), default=-1)

    def may_hold_it(i: int, cell: Any) -> bool:
        draws = any("image/png" in output.get("data", ()) for output in cell.get("outputs", ()))
        is_added = not grade_id(cell) and cell.source.strip() and (cell.cell_type != "code" or i > problem)
        return bool(is_added or (draws and cells[answer].cell_type == "code"))

    return [i for i, cell in enumerate(cells) if may_hold_it(i, cell)]


def _on_written_answer(i: int, cells: list[Any], marked: Marked, files: Files) -> Mark:
    if cells[i].metadata.get(PUT_BACK):
        return Mark(None, "Look for the answer in another cell.")
    if is_untouched(cells[i]) and not utils.is_task(cells[i]):
        places = ", ".join([*(f"cell {other + 1}" for other in _added_cells(i, cells)), *files])
        return Mark(None, f"Its cell is untouched. Look in {places}.") if places else NO_RESPONSE
    if cells[i].cell_type == "code" and marked.doubts:
        return Mark(None, f"Its output may be missing. {marked.doubts[-1][1]}")
    return Mark(None, "")


def verdicts_on(cells: list[Any], marked: Marked, files: Files, refused: dict[str, str]) -> dict[str, Mark]:
    """By the cells' names. `files` are the student's own. Each test cell gets its feedback as its output."""
    found = {}
    for i, cell in enumerate(cells):
        name = str(grade_id(cell))
        if is_test(cell):
            found[name] = mark = _on_function(problem_name(name), marked, files, refused)
            text = LEFT_TO_THE_TEACHER if mark.points is None else mark.feedback
            cell.outputs = [nbformat.v4.new_output("stream", text=text)]
        elif utils.is_grade(cell) or utils.is_task(cell):
            found[name] = _on_written_answer(i, cells, marked, files)
    return found
