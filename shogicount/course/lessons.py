"""Finding, reading and copying the lessons."""

import errno
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

Notebook = Any


def find(folder: Path | None = None) -> list[Path]:
    """The lessons in a folder; by default the course itself, inside the installed package or beside it."""
    if folder is None:
        package = Path(__file__).parents[1]
        folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    if not (paths := sorted(folder.glob("*.ipynb"))):
        raise ValueError(f"{folder} holds no notebooks; name a folder with .ipynb files.")
    return paths


def tagged(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def collapsed(cell: Any) -> bool:
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def read(path: Path, solutions: bool = True) -> Notebook:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook that Jupyter can read.") from None
    notebook.cells = [cell for cell in notebook.cells if solutions or not tagged(cell, "solution")]
    return notebook


def as_text(notebook: Notebook) -> str:
    return str(nbformat.writes(notebook)) + "\n"


def write_whole(path: Path, content: bytes) -> None:
    """Write all of it, or change nothing. A link stays a link, and a file keeps its permissions."""
    target = path.resolve()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(content)
            if target.exists():
                if not os.access(target, os.W_OK):
                    raise PermissionError(errno.EACCES, "it is read-only")
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OSError(f"{path} could not be written: {error.strerror}.") from None


def write_new(folder: Path, files: Mapping[str, str]) -> list[Path]:
    """Write the files that are not there yet. Return those that are there and differ, which stay untouched."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for name, text in files.items():
        path = folder / name
        try:
            with path.open("xb") as file:
                file.write(text.encode())
        except FileExistsError:
            if path.read_bytes() != text.encode():
                kept.append(path)
    return kept
