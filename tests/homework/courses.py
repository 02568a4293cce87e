"""A teacher's copy of the homework, worked through the real nbgrader with the commands of docs/homework.md."""

import copy
import csv
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from bs4 import BeautifulSoup
from sheet_tools import HOMEWORK, by_id, functions, source


class Course:
    """A copy of the homework folder."""

    def __init__(self, folder):
        self.folder, self.launcher = folder, []
        shutil.copy(HOMEWORK / "nbgrader_config.py", folder)
        for part in ("source", "marking"):
            shutil.copytree(HOMEWORK / part, folder / part)

    def start(self, *words, module="nbgrader", **streams):
        activated = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
        return subprocess.Popen(
            [*self.launcher, sys.executable, "-m", module, *words], cwd=self.folder, env=activated, **streams
        )

    def run(self, *words, fails=False, module="nbgrader"):
        command = self.start(*words, module=module, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        said, _ = command.communicate()
        assert bool(command.returncode) == fails, said
        return said

    def release(self, name):
        self.run("generate_assignment", name, "--force")
        return nbformat.read(self.folder / "release" / name / f"{name}.ipynb", as_version=4)

    def hand_in(self, student, name, notebook, file=None):
        path = (self.folder / "submitted" / student / name / (file or f"{name}.ipynb")).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(notebook if isinstance(notebook, str) else nbformat.writes(notebook), encoding="utf-8")

    def rows(self):
        self.run("export")
        with (self.folder / "grades.csv").open(newline="") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}

    def marks(self):
        return {student: f"{row['score']} of {row['max_score']}" for student, row in self.rows().items()}

    def standings(self):
        return {
            student: (row["raw_score"], row["score"], row["still_to_mark"])
            for student, row in self.rows().items()
        }

    def give(self, student, name, **points):
        """Hand marks, as Formgrader stores them. To press Resolve is to give the same points again."""
        with self.gradebook() as book:
            for cell, score in points.items():
                grade = book.find_grade(cell, name, name, student)
                grade.manual_score, grade.needs_manual_grade = score, False
            book.db.commit()

    def comment(self, student, name, **comments):
        with self.gradebook() as book:
            for cell, words in comments.items():
                book.find_comment(cell, name, name, student).manual_comment = words
            book.db.commit()

    def feedback(self, student, name):
        self.run("generate_feedback", name)
        page = (self.folder / "feedback" / student / name / f"{name}.html").read_bytes()
        return BeautifulSoup(page, "html.parser").body.get_text()

    def submitted(self):
        return {path: path.read_bytes() for path in self.folder.glob("submitted/**/*") if path.is_file()}

    def gradebook(self):
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.folder / 'gradebook.db'}", "shogicount")

    def autograded(self, student, name):
        return nbformat.read(self.folder / "autograded" / student / name / f"{name}.ipynb", as_version=4)

    def notes(self, name):
        return {path.stem: path.read_text(encoding="utf-8") for path in self.folder.glob(f"notes/{name}/*")}

    def edit(self, file, old, new):
        text = (self.folder / file).read_text(encoding="utf-8")
        assert old in text
        (self.folder / file).write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture(name="course")
def new_course(tmp_path, unavailable):
    if not importlib.util.find_spec("nbgrader"):
        unavailable('nbgrader is not installed; pip install -e ".[teach]" adds it.')
    return Course(tmp_path)


def with_answers(sheet, **answers):
    sheet = copy.deepcopy(sheet)
    for cell, answer in answers.items():
        by_id(sheet, cell).source = answer
    return sheet


def answered(sheet, name):
    """A copy of the sheet, with the model answers to its functions."""
    sheet = copy.deepcopy(sheet)
    for function, cell in functions(sheet).items():
        cell.source = by_id(source(name), function).source
    return sheet
