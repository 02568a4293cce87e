"""What the teacher has entered by hand. When the student's folder changes, it all waits to be confirmed."""

from collections import defaultdict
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
    """The problems that still have something which was entered for other files, with what that was.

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


def ask_to_confirm(submission: Submission) -> None:
    """Nothing is deleted. Each problem that has anything entered is flagged."""
    entered = {problem: parts for problem, parts in _entered(submission).items() if parts != [None] * 3}
    submission.record.entered = entered
    for grade in submission.grades():
        grade.needs_manual_grade |= problem_name(grade.name) in entered
