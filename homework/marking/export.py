"""grades.csv, with nbgrader's columns and one more. It gives no score while any problem is waiting."""

import csv
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from .grades import standing
from .notes import write_notes
from .submission import Submission, submissions

PERSONAL = ("last_name", "first_name", "email")
COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", *PERSONAL),
    *("raw_score", "late_submission_penalty", "score", "max_score", "still_to_mark"),
)


class Grades(ExportPlugin):  # type: ignore[misc]
    def export(self, gradebook: Gradebook) -> None:
        students = {student.id: student for student in gradebook.students}
        everyone = list(submissions(self.parent.coursedir, gradebook))
        for submission in everyone:
            write_notes(submission)
        rows = [
            self._row(submission, students.get(submission.student))
            for submission in everyone
            if submission.student in students or submission.exists()
            if not self.assignment or submission.name in map(str, self.assignment)
            if not self.student or submission.student in map(str, self.student)
        ]
        with open(self.to or "grades.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)

    def _row(self, submission: Submission, student: Any) -> dict[str, Any]:
        """A student who has handed in may not be in the gradebook yet."""
        now, entry, assignment = standing(submission, self.config), submission.entry(), submission.assignment
        if now.waiting:
            step = "mark by hand" if entry and not submission.has_changed() else "run autograde, and see notes/"
            self.log.warning("%s is not marked for %s; %s.", submission.student, submission.name, step)
        return {
            "assignment": assignment.name,
            "duedate": assignment.duedate,
            "timestamp": entry and entry.timestamp,
            "student_id": submission.student,
            **{column: getattr(student, column, None) for column in PERSONAL},
            "raw_score": now.raw_score,
            "late_submission_penalty": now.penalty,
            "score": now.score,
            "max_score": assignment.max_score,
            "still_to_mark": now.still_to_mark,
        }
