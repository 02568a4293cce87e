"""One hash of a lesson's code, its outputs and its folder, by which to know that a run still holds."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from .lessons import Notebook, code_cells, read, tagged

# A larger folder, such as someone's home, is not read. Its lessons are always run.
MOST_FILES, MOST_BYTES = 5_000, 200 * 10**6

Files = list[tuple[str, str]]  # for each file, its name within the folder and a hash of what it holds


def _code(notebook: Notebook) -> str:
    return "\n".join(cell.source for cell in code_cells(notebook))


def _hash(path: Path) -> str:
    """Of a notebook only the code counts, so that refreshing one lesson does not call for a run of another."""
    with suppress(OSError, ValueError):
        content = _code(read(path)).encode() if path.suffix == ".ipynb" else path.read_bytes()
        return hashlib.sha256(content).hexdigest()
    return "unreadable"


def files_beside(lesson: Notebook, folder: Path) -> Files | None:
    """All the files in the folder and below, since code can reach any without naming it; None if too many.

    Hidden folders, and what Python and macOS leave behind, do not count. Nor do notebooks, unless the lesson
    may run one: otherwise an edit to one lesson would call for a run of the whole course.
    """
    runs_notebooks = any(word in _code(lesson) for word in ("ipynb", "%run"))
    paths, count, size = [], 0, 0
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        for path in (Path(parent, name) for name in names if not name.startswith((".DS_Store", "._"))):
            if os.path.isfile(path) and (runs_notebooks or path.suffix != ".ipynb"):
                paths.append(path)
                size += path.stat().st_size
        count += len(folders) + len(names)
        if count > MOST_FILES or size > MOST_BYTES:
            return None
    return sorted((path.relative_to(folder).as_posix(), _hash(path)) for path in paths)


def fingerprint(lesson: Notebook, files: Files) -> str:
    cells = [(cell.source, tagged(cell, "skip-execution"), cell.get("outputs")) for cell in code_cells(lesson)]
    return hashlib.sha256(json.dumps([*cells, *files], sort_keys=True).encode()).hexdigest()
