"""nbgrader's own log is too long to read, so each student with a problem also gets a file in notes/."""

import logging
from pathlib import Path

UNFINISHED = "NOT MARKED: the marking did not finish. Run autograde again."


def _path(assignment: str, student: str) -> Path:
    return Path("notes", assignment, f"{student}.txt")  # nbgrader works in the course's folder.


def read_notes(assignment: str, student: str) -> list[str]:
    path = _path(assignment, student)
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def write_notes(assignment: str, student: str, sentences: list[str]) -> None:
    path = _path(assignment, student)
    if sentences:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(sentences) + "\n", encoding="utf-8")
    else:
        path.unlink(missing_ok=True)


def tell_teacher(assignment: str, student: str, sentence: str) -> None:
    logging.getLogger(__name__).warning("%s, %s: %s", assignment, student, sentence)
    write_notes(assignment, student, [*read_notes(assignment, student), sentence])
