"""Before the marking: finding each student's sheet, and those students whose marking did not finish."""

import glob
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbgrader import utils
from nbgrader.api import Gradebook

from .grades import grades_of, is_marked
from .notes import UNFINISHED, read_notes, tell_teacher, write_notes

ENCODING = "utf-8-sig"  # An editor on Windows may save a sheet with a byte-order mark.


def submitted_folders(course: Any, assignment: str = "*", student: str = "*") -> list[Path]:
    """The folders submitted/STUDENT/ASSIGNMENT that match these patterns."""
    pattern = course.format_path(course.submitted_directory, student, assignment)
    return [Path(folder) for folder in sorted(glob.glob(pattern)) if Path(folder).is_dir()]


def _find_the_sheet(folder: Path, notebooks: list[str]) -> bool:
    """Give a lone notebook the set's name, in `notebooks` too. Return whether there is a sheet to mark.

    If there is none, nbgrader goes on to fail for this student alone, and the note says why.
    """
    tell = partial(tell_teacher, folder.name, folder.parent.name)
    sheet = folder / f"{folder.name}.ipynb"
    others = ", ".join(Path(notebook).name for notebook in notebooks if Path(notebook) != sheet)
    if sheet.exists() and others:
        tell(f"{sheet.name} was marked, and not {others}.")
    elif len(notebooks) > 1:
        tell(f"NOT MARKED: rename one of {others} to {sheet.name}, and mark again.")
        return False
    elif others:
        Path(notebooks[0]).rename(sheet)
        notebooks[0] = str(sheet)
        tell(f"{others} was renamed to {sheet.name}.")
    try:
        nbformat.reads(sheet.read_text(encoding=ENCODING), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        tell(f"NOT MARKED: {sheet.name} is not a notebook that Jupyter can read.")
        return False
    return True


def _begin_student(course: Any, notebooks: list[str], **_: str) -> None:
    """Forget the checker's earlier numbers, so that they cannot pass for this submission's if the run fails."""
    folder = Path(notebooks[0]).parent
    submission = folder.name, folder.parent.name
    with Gradebook(course.db_url, course.course_id) as gradebook:
        for grade in grades_of(gradebook, *submission):
            grade.auto_score, grade.needs_manual_grade = None, True
        gradebook.db.commit()
    write_notes(*submission, [])
    if _find_the_sheet(folder, notebooks):
        write_notes(*submission, [*read_notes(*submission), UNFINISHED])


def _begin_run(course: Any) -> None:
    """nbgrader skips a student who has a folder in autograded/, so remove that of anyone who is not marked."""
    with utils.chdir(course.root), Gradebook(course.db_url, course.course_id) as gradebook:
        for folder in submitted_folders(course, course.assignment_id, course.student_id):
            assignment, student = folder.name, folder.parent.name
            autograded = Path(course.format_path(course.autograded_directory, student, assignment))
            if student in course.student_id_exclude.split(","):
                continue
            if not any(folder.glob("*.ipynb")):
                write_notes(assignment, student, ["NOT MARKED: the folder holds no .ipynb file."])
            elif autograded.exists() and not is_marked(grades_of(gradebook, assignment, student)):
                utils.rmtree(str(autograded))


class Exporter(NotebookExporter):
    """autograde makes its exporter before it decides whom to skip, and offers no other hook that early."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        autograde = options["parent"]
        autograde.pre_convert_hook = partial(_begin_student, autograde.coursedir)
        _begin_run(autograde.coursedir)

    def from_file(self, file_stream: Any, resources: Any = None, **options: Any) -> Any:
        file_stream.reconfigure(encoding=ENCODING)
        return super().from_file(file_stream, resources, **options)
