"""Marking a submission, and writing the checker's numbers straight into nbgrader's gradebook."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import utils
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.preprocessors import SaveAutoGrades

from . import PROBLEMS
from .cells import grade_id, is_untouched, places_of_tests, students_code, tested_function
from .notes import UNFINISHED, read_notes, tell_teacher, write_notes
from .sheet import POINTS, Mark, mark_sheet

NO_TESTS = Mark(None, "Not marked, so your teacher will look at it. It has no hidden tests.\n")


def grades_of(gradebook: Gradebook, assignment: str, student: str) -> list[Any]:
    """The student's grade for each problem; or none, if autograde has not come to them."""
    with suppress(MissingEntry):
        submission = gradebook.find_submission(assignment, student)
        return [grade for notebook in submission.notebooks for grade in notebook.grades]
    return []


def is_open(grade: Any) -> bool:
    """Whether neither the checker nor the teacher has given it a number."""
    return grade.auto_score is None and grade.manual_score is None


def is_marked(grades: list[Any]) -> bool:
    """Whether every function has a number. The problems that are marked by hand may still be open."""
    return bool(grades) and not any(is_open(grade) for grade in grades if grade.name.endswith("_tests"))


def _other_places_for(answer: int, cells: list[Any], folder: Path) -> list[str]:
    """Where else this cell's answer may be: in added text, in added code below its problem, or in a file."""
    problem = max((i for i in range(answer) if grade_id(cells[i])), default=-1)
    added = [(i, cell) for i, cell in enumerate(cells) if not grade_id(cell) and cell.source.strip()]
    files = [path for path in sorted(folder.glob("[!._]*")) if path.suffix not in (".ipynb", ".py")]
    return [
        *(f"cell {i + 1}" for i, cell in added if cell.cell_type != "code" or i > problem),
        *(path.name for path in files if path.name != "timestamp.txt"),  # which is nbgrader's own
    ]


class MarkAnswers(SaveAutoGrades):  # type: ignore[misc]
    """nbgrader would read a test's points from what its cell displays. It now sees only the written answers."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        self.submission = resources["nbgrader"]["assignment"], resources["nbgrader"]["student"]
        tests = {function: place for function, place in places_of_tests(nb).items() if function in PROBLEMS}
        self.cells, self.folder = nb.cells, Path(resources["metadata"]["path"])
        marked = mark_sheet(students_code(nb), tests, self.folder)
        for i, outputs in marked.outputs.items():
            for output in outputs:
                with suppress(nbformat.ValidationError):  # A student can display what no notebook can hold.
                    nb.cells[i].outputs.append(nbformat.v4.new_output(**output))
        self.marks = marked.marks
        nb, resources = super().preprocess(nb, resources)
        write_notes(*self.submission, [note for note in read_notes(*self.submission) if note != UNFINISHED])
        return nb, resources

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> tuple[Any, Any]:
        name, is_blank = grade_id(cell), utils.is_grade(cell) and is_untouched(cell)
        if function := tested_function(cell):
            mark = self.marks.get(function, NO_TESTS)
            cell.outputs = [nbformat.v4.new_output("stream", text=mark.feedback)]
            if mark.points is None:
                tell_teacher(*self.submission, f"{function}: {' '.join(mark.feedback.split())}")
            self._save(name, None if mark.points is None else mark.points / (2 * POINTS))
        elif is_blank and (places := _other_places_for(cell_index, self.cells, self.folder)):
            tell_teacher(*self.submission, f"The cell {name} is untouched. Look in {', '.join(places)}.")
            self._save(name, None)
            self.gradebook.find_comment(name, self.notebook_id, *self.submission).auto_comment = None
            self.gradebook.db.commit()
        else:
            super().preprocess_cell(cell, resources, cell_index)
        return cell, resources

    def _save(self, name: str | None, share: float | None) -> None:
        """As nbgrader does, ask the teacher to look if there is no number, or if they gave one earlier."""
        grade = self.gradebook.find_grade(name, self.notebook_id, *self.submission)
        grade.auto_score = None if share is None else share * grade.max_score
        grade.needs_manual_grade = share is None or grade.manual_score is not None
        self.gradebook.db.commit()
