"""Where a student stands now. grades.csv and the feedback both take their numbers from here."""

from typing import NamedTuple

from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config import Config

from .cells import problem_name
from .entered import unconfirmed
from .submission import NOT_MARKED, Submission


class Standing(NamedTuple):
    raw_score: float  # the checker's and the teacher's points so far
    waiting: set[str]  # the problems that have no final mark
    penalty: float = 0.0

    @property
    def score(self) -> float | str:
        return NOT_MARKED if self.waiting else max(0.0, self.raw_score - self.penalty)

    @property
    def still_to_mark(self) -> str:
        return " ".join(sorted(self.waiting))


def open_problems(submission: Submission) -> set[str]:
    """Those to which neither the checker nor the teacher has given a number."""
    grades = submission.grades()
    return {problem_name(each.name) for each in grades if each.auto_score is None and each.manual_score is None}


def _penalty(submission: Submission, raw_score: float, config: Config) -> float:
    """nbgrader would settle it when the functions are marked, and so miss the points that come by hand."""
    penalties = AssignLatePenalties(config=config)
    penalties.init_plugin()
    if (seconds := submission.entry().total_seconds_late) <= 0:
        return 0.0
    penalty = penalties.plugin_inst.late_submission_penalty(submission.student, raw_score, seconds)
    return float(max(0, min(raw_score, penalty or 0)))


def standing(submission: Submission, config: Config) -> Standing:
    grades = submission.grades()
    if not grades or submission.has_changed():
        by_hand = sum((grade.score for grade in grades if grade.manual_score is not None), 0.0)
        return Standing(by_hand, set(submission.worth() if submission.exists() else ()))
    waiting = open_problems(submission).union(unconfirmed(submission))
    raw_score = sum(grade.score for grade in grades)
    return Standing(raw_score, waiting, _penalty(submission, raw_score, config))
