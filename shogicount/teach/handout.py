"""A lesson as students get it: perhaps without its answers, or with a cell that installs the helper."""

import copy
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from .. import __version__
from . import runner
from .companions import linked, name_in_folder, named_in_code
from .lessons import Notebook, clear_outputs, code_cells, tagged
from .strays import strays

CHECK = re.compile(
    r"""check_answer\(\s*(?:exercise\s*=\s*)?["']([^"']+)["']\s*,?\s*(?:answer\s*=\s*)?(\w*\s*\))?"""
)

SOLUTION = re.compile(r"Worked solution|Model answer|(?i:<summary>[^<]*(solution|answer))")

UNANSWERED = re.compile(r"check_answer\([^()]*\.\.\.\s*\)|return \.\.\.")

WITHOUT_ANSWERS = (
    ' It was run without its answers; if that cell only shows what an answer gives, tag it "solution".'
)
AFTER_A_FAILED_RUN = (
    " No handout was written, but the cells that ran may have changed files. To run nothing, add --no-run."
)

INSTALL = """\
# Install the course's helper package, unless it is here already and new enough.
import importlib.metadata
import site
import subprocess
import sys

from packaging.version import Version

source, needed = {source!r}, Version({version!r})

def is_new_enough():
    for helper in importlib.metadata.distributions(name="shogicount"):
        return Version(helper.version) >= needed

if not is_new_enough():
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", source]
    pip = subprocess.run(command, capture_output=True, text=True)
    if site.ENABLE_USER_SITE:  # A shared host installs it in a folder of your own.
        sys.path.insert(0, site.getusersitepackages())
    importlib.invalidate_caches()
    if pip.returncode or not is_new_enough():
        raise RuntimeError("shogicount {version} could not be installed. " + pip.stderr)

loaded = importlib.import_module("shogicount")
if Version(getattr(loaded, "__version__", "0")) < needed:
    raise RuntimeError("An older shogicount is loaded. Please restart the kernel.")"""


def _unanswered(source: str) -> str:
    """An exercise's cell as it was set: its checks, and the first line of each function that they are given."""
    parts = []
    for name, answer in CHECK.findall(source):
        function = answer.rstrip(") \n")
        if function and (header := re.search(rf"^def {function}\(.*?\)(?= *(->.*?)?:)", source, re.M | re.S)):
            parts.append(f'{header[0]}:\n    return ...\n\ncheck_answer("{name}", {function})')
        else:
            parts.append(f'check_answer("{name}", ...)')
    return "\n\n".join(dict.fromkeys(parts)) or "# Your answer goes here."


def _is_exercise(cell: Any) -> bool:
    return bool(cell.cell_type == "code" and tagged(cell, "exercise"))


def _is_model_answer(cell: Any) -> bool:
    """Whether it is an answer in a homework source. On a sheet for students, nbgrader has added a checksum."""
    marks = cell.metadata.get("nbgrader") or {}
    return bool(marks.get("solution")) and "checksum" not in marks


def holds_answer(cell: Any) -> bool:
    """Whether it is a solution, with or without its tag, or an exercise that somebody has answered."""
    is_solution = tagged(cell, "solution") or _is_model_answer(cell) or bool(SOLUTION.search(cell.source))
    return is_solution or _is_answer_in_code(cell)


def _is_answer_in_code(cell: Any) -> bool:
    """Whether a handout without solutions drops this code, or changes it."""
    is_answered = _is_exercise(cell) and _unanswered(cell.source) != cell.source
    return is_answered or (cell.cell_type == "code" and tagged(cell, "solution"))


def _obstacle(cell: Any) -> str:
    """Why the cell can be neither reset nor handed out as it is."""
    if _is_model_answer(cell):
        return "it is a model answer of a homework source; hand out the sheet that nbgrader makes of it."
    if _is_exercise(cell):
        is_task = UNANSWERED.search(cell.source) or not CHECK.search(cell.source)
        if is_task and "".join(cell.source.split()) not in ("", "".join(_unanswered(cell.source).split())):
            return "resetting this exercise would erase what else it holds; move that to another cell."
    elif SOLUTION.search(cell.source):
        return 'it holds a "Worked solution", or the like; give it the tag "solution".'
    elif cell.cell_type != "code":
        if tagged(cell, "exercise"):
            return 'only code can be reset; tag it "solution", or not "exercise".'
    elif CHECK.search(cell.source):
        return 'it checks an answer; give it the tag "exercise".'
    return ""


def _obstacles(cells: list[Any]) -> Iterator[tuple[int, str]]:
    """Each cell, by its index, through which an answer would stay or a task be lost."""
    kept = [i for i, cell in enumerate(cells) if not tagged(cell, "solution")]
    unchanged = [i for i in kept if not _is_answer_in_code(cells[i])]
    for i in kept:
        if obstacle := _obstacle(cells[i]):
            yield i, obstacle
        elif i not in unchanged:
            for name, home in strays(cells, i, unchanged):
                advice = "If that is your answer, move it into the exercise; if not, put the three dots back."
                yield i, f"its answer comes from {name} in cell {home + 1}, which would be handed out. {advice}"


class Handout:
    def __init__(self, path: Path, notebook: Notebook, no_solutions: bool) -> None:
        self.path, self.notebook = Path(os.path.abspath(path)), copy.deepcopy(notebook)
        self._numbers = list(range(1, len(notebook.cells) + 1))  # as JupyterLab numbers the author's cells
        self._no_solutions = no_solutions
        answers = [
            i for i, cell in enumerate(code_cells(notebook)) if no_solutions and _is_answer_in_code(cell)
        ]
        self.lost_code = bool(answers)  # If so, the saved outputs may show an answer.
        self._first_answer = min(answers, default=0)  # among the code cells
        if no_solutions:
            self._remove_answers()

    def warning(self, index: int, problem: str) -> str:
        return f"{self.path.name}, cell {self._numbers[index]}: {problem}"

    def _remove_answers(self) -> None:
        """Drop the solutions and reset the exercises, or refuse if an answer would stay or a task be lost."""
        cells = self.notebook.cells
        if obstacles := [self.warning(i, problem) for i, problem in _obstacles(cells)]:
            raise ValueError(
                "\n".join(["No handout was written, because --no-solutions is not safe here.", *obstacles])
            )
        self._numbers = [i + 1 for i, cell in enumerate(cells) if not tagged(cell, "solution")]
        self.notebook.cells = [cells[number - 1] for number in self._numbers]
        for cell in filter(_is_exercise, self.notebook.cells):
            cell.update(source=_unanswered(cell.source), outputs=[], execution_count=None)

    def run(self, timeout: int) -> None:
        """Give it the outputs of the code that is left, in place of those that were saved."""
        advice = WITHOUT_ANSWERS * self.lost_code + AFTER_A_FAILED_RUN
        self.notebook = runner.run_file(self.path, self.notebook, timeout, self._numbers, advice)
        if self._no_solutions:
            clear_outputs(filter(_is_exercise, self.notebook.cells))

    def clear_what_answers_gave(self) -> None:
        """In place of a run: keep only the outputs that stand above the first answer, and were made in turn."""
        if self.lost_code:
            cells = code_cells(self.notebook)
            out_of_turn = [i for i, cell in enumerate(cells) if (cell.get("execution_count") or 0) > i + 1]
            clear_outputs(cells[min([self._first_answer, *out_of_turn]) :])
            for record in ("widgets", runner.FINGERPRINT):
                self.notebook.metadata.pop(record, None)

    def install_from(self, source: str) -> None:
        """Put first a cell that installs the helper from there, in place of any earlier such cell."""
        code = INSTALL.format(source=source, version=__version__)
        cell = nbformat.v4.new_code_cell(code, id="install", metadata={"tags": ["install"]})
        if self.notebook.nbformat_minor < 5:  # Such a notebook has no ids.
            del cell["id"]
        self.notebook.cells = [cell, *(old for old in self.notebook.cells if not tagged(old, "install"))]

    def companions(self, warnings: list[str]) -> dict[str, bytes]:
        """The files beside it that the lesson shows, links to or names in code. It warns of lost pictures."""
        code = "\n".join(cell.source for cell in code_cells(self.notebook))
        paths = list(named_in_code(code, self.path.parent))
        for i, cell in enumerate(self.notebook.cells):
            for target, is_picture in linked(cell.source, self.path) if cell.cell_type == "markdown" else ():
                paths.append(target)
                if is_picture and not name_in_folder(target, self.path):
                    problem = f"the picture {target.name} is not in its folder, so it is not copied."
                    warnings.append(self.warning(i, problem))
        return {name: path.read_bytes() for path in paths if (name := name_in_folder(path, self.path))}
