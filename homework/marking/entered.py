"""What the teacher has entered by hand. If what it was entered for changes, it waits to be confirmed."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from .cells import problem_name
from .submission import Submission


def _entered(submission: Submission) -> dict[str, list[Any]]:
    """For each problem its points, extra credit and comment, with None for what was not entered."""
    found: dict[str, list[Any]] = defaultdict(lambda: [None, None, None])
    for grade in submission.grades():
        found[problem_name(grade.name)][:2] = grade.manual_score, grade.extra_credit or None
    for comment in submission.comments():
        found[problem_name(comment.name)][2] = comment.manual_comment or None
    return found


def unconfirmed(submission: Submission) -> dict[str, list[Any]]:
    """The problems that still have something which was entered for other files or points, with what that was.

    Formgrader lowers a problem's flag when its points are saved, or Resolve is pressed.
    """
    now = _entered(submission)
    saved = {problem_name(grade.name) for grade in submission.grades() if not grade.needs_manual_grade}
    return {
        problem: earlier
        for problem, earlier in submission.record.entered.items()
        if problem not in saved
        and any(old is not None and old == new for old, new in zip(earlier, now[problem]))
    }


def ask_to_confirm(submission: Submission, problems: Collection[str]) -> None:
    """Nothing is deleted. Each of these problems is flagged, if it has anything entered."""
    now = _entered(submission)
    asked = {problem: now[problem] for problem in problems if now[problem] != [None] * 3}
    submission.record.entered |= asked
    for grade in submission.grades():
        grade.needs_manual_grade |= problem_name(grade.name) in asked


def lower_settled_flags(submission: Submission) -> None:
    """Formgrader leaves a flag up when a new comment has settled the problem."""
    settled = submission.record.entered.keys() - unconfirmed(submission).keys()
    for grade in submission.grades():
        if problem_name(grade.name) in settled and grade.auto_score is not None:
            grade.needs_manual_grade = False
    submission.book.db.commit()
