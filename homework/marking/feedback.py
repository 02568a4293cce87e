"""`nbgrader generate_feedback`: the marked sheet as a page, written afresh, with the numbers of grades.csv."""

import html
import shutil
from typing import Any

from nbconvert import HTMLExporter
from nbformat import v4
from nbgrader import converters
from nbgrader.api import Gradebook

from .cells import grade_id, problem_name
from .entered import unconfirmed
from .grades import Standing, standing
from .notes import write_notes
from .refusals import check_start
from .submission import NOT_MARKED, Submission, as_notebook, files_in, submissions, write_files

WRAP = "<style>pre { white-space: pre-wrap !important; overflow-wrap: anywhere }</style>"


def _with_marks(submission: Submission, cells: list[Any], now: Standing) -> list[Any]:
    """The sheet's cells, with a mark or a comment below each that has one, under a list of the marks."""
    grades = {grade.name: grade for grade in submission.grades()}
    held_back = unconfirmed(submission)
    comments = {
        each.name: each.comment for each in submission.comments() if problem_name(each.name) not in held_back
    }
    contents, body = [], []
    for cell in cells:
        body.append(cell)
        if grade := grades.get(name := grade_id(cell)):
            is_waiting = problem_name(grade.name) in now.waiting
            points = NOT_MARKED if is_waiting else f"{round(grade.score, 2)} / {grade.max_score}"
            by_hand = ", from your teacher" * (grade.manual_score is not None and not is_waiting)
            line = f"<code>{problem_name(grade.name)}</code> (Score: {points}{by_hand})"
            contents.append(f'<li><a href="#{name}">{line}</a></li>')
            body.append(v4.new_markdown_cell(f'<h4><span id="{name}"></span>{line}</h4>'))
        if comments.get(name):
            body.append(v4.new_markdown_cell(f"**Comment on `{name}`:** {comments[name]}"))
    score = NOT_MARKED if now.waiting else f"{round(float(now.score), 2)} / {submission.sheet.max_score}"
    top = [WRAP, f"<h2>{html.escape(submission.name)} (Score: {score})</h2>", f"<ol>{''.join(contents)}</ol>"]
    if now.penalty:
        top.append(f"<p>Late submission penalty (Score: -{round(now.penalty, 2)})</p>")
    if now.waiting:
        top.append(f"<p>Your teacher has still to mark: {now.still_to_mark}.</p>")
    return [v4.new_markdown_cell("\n".join(top)), *body]


class GenerateFeedback(converters.BaseConverter):  # type: ignore[misc]
    def start(self) -> None:
        check_start(self)
        course = self.coursedir
        self.exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
        with Gradebook(course.db_url, course.course_id) as book:
            chosen = submissions(course, book, course.assignment_id, course.student_id)
            if not (handed_in := [each for each in chosen if each.exists()]):
                self.log.error(problem := "Nobody has handed in that set, so there is no feedback to write.")
                raise converters.NbGraderException(problem)
            for submission in handed_in:
                self._write(submission)
                write_notes(submission)

    def _write(self, submission: Submission) -> None:
        """The other files go with it, since the page may show them, and release_feedback reads two of them."""
        files = {} if submission.has_changed() else files_in(submission.autograded)
        marked = as_notebook(files.pop(submission.file, b""))
        cells = _with_marks(submission, marked.cells if marked else [], standing(submission, self.config))
        title = submission.sheet.name
        page, _ = self.exporter.from_notebook_node(v4.new_notebook(cells=cells, metadata={"title": title}))
        shutil.rmtree(submission.feedback, ignore_errors=True)
        write_files(submission.feedback, files | {f"{title}.html": page.encode()})
        self.log.info("Wrote the feedback in %s", submission.feedback)
