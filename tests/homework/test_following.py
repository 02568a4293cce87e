"""Marks and feedback follow the students' files. Where we would have to guess, the teacher is asked."""

import os
import shutil

import nbformat
import pytest
from courses import Course, answered, new_course, with_answers  # noqa: F401
from lesson_tools import new_cell, new_text
from playwright.sync_api import expect
from sheet_tools import by_id, source

pytestmark = pytest.mark.slow

EVERYTHING = "edits exactly_once greedy_proof plot solutions squares_proof"


def test_a_plain_autograde_marks_whoever_has_other_files(course):
    blank = course.release("set4")
    course.hand_in("ann", "set4", blank, "set4 (1).ipynb")
    course.hand_in("bob", "set4", blank)
    course.run("db", "student", "add", "absent")
    course.run("autograde", "set4")
    assert "(Score: 0.0 / 24.0)" in course.feedback("ann", "set4")

    course.hand_in("ann", "set4", answered(blank, "set4"), "set4 (1).ipynb")
    assert course.standings()["ann"] == ("0.0", "NOT MARKED", EVERYTHING)
    assert "set4 (Score: NOT MARKED)" in course.feedback("ann", "set4")
    files, log = course.submitted(), course.run("autograde", "set4")
    assert "for ann" in log and "for bob" not in log and course.submitted() == files
    assert not (course.folder / "feedback/ann/set4").exists()
    assert course.marks() == {"ann": "12.0 of 24.0", "bob": "0.0 of 24.0", "absent": "0.0 of 24.0"}

    for file in ("set4 (1).ipynb", "set4.pdf"):  # It is no notebook, first in its content and then in its name.
        shutil.rmtree(course.folder / "submitted/ann/set4")
        course.hand_in("ann", "set4", "%PDF", file)
        course.run("autograde", "set4", "--student", "ann", fails=True)
        assert course.standings()["ann"] == ("0.0", "NOT MARKED", EVERYTHING)
        assert file in course.notes("set4")["ann"]

    course.edit("marking/set4.py", '("LANCE", "ACE")', '("LANCE", "LACE")')
    assert course.marks()["bob"] == "NOT MARKED of 24.0"


def test_a_hand_mark_is_kept_and_waits_again_when_the_folder_changes(course):
    sheet = with_answers(answered(course.release("set4"), "set4"), squares_proof="One", greedy_proof="Two")
    course.hand_in("ann", "set4", sheet)
    course.run("autograde", "set4")
    assert course.standings() == {"ann": ("12.0", "NOT MARKED", "greedy_proof squares_proof")}
    page = course.feedback("ann", "set4")
    assert "set4 (Score: NOT MARKED)" in page and "greedy_proof (Score: NOT MARKED)" in page
    assert "edits (Score: 4.0 / 4.0)" in page
    course.give("ann", "set4", squares_proof=4, greedy_proof=3, edits_tests=1)
    assert course.marks() == {"ann": "16.0 of 24.0"} and "(Score: 16.0 / 24.0)" in course.feedback(
        "ann", "set4"
    )

    course.hand_in("ann", "set4", "<html>")
    course.run("autograde", "set4", fails=True)
    course.hand_in("ann", "set4", with_answers(sheet, greedy_proof="Three", solutions=""))
    for flags in ([], ["--force"]):
        course.run("autograde", "set4", *flags)
        assert course.standings() == {"ann": ("12.0", "NOT MARKED", "edits greedy_proof squares_proof")}
    with course.gradebook() as book:
        grades = book.find_submission_notebook("set4", "set4", "ann").grades
        flagged = {grade.name for grade in grades if grade.needs_manual_grade}
    assert flagged == {"edits_tests", "greedy_proof", "squares_proof"}
    course.give("ann", "set4", greedy_proof=3, squares_proof=4, edits_tests=1)
    assert course.standings() == {"ann": ("12.0", "12.0", "")}


def test_the_feedback_wraps_long_lines_and_links_to_each_problem(course, browser):
    answer = f"def edits(first, second): return {'7' * 250}"
    course.hand_in("ann", "set4", with_answers(course.release("set4"), edits=answer))
    course.run("autograde", "set4")
    assert f"gave {'7' * 250}." in course.feedback("ann", "set4")
    page = browser.new_page(viewport={"width": 700, "height": 500})
    page.route("https://**", lambda route: route.abort())
    page.goto((course.folder / "feedback/ann/set4/set4.html").as_uri())
    assert page.locator("pre").evaluate_all("all => all.every(pre => pre.scrollWidth <= 700)")
    page.get_by_role("link", name="greedy_proof").first.click()
    expect(page.get_by_role("heading", name="greedy_proof")).to_be_in_viewport()


ZERO = 'c.LateSubmissionPlugin.penalty_method = "zero"'
ONE_POINT = """
from nbgrader.plugins import BasePlugin
class OnePoint(BasePlugin):
    def late_submission_penalty(self, student, score, seconds):
        return 1
c.AssignLatePenalties.plugin_class = OnePoint
"""


def test_a_late_penalty_takes_in_the_hand_marks(course):
    sheet = with_answers(course.release("set4"), squares_proof="A proof")
    course.run("db", "assignment", "add", "set4", "--duedate", "2026-01-01 12:00:00 UTC")
    for student, day in [("late", "2026-01-02"), ("early", "2026-01-01")]:
        course.hand_in(student, "set4", sheet)
        course.hand_in(student, "set4", f"{day} 09:00:00 UTC", "timestamp.txt")
    course.edit("nbgrader_config.py", "c.ExportApp", f"{ZERO}\nc.ExportApp")
    course.run("autograde", "set4")
    for student in ("late", "early"):
        course.give(student, "set4", squares_proof=4)
    assert course.standings() == {"late": ("4.0", "0.0", ""), "early": ("4.0", "4.0", "")}
    with (course.folder / "nbgrader_config.py").open("a") as config:
        config.write(ONE_POINT)
    course.run("autograde", "set4")
    assert course.marks() == {"late": "3.0 of 24.0", "early": "4.0 of 24.0"}
    page = course.feedback("late", "set4")
    assert "set4 (Score: 3.0 / 24.0)" in page and "penalty (Score: -1.0)" in page

    course.edit("nbgrader_config.py", ONE_POINT, "")
    (timestamp := course.folder / "submitted/late/set4/timestamp.txt").rename(course.folder / "excused")
    course.run("autograde", "set4")
    assert course.marks()["late"] == "4.0 of 24.0"  # The hand mark does not wait.
    (course.folder / "excused").rename(timestamp)
    course.run("autograde", "set4")
    assert course.marks()["late"] == "0.0 of 24.0"
    course.edit("nbgrader_config.py", ZERO, "")
    course.run("autograde", "set4")
    assert course.marks()["late"] == "4.0 of 24.0"


def test_files_that_leave_a_doubt(course):
    blank = course.release("set4")
    right, plot = answered(blank, "set4"), by_id(source("set4"), "plot").source
    newer = with_answers(right, edits="def edits(first, second): return str.a_new_method(first, second)")
    newer.metadata.language_info.version = "3.99.1"
    proofs = nbformat.v4.new_notebook(cells=[new_text("My proofs")])
    handed_in = {
        "copy": {"set4.ipynb": blank, "set4-Copy1.ipynb": right},
        "other set": {"set4.ipynb": course.release("set1")},
        "proofs": {"set4.ipynb": blank, "proofs.ipynb": proofs},
        "plot": {"set4.ipynb": blank, "plot.py": plot},
        "module": {"set4.ipynb": blank, "mine.py": by_id(right, "edits").source},
        "newer": {"set4.ipynb": newer},
        "Lee [B]": {"set4.ipynb": blank, "submission_secret.txt": "123", ".DS_Store": ""},
        "too high": {"../set4.ipynb": right},
        "too high, and no notebook": {"../set4.pdf": "%PDF"},
        "library": {"set4.ipynb": with_answers(blank, plot="import a_library_that_the_teacher_lacks")},
        "link": {"set4.ipynb": blank},
    }
    for student, files in handed_in.items():
        for file, content in files.items():
            course.hand_in(student, "set4", content, file)
    (course.folder / "submitted/link/set4/mine.py").symlink_to(course.folder / "marking/set4.py")
    before = course.submitted()
    course.run("autograde", "set4", fails=True)
    assert course.submitted() == before

    by_hand = "greedy_proof plot squares_proof"
    wanted = {  # what is still to mark, and some words of the note
        "copy": (EVERYTHING, "set4-Copy1.ipynb, set4.ipynb. Leave only"),
        "other set": (EVERYTHING, "no sheet of set4"),
        "proofs": (by_hand, "Look in proofs.ipynb"),
        "plot": (by_hand, "Look in plot.py"),
        "module": (f"edits {by_hand}", "edits: It earns nothing on the sheet. Look in mine.py"),
        "newer": ("edits", "Use Python 3.99"),
        "too high": (EVERYTHING, "Move it into"),
        "too high, and no notebook": (EVERYTHING, "set4.pdf is in the wrong place"),
        "library": ("plot", "Install the library"),
        "link": (EVERYTHING, "mine.py is a link"),
    }
    standings, notes = course.standings(), course.notes("set4")
    assert standings.pop("Lee [B]") == ("0.0", "0.0", "") and notes.keys() == wanted.keys()
    for student, (waiting, words) in wanted.items():
        assert standings[student][1:] == ("NOT MARKED", waiting) and words in notes[student], student
    assert "for Lee [B]" in course.run("autograde", "set4", "--student", "Lee [B]", "--force")
    assert "set4 (Score: 0.0 / 24.0)" in course.feedback("Lee [B]", "set4")
    assert "for library" in course.run("autograde", "set4", "--student", "library")  # It is tried again.


def test_cells_that_the_teacher_adds(course):
    def marked_as(name, **roles):
        roles = {"grade": False, "solution": False, "task": False, "locked": True} | roles
        return {"nbgrader": {"schema_version": 3, "grade_id": name, "points": 2} | roles}

    mine, path = source("set4"), course.folder / "source/set4/set4.ipynb"
    mine.cells.append(new_text("Tidy your code.", metadata=marked_as("tidy", task=True)))
    nbformat.write(mine, path)
    assert "agree" in course.run("set4", module="marking")
    mine.cells.append(new_cell("assert True", metadata=marked_as("cell-0123abcd", grade=True)))
    by_id(mine, "edits_tests").source += "\n### BEGIN HIDDEN TESTS\nassert False\n### END HIDDEN TESTS"
    nbformat.write(mine, path)
    refusal = course.run("set4", module="marking", fails=True)
    assert "cell-0123abcd: This test cell has no hidden" in refusal and "edits: HIDDEN TESTS" in refusal

    course.hand_in("ann", "set4", answered(course.release("set4"), "set4"))
    course.run("autograde", "set4")
    assert course.standings() == {"ann": ("8.0", "NOT MARKED", "cell-0123abcd edits tidy")}
    assert "HIDDEN TESTS" in course.notes("set4")["ann"] and "cell-0123abcd" in course.notes("set4")["ann"]
    course.give("ann", "set4", tidy=1, edits_tests=4, **{"cell-0123abcd": 2})
    assert course.marks() == {"ann": "15.0 of 28.0"} and "tidy (Score: 1.0 / 2.0" in course.feedback(
        "ann", "set4"
    )


def test_a_teacher_who_is_not_root_marks_a_sheet_from_colab_with_its_page_beside_it(course):
    if os.geteuid() == 0:  # As this user, we keep root's files but lose root's rights over them.
        course.launcher = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]
    sheet = answered(course.release("set4"), "set4")
    sheet.metadata.widgets = {"application/vnd.jupyter.widget-state+json": {"1a": {"model_name": "HBoxModel"}}}
    course.hand_in("ann", "set4", sheet)
    course.hand_in("ann", "set4", "<p>The sheet, as a page</p>", "set4.html")
    for flags in ([], ["--force"]):
        course.run("autograde", "set4", *flags)
        course.give("ann", "set4", greedy_proof=1, plot=0, squares_proof=0)
        assert "set4 (Score: 13.0 / 24.0)" in course.feedback("ann", "set4")
