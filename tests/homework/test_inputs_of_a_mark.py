"""A mark follows all its inputs, and what the teacher entered waits when the student's folder changes."""

import hashlib
import json
import shlex

import nbformat
import pytest
from courses import answered, new_course, with_answers  # noqa: F401
from lesson_tools import new_cell
from sheet_tools import by_id, source

pytestmark = pytest.mark.slow


def test_any_input_brings_a_new_marking_and_leaves_the_hand_marks_alone(course):
    sheet = with_answers(
        course.release("set4"), edits=by_id(source("set4"), "edits").source, squares_proof="One"
    )
    course.hand_in("ann", "set4", sheet)
    course.run("autograde", "set4")
    course.give("ann", "set4", squares_proof=3)
    course.hand_in("ann", "set4", sheet, ".ipynb_checkpoints/set4-checkpoint.ipynb")
    assert "for ann" not in course.run("autograde", "set4")

    for file in ("source/set4/data.txt", "release/set4/set4.ipynb", "marking/values.py", "nbgrader_config.py"):
        with (course.folder / file).open("a") as changed:
            changed.write("\n")
        assert "for ann" in course.run("autograde", "set4"), file
    assert course.marks() == {"ann": "7.0 of 24.0"}

    by_id(dearer := source("set4"), "edits_tests").metadata.nbgrader.points = 24
    nbformat.write(dearer, course.folder / "source/set4/set4.ipynb")
    course.release("set4")
    assert course.marks() == {"ann": "NOT MARKED of 44.0"}
    course.run("autograde", "set4")
    assert course.marks() == {"ann": "27.0 of 44.0"}


def test_a_hand_mark_waits_when_its_problem_is_given_other_points(course):
    course.hand_in("ann", "set4", with_answers(course.release("set4"), squares_proof="One", greedy_proof="Two"))
    course.run("autograde", "set4")
    course.give("ann", "set4", squares_proof=4, greedy_proof=3)
    by_id(cheaper := source("set4"), "squares_proof").metadata.nbgrader.points = 2
    nbformat.write(cheaper, course.folder / "source/set4/set4.ipynb")
    course.release("set4")
    for flags in ([], ["--force"]):
        course.run("autograde", "set4", *flags)
        assert course.standings()["ann"][1:] == ("NOT MARKED", "squares_proof")
    course.give("ann", "set4", squares_proof=2)
    assert course.marks() == {"ann": "5.0 of 22.0"}


def test_points_extra_credit_and_comments_all_wait_for_a_corrected_sheet(course):
    right = answered(course.release("set4"), "set4")
    course.hand_in("ann", "set4", with_answers(right, edits="def edits(first, second): return 0"))
    course.run("autograde", "set4")
    course.comment("ann", "set4", edits="This earns nothing.")
    course.give("ann", "set4", solutions_tests=2)
    with course.gradebook() as book:
        book.find_grade("exactly_once_tests", "set4", "set4", "ann").extra_credit = 1
        book.db.commit()
    assert "This earns nothing." in course.feedback("ann", "set4")

    course.hand_in("ann", "set4", right)
    for flags in ([], ["--force"]):
        course.run("autograde", "set4", *flags)
        assert course.standings() == {"ann": ("11.0", "NOT MARKED", "edits exactly_once solutions")}
    page = course.feedback("ann", "set4")
    assert "earns nothing" not in page and "5.0 / 4.0" not in page and "edits (Score: NOT MARKED)" in page
    assert course.notes("set4")["ann"].count("may be for an earlier answer") == 3
    with course.gradebook() as book:
        assert book.find_comment("edits", "set4", "set4", "ann").manual_comment == "This earns nothing."

    course.comment("ann", "set4", edits="Now it is right.")
    course.give("ann", "set4", solutions_tests=None)
    assert course.standings()["ann"][2] == "exactly_once" and "edits" not in course.notes("set4")["ann"]
    course.give("ann", "set4", exactly_once_tests=None)  # as saving the points with an empty box does
    assert course.marks() == {"ann": "13.0 of 24.0"} and course.notes("set4") == {}
    assert "for ann" not in course.run("autograde", "set4")
    with course.gradebook() as book:  # which Formgrader's lists show
        assert not book.find_submission("set4", "ann").needs_manual_grade
    course.run("autograde", "set4", "--force")  # What has been confirmed stays so.
    assert course.marks() == {"ann": "13.0 of 24.0"} and "Now it is right." in course.feedback("ann", "set4")


def test_a_note_goes_once_the_teacher_has_given_the_points(course):
    course.hand_in(
        "ann", "set4", with_answers(course.release("set4"), edits="from a_lost_library import edits")
    )
    course.run("autograde", "set4")
    assert "Install the library" in course.notes("set4")["ann"]
    course.give("ann", "set4", edits_tests=4, solutions_tests=0, exactly_once_tests=0, plot=0)
    assert "for ann" not in course.run("autograde", "set4") and course.notes("set4") == {}


def test_a_renamed_folder_fails_no_run_and_its_note_says_how_to_remove_the_old_name(course):
    course.hand_in("ann lee", "set4", course.release("set4"))
    course.run("autograde", "set4")
    (course.folder / "submitted/ann lee").rename(course.folder / "submitted/ann")
    course.run("autograde", "set4")
    assert course.marks() == {"ann": "0.0 of 24.0", "ann lee": "NOT MARKED of 24.0"}
    course.run(*shlex.split(course.notes("set4")["ann lee"].partition("with: nbgrader")[2]))
    assert course.marks() == {"ann": "0.0 of 24.0"} and course.notes("set4") == {}


def test_a_flag_that_we_do_not_honour_is_refused_before_any_code_runs(course):
    course.hand_in("ann", "set4", course.release("set4"))
    for command, flag in [
        ("autograde", "--no-execute"),
        ("autograde", "--notebook=other"),
        ("autograde", "--ExecutePreprocessor.timeout=1"),
        ("autograde", "--LateSubmissionPlugin.penalty_method=zero"),
        ("generate_feedback", "--notebook=other"),
    ]:
        assert f"does not honour {flag.partition('=')[0]}," in course.run(command, "set4", flag, fails=True)
    assert not (course.folder / "autograded").exists() and not (course.folder / "feedback").exists()
    course.run("autograde", "--assignment=set4", "--student=ann", "--create", "-f", "--quiet")


FORMGRADER = """
from nbgrader.apps import NbGraderAPI
from traitlets.config.loader import PyFileConfigLoader
api = NbGraderAPI(config=PyFileConfigLoader("nbgrader_config.py", ".").load_config())
assert api.autograde("set4", "ann")["success"] and api.generate_feedback("set4", "ann")["success"]
"""


def test_formgraders_buttons_leave_marks_that_the_commands_accept(course):
    course.hand_in("ann", "set4", answered(course.release("set4"), "set4"))
    (course.folder / "buttons.py").write_text(FORMGRADER)
    course.run(module="buttons")
    assert (
        course.marks() == {"ann": "12.0 of 24.0"} and (course.folder / "feedback/ann/set4/set4.html").exists()
    )


AFTER_AN_EDIT = """
with open({file!r}, "a") as edited:
    edited.write("\\n")
for button in (api.autograde, api.generate_feedback):
    answer = button("set4", "ann")
    print(answer["success"], answer["log"])
"""


@pytest.mark.parametrize("file", ["marking/set4.py", "nbgrader_config.py"])
def test_formgraders_buttons_do_not_go_on_with_old_tests_or_settings(course, file):
    course.hand_in("ann", "set4", course.release("set4"))
    (course.folder / "buttons.py").write_text(FORMGRADER + AFTER_AN_EDIT.format(file=file))
    refusal = "False [ERROR] marking/ or nbgrader_config.py has changed since JupyterLab was started"
    assert course.run(module="buttons").count(refusal) == 2
    assert "for ann" in course.run("autograde", "set4")


def as_release_1_0_0(course, student):
    """That release left the gradebook and autograded/ as we do, but kept no record beside them."""
    (course.folder / f"autograded/{student}/set4.json").unlink()


def as_release_1_1_0(course, student):
    """Its record had one fingerprint. For bob, one hand mark was already waiting."""
    files = {"set4.ipynb": (course.folder / f"submitted/{student}/set4/set4.ipynb").read_bytes()}
    contents = repr([files, [(course.folder / "marking/set4.py").read_bytes()]])
    record = {
        "fingerprint": hashlib.sha256(contents.encode()).hexdigest(),
        "answers": {"squares_proof": "a fingerprint"},
        "changed": {"greedy_proof": 3.0} if student == "bob" else {},
        "unchecked": [],
        "penalty_method": "none",
    }
    (course.folder / f"autograded/{student}/set4.json").write_text(json.dumps(record))
    with course.gradebook() as book:
        book.find_grade("greedy_proof", "set4", "set4", student).needs_manual_grade = student == "bob"
        book.db.commit()


@pytest.mark.parametrize(
    ("as_released", "bobs"),
    [(as_release_1_0_0, ("7.0", "7.0", "")), (as_release_1_1_0, ("7.0", "NOT MARKED", "greedy_proof"))],
)
def test_an_earlier_releases_marks_stand_and_wait_only_if_the_folder_has_changed(course, as_released, bobs):
    sheet = with_answers(course.release("set4"), squares_proof="One", greedy_proof="Two")
    for student in ("ann", "bob", "cy"):
        course.hand_in(student, "set4", sheet)
    course.run("autograde", "set4")
    for student in ("ann", "bob", "cy"):
        course.give(student, "set4", squares_proof=4, greedy_proof=3)
        course.comment(student, "set4", squares_proof="Well argued.")
        as_released(course, student)
    kept = {"ann": ("7.0", "7.0", ""), "bob": bobs}
    assert course.standings() == kept | {"cy": kept["ann"]}

    sheet.cells.insert(2, new_cell("helper = 1"))
    course.hand_in("cy", "set4", sheet)
    course.run("autograde", "set4")
    assert course.standings() == kept | {"cy": ("7.0", "NOT MARKED", "greedy_proof squares_proof")}
    assert "Well argued." in course.feedback("ann", "set4") and "Well argued." not in course.feedback(
        "cy", "set4"
    )
