"""grades.csv, with nbgrader's columns and one more. It gives no total for a student who is not marked."""

import csv
from collections.abc import Iterator
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from .grades import grades_of, is_marked, is_open
from .submission import submitted_folders

NOT_MARKED = "NOT MARKED"
PERSONAL = ("last_name", "first_name", "email")
COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", *PERSONAL),
    *("raw_score", "late_submission_penalty", "score", "max_score", "still_to_mark"),
)


def _scores(gradebook: Gradebook, assignment: str, student: str, handed_in: bool) -> dict[str, Any]:
    grades = grades_of(gradebook, assignment, student)
    if not grades:
        score = NOT_MARKED if handed_in else 0.0
        return {"raw_score": score, "late_submission_penalty": 0.0, "score": score}
    submission = gradebook.find_submission(assignment, student)
    penalty, marked = submission.late_submission_penalty, is_marked(grades)
    return {
        "timestamp": submission.timestamp,
        "raw_score": submission.score if marked else NOT_MARKED,
        "late_submission_penalty": penalty,
        "score": max(0.0, submission.score - penalty) if marked else NOT_MARKED,
        "still_to_mark": " ".join(
            sorted(grade.name.removesuffix("_tests") for grade in grades if is_open(grade))
        ),
    }


class Grades(ExportPlugin):  # type: ignore[misc]
    def export(self, gradebook: Gradebook) -> None:
        rows = list(self._rows(gradebook))
        with open(self.to or "grades.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
        for row in rows:
            if row["score"] == NOT_MARKED:
                self.log.warning("%s is not marked for %s; see notes/.", row["student_id"], row["assignment"])

    def _rows(self, gradebook: Gradebook) -> Iterator[dict[str, Any]]:
        """Each set and student, or those asked for. A student who has handed in may not be in the book yet."""
        known = {student.id: student for student in gradebook.students}
        for assignment in gradebook.assignments:
            if self.assignment and assignment.name not in map(str, self.assignment):
                continue
            handed_in = [
                folder.parent.name for folder in submitted_folders(self.parent.coursedir, assignment.name)
            ]
            for student in dict.fromkeys([*known, *handed_in]):
                if not self.student or student in map(str, self.student):
                    yield {
                        "assignment": assignment.name,
                        "duedate": assignment.duedate,
                        "student_id": student,
                        **{column: getattr(known.get(student), column, None) for column in PERSONAL},
                        "max_score": assignment.max_score,
                        **_scores(gradebook, assignment.name, student, student in handed_in),
                    }
