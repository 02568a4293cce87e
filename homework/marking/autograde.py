"""`nbgrader autograde`: mark whoever's inputs have changed, and write the numbers into nbgrader's gradebook."""

import shutil
from contextlib import suppress
from typing import Any

import nbformat
from nbgrader import converters, utils
from nbgrader.api import Gradebook
from nbgrader.preprocessors import LimitOutput

from .cells import grade_id, is_test, problem_name, restored, unmarkable_tests
from .confinement import can_confine
from .entered import ask_to_confirm, lower_settled_flags, unconfirmed
from .grades import open_problems
from .notes import write_notes
from .refusals import check_start
from .sheet import POINTS, Mark
from .submission import (
    NOT_MARKED,
    Files,
    Submission,
    Unmarkable,
    as_notebook,
    files_in,
    submissions,
    write_files,
)
from .verdicts import NO_RESPONSE, newer_python, run_sheet, verdicts_on

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _is_up_to_date(submission: Submission) -> bool:
    record = submission.record
    is_whole = record.inputs == submission.inputs() and submission.entry() and submission.autograded.exists()
    return bool(is_whole and open_problems(submission).isdisjoint(record.unchecked))


def _has_the_same_work(submission: Submission) -> bool:
    """As when it was last marked. Release 1.0.0 kept no record, so there we compare with what it showed."""
    if submission.record.work is not None:
        return submission.record.work == submission.work()

    def written(cells: list[Any], files: Files) -> object:
        theirs = [(cell.source, cell.get("attachments") or {}) for cell in cells if not utils.is_locked(cell)]
        return theirs, submission.students_own(files)

    kept = files_in(submission.autograded)
    with suppress(Unmarkable):
        if shown := as_notebook(kept.pop(submission.file, b"")):
            _, handed_in, files = submission.read()
            return written(shown.cells, kept) == written(restored(handed_in.cells, submission.sheet, []), files)
    return False


def _forget(submission: Submission) -> None:
    """So that nothing from the last marking can pass for this one's. What the teacher entered stays."""
    record = submission.record
    record.entered = unconfirmed(submission)
    worth = submission.worth()
    revalued = {problem for problem, points in record.worth.items() if points != worth.get(problem)}
    ask_to_confirm(submission, revalued if _has_the_same_work(submission) else worth)
    submission.book.db.commit()  # The flags go up before the record says that we have seen this work.
    record.inputs, record.work, record.worth = "", submission.work(), worth
    record.notes = [("", f"{NOT_MARKED}: The marking did not finish. Run autograde again.")]
    submission.save_record()
    for grade in submission.grades():
        grade.auto_score = None
        grade.needs_manual_grade |= grade.manual_score is None
    submission.book.db.commit()
    write_notes(submission)
    for folder in (submission.autograded, submission.feedback):
        shutil.rmtree(folder, ignore_errors=True)


def _save(submission: Submission, verdicts: dict[str, Mark]) -> None:
    for grade in submission.grades():
        points = verdicts[grade.name].points
        grade.auto_score = None if points is None else points / (2 * POINTS) * grade.max_score
        if grade.manual_score is None and problem_name(grade.name) not in submission.record.entered:
            grade.needs_manual_grade = points is None
    for comment in submission.comments():
        comment.auto_comment = "No response." if verdicts.get(comment.name) == NO_RESPONSE else None
    submission.book.db.commit()


class Autograde(converters.Autograde):  # type: ignore[misc]
    def start(self) -> None:
        check_start(self)
        course, done = self.coursedir, []
        if not can_confine():
            self.log.warning("This system has no Landlock, so the students' code can reach all your files.")
        with Gradebook(course.db_url, course.course_id) as book:
            for submission in submissions(course, book, course.assignment_id, course.student_id):
                is_due = submission.is_handed_in() and (self.force or not _is_up_to_date(submission))
                if submission.exists():
                    done.append(self._update(submission) if is_due else True)
                lower_settled_flags(submission)
                for note in write_notes(submission):
                    self.log.warning("%s, %s: %s", submission.name, submission.student, note)
        if not (done and all(done)):
            nothing = "There is nothing to mark. Run generate_assignment, and fill submitted/STUDENT/SET/."
            self.log.error(problem := "Some students could not be marked; see notes/." if done else nothing)
            raise converters.NbGraderException(problem)

    def _update(self, submission: Submission) -> bool:
        """Return whether the marking finished."""
        self.log.info("Marking %s for %s", submission.name, submission.student)
        inputs, record = submission.inputs(), submission.record
        _forget(submission)
        try:
            self._mark(submission)
            record.inputs = inputs
        except Exception as error:  # One student never stops the others.
            if not isinstance(error, Unmarkable):
                self.log.exception("The marking of %s failed.", submission.student)
            submission.book.db.rollback()
            record.notes = [("", f"{NOT_MARKED}: {error}")]
        submission.save_record()
        return bool(record.inputs)

    def _mark(self, submission: Submission) -> None:
        record, handed_out = submission.record, submission.handed_out()
        file, handed_in, files = submission.read()
        self._enter(submission)
        repairs = [] if file == submission.file else [f"{file} was taken for the sheet."]
        cells = restored(handed_in.cells, submission.sheet, repairs)
        marked = run_sheet(cells, files | handed_out, newer_python(handed_in))
        refused = unmarkable_tests(nbformat.read(submission.source / submission.file, as_version=4))
        verdicts = verdicts_on(cells, marked, submission.students_own(files), refused)
        _save(submission, verdicts)
        write_files(submission.autograded, files | handed_out | {submission.file: self._as_file(cells)})
        self.set_permissions(submission.name, submission.student)

        tests = [grade_id(cell) for cell in cells if is_test(cell)]
        record.unchecked = [problem_name(name) for name in verdicts if name in tests or marked.doubts]
        asked = {problem_name(name): words for name, (points, words) in verdicts.items() if points is None}
        record.notes = [("", repair) for repair in repairs]
        record.notes += [(problem, f"{problem}: {words}") for problem, words in asked.items() if words]

    def _enter(self, submission: Submission) -> None:
        """Put the student and the time of handing in into the gradebook."""
        book, timestamp = submission.book, self.coursedir.get_existing_timestamp(str(submission.folder))
        (book.update_or_create_student if self.create_student else book.find_student)(submission.student)
        entry = book.update_or_create_submission(submission.name, submission.student)
        entry.timestamp = timestamp
        entry.notebooks[0].late_submission_penalty = None  # Release 1.0.0 stored it. grades.py works it out.
        book.db.commit()

    def _as_file(self, cells: list[Any]) -> bytes:
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        return str(nbformat.writes(LimitOutput(parent=self).preprocess(notebook, {})[0])).encode(
            errors="replace"
        )
