"""The files in notes/, which tell the teacher what is still to be settled. Each command writes them afresh."""

import shlex

from .entered import unconfirmed
from .grades import open_problems
from .submission import NOT_MARKED, Submission

GONE = (
    f"{NOT_MARKED}: Their folder for this set has gone. Put it back, or put the blank sheet there to give 0. "
    "If they have a new name, first enter your own points and comments again under it. "
    "Then, or if they have left, remove them and their marks in every set, with: "
    "nbgrader db student remove {} --force"
)
CONFIRM = (
    "Your points, extra credit or comment may be for an earlier answer, or an earlier maximum. Look at them "
    "again, and then press Resolve. If there is no such button, type the points."
)


def write_notes(submission: Submission) -> list[str]:
    """Return them too. Those of an earlier release stay until the student is marked again."""
    record, notes = submission.record, []
    if submission.is_handed_in():
        if record.inputs is None:
            return []
        unsettled = {"", *open_problems(submission)}
        notes = [words for problem, words in record.notes if problem in unsettled]
        notes += [f"{problem}: {CONFIRM}" for problem in unconfirmed(submission)]
    elif submission.exists():
        notes = [GONE.format(shlex.quote(submission.student))]
    submission.notes.unlink(missing_ok=True)
    if notes:
        submission.notes.parent.mkdir(parents=True, exist_ok=True)
        submission.notes.write_text("".join(" ".join(note.split()) + "\n" for note in notes), encoding="utf-8")
    return notes
