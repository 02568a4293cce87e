"""A lesson as students get it: perhaps without its answers, or with a cell that installs the helper."""

import os
import re
from pathlib import Path
from typing import Any

import nbformat

from .companions import linked, name_in_folder, named_in_code
from .lessons import Notebook, tagged

CHECK = re.compile(
    r"""check_answer\(\s*(?:exercise\s*=\s*)?["']([^"']+)["']\s*,?\s*(?:answer\s*=\s*)?(\w*\s*\))?"""
)

SOLUTION = re.compile(r"Worked solution|Model answer|(?i:<summary>[^<]*(solution|answer))")
NEW_NAME = re.compile(r"^(?:def +(\w+)|(\w+) *=[^=])", re.M)

EMPTIED = 'it is emptied, as it has the tag "exercise" and no check; put any data for the task in another cell.'

INSTALL = """\
# Install the course's helper package, unless it is here already.
import importlib.metadata
import site
import subprocess
import sys

source = {source!r}
if not list(importlib.metadata.distributions(name="shogicount")):
    command = [sys.executable, "-m", "pip", "install", "--quiet", source]
    pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode:
        raise RuntimeError("shogicount could not be installed:\\n" + pip.stderr)
    if site.ENABLE_USER_SITE:  # A shared host installs it in a folder of your own.
        site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()"""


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


def holds_answer(cell: Any) -> bool:
    """Whether it is a solution, or an exercise that somebody has answered."""
    is_exercise = cell.cell_type == "code" and tagged(cell, "exercise")
    return tagged(cell, "solution") or (is_exercise and _unanswered(cell.source) != cell.source)


def _leak(cell: Any, answered: set[str]) -> str:
    """How a cell that is handed out as it is may give an answer away. `answered` has the names of answers."""
    if SOLUTION.search(cell.source):
        return 'its "Worked solution", or the like, is handed out, as it has no tag "solution".'
    if cell.cell_type != "code":
        return "any answer in it is handed out, as only code is reset." if tagged(cell, "exercise") else ""
    if CHECK.search(cell.source):
        return 'any answer in it is handed out, as it has no tag "exercise".'
    if cell.get("outputs") and (used := answered.intersection(re.findall(r"\w+", cell.source))):
        return f"its output is handed out, and may show what the answer {min(used)} gives."
    return ""


class Handout:
    def __init__(self, path: Path, notebook: Notebook) -> None:
        self.path, self.notebook = Path(os.path.abspath(path)), notebook
        self._numbers = list(range(1, len(notebook.cells) + 1))  # as JupyterLab numbers the author's cells

    def warning(self, index: int, problem: str) -> str:
        return f"{self.path.name}, cell {self._numbers[index]}: {problem}"

    def remove_answers(self) -> list[str]:
        """Drop the solutions and reset the exercises. Return a warning for each answer that may be left."""
        kept = [i for i, cell in enumerate(self.notebook.cells) if not tagged(cell, "solution")]
        self.notebook.cells = [self.notebook.cells[i] for i in kept]
        self._numbers = [self._numbers[i] for i in kept]
        warnings, answered = [], set[str]()
        for i, cell in enumerate(self.notebook.cells):
            if cell.cell_type == "code" and tagged(cell, "exercise"):
                if holds_answer(cell):
                    answered |= {function or variable for function, variable in NEW_NAME.findall(cell.source)}
                    if cell.source.strip() and not CHECK.search(cell.source):
                        warnings.append(self.warning(i, EMPTIED))
                cell.update(source=_unanswered(cell.source), outputs=[], execution_count=None)
            elif problem := _leak(cell, answered):
                warnings.append(self.warning(i, problem))
        return warnings

    def install_from(self, source: str) -> None:
        """Put first a cell that installs the helper from there, in place of any earlier such cell."""
        cell = nbformat.v4.new_code_cell(
            INSTALL.format(source=source), id="install", metadata={"tags": ["install"]}
        )
        if self.notebook.nbformat_minor < 5:  # Such a notebook has no ids.
            del cell["id"]
        self.notebook.cells = [cell, *(old for old in self.notebook.cells if not tagged(old, "install"))]

    def companions(self, warnings: list[str]) -> dict[str, bytes]:
        """The files beside it that the lesson shows, links to or names in code. It warns of lost pictures."""
        code = "\n".join(cell.source for cell in self.notebook.cells if cell.cell_type == "code")
        paths = list(named_in_code(code, self.path.parent))
        for i, cell in enumerate(self.notebook.cells):
            for target, is_picture in linked(cell.source, self.path) if cell.cell_type == "markdown" else ():
                paths.append(target)
                if is_picture and not name_in_folder(target, self.path):
                    problem = f"the picture {target.name} is not in its folder, so it is not copied."
                    warnings.append(self.warning(i, problem))
        return {name: path.read_bytes() for path in paths if (name := name_in_folder(path, self.path))}
