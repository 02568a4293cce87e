"""Finding, reading and copying the lessons."""

import errno
import os
import shutil
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from ..inputs import shown

Notebook = Any


def find(folder: Path | None = None) -> list[Path]:
    """The lessons in a folder; by default the course itself, inside the installed package or beside it."""
    if folder is None:
        package = Path(__file__).parents[1]
        folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    # A hidden file, such as the ._a.ipynb that a Mac leaves beside a.ipynb, is no lesson.
    if not (paths := sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())):
        raise ValueError(f"{folder} holds no notebooks; name a folder with .ipynb files.")
    return paths


def choose(paths: list[Path], wanted: Iterable[str]) -> list[Path]:
    """The lessons with these numbers or names, in the course's order."""
    chosen: set[Path] = set()
    for word in wanted:
        matches = {path for path in paths if _plain(word) in map(_plain, _names(path))}
        if not matches:
            known = ", ".join(dict.fromkeys(path.stem.partition("_")[0] for path in paths))
            raise ValueError(f"--lessons must be among {known}, with spaces between them, not {shown(word)}.")
        chosen |= matches
    return sorted(chosen)


def _names(path: Path) -> tuple[str, ...]:
    """What one may call 02_corners.ipynb: that, 02_corners or 02."""
    return path.name, path.stem, path.stem.partition("_")[0]


def _plain(name: str) -> str:
    """Width, case, spaces round it and leading zeros make no difference to a name."""
    return unicodedata.normalize("NFKC", name).strip().lower().lstrip("0")


def tagged(cell: Any, tag: str) -> bool:
    return tag in (str(given).lower() for given in cell.metadata.get("tags", ()))


def code_cells(notebook: Notebook) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def clear_outputs(cells: Iterable[Any]) -> None:
    for cell in cells:
        cell.update(outputs=[], execution_count=None)


def collapsed(cell: Any) -> bool:
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def read(path: Path) -> Notebook:
    """Jupyter's strict check is not made, since JupyterLab opens many a notebook that fails it."""
    with suppress(ValueError, TypeError, AttributeError, KeyError, AssertionError, nbformat.ValidationError):
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        cells = notebook.cells
        if isinstance(cells, list) and all(isinstance(cell.source, str) and cell.cell_type for cell in cells):
            return notebook
    raise ValueError(f"{path} is not a notebook that Jupyter can read.")


def as_text(notebook: Notebook) -> str:
    return str(nbformat.writes(notebook)) + "\n"


def write_whole(path: Path, content: bytes) -> None:
    """Write all of it, or change nothing. A link stays a link, and a file keeps its permissions."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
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


def write_all(folder: Path, files: Mapping[str, bytes], replace: bool) -> list[Path]:
    """Write the files. Unless told to replace them, keep those that are there and differ, and return them."""
    kept = []
    for name, content in files.items():
        path = folder / name
        if path.is_file() and path.read_bytes() == content:
            continue
        if path.exists() and not replace:
            kept.append(path)
        else:
            write_whole(path, content)
    return kept
