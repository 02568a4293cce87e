"""Finding the solved lessons that a folder would still hold after a handout without solutions is written."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from . import lessons
from .handout import holds_answer

# A section that page.html.j2 marks as an answer, or the fold of one of the course's own solutions.
ANSWER_ON_A_PAGE = re.compile(rb"<section [^>]*data-answer|<summary>(Worked solution|Model answer)")


def _is_solved(path: Path) -> bool:
    if path.suffix == ".html":
        return bool(ANSWER_ON_A_PAGE.search(path.read_bytes()))
    with suppress(ValueError):  # What is no notebook is no solved lesson.
        return any(map(holds_answer, lessons.read(path).cells))
    return False


def solved_lessons(folder: Path, files: Mapping[str, bytes], replace: bool) -> Iterator[Path]:
    """Notebooks and pages, in subfolders too, since JupyterLab keeps copies in .ipynb_checkpoints."""
    for path in sorted([*folder.rglob("*.ipynb"), *folder.rglob("*.html")]):
        new = files.get(path.relative_to(folder).as_posix())
        if path.is_file() and not (new and (replace or path.read_bytes() == new)) and _is_solved(path):
            yield path
