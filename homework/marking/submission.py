"""One student's files for one set: what they handed in, which is only read, and what we keep about it."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_config_path
from nbgrader import utils
from nbgrader.api import Gradebook, MissingEntry

from .cells import grade_id, problem_name
from .sheet import defines

NOT_MARKED = "NOT MARKED"
MARKING = Path(__file__).parent
TIMESTAMP = "timestamp.txt"
NBGRADERS_OWN = TIMESTAMP, "submission_secret.txt"
LITTER = ".", "__pycache__", "__MACOSX"  # how the names of leftover files and folders begin

Files = dict[str, bytes]  # by their names within a folder


class Unmarkable(Exception):
    """Its words tell the teacher what to do."""


def _names_in(folder: Path) -> Iterator[str]:
    """Of all files but those that Jupyter, Python or the system leaves about."""
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_litter = "feedback" in name.parts or any(part.startswith(LITTER) for part in name.parts)
        if path.is_file() and not is_litter:
            yield name.as_posix()


def files_in(folder: Path) -> Files:
    return {name: (folder / name).read_bytes() for name in _names_in(folder)}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def as_notebook(content: bytes) -> Any:
    """The notebook, or None if it is none. An editor on Windows may have added a byte-order mark."""
    with suppress(ValueError, AttributeError, KeyError, TypeError, AssertionError, nbformat.ValidationError):
        notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
        if all(isinstance(cell.source, str) and isinstance(cell.metadata, dict) for cell in notebook.cells):
            return notebook
    return None


def _settings_in(*places: str | Path) -> list[bytes]:
    return [path.read_bytes() for place in places for path in sorted(Path(place).glob("nbgrader_config.*"))]


def marking_and_settings() -> tuple[Files, list[bytes]]:
    return files_in(MARKING), _settings_in(MARKING.parent, *jupyter_config_path())


AS_LOADED = marking_and_settings()  # what this process marks with, whatever is saved later


def _fingerprint(*contents: object) -> str:
    return hashlib.sha256(repr(list(contents)).encode()).hexdigest()


@dataclass
class Record:
    """What autograde notes beside a student's folder in autograded/."""

    # A fingerprint of all that the marks depend on. It is empty until the marking has finished, and None for
    # the marks of an earlier release, which stand until the next autograde.
    inputs: str | None = None
    work: str | None = None  # a fingerprint of the student's folder, as the teacher has been shown it
    worth: dict[str, float] = field(default_factory=dict)  # the most points for each problem, likewise
    entered: dict[str, list[Any]] = field(default_factory=dict)  # by problem, before those two changed
    unchecked: list[str] = field(default_factory=list)  # While one of these is open, another run may help.
    notes: list[tuple[str, str]] = field(default_factory=list)  # each with the problem that it is about, or ""


class Submission:
    def __init__(self, course: Any, book: Gradebook, assignment: Any, student: str) -> None:
        self.course, self.book, self.assignment, self.student = course, book, assignment, student
        self.sheet = assignment.notebooks[0]  # the gradebook's record of what was handed out
        self.name, self.file = assignment.name, f"{self.sheet.name}.ipynb"
        self.source = Path(course.format_path(course.source_directory, ".", self.name))
        self.folder = Path(course.format_path(course.submitted_directory, student, self.name))
        self.autograded = Path(course.format_path(course.autograded_directory, student, self.name))
        self.feedback = Path(course.format_path(course.feedback_directory, student, self.name))
        self.notes = Path(course.root, "notes", self.name, f"{student}.txt")
        self._record = self.autograded.with_name(f"{self.name}.json")
        stored = json.loads(self._record.read_bytes()) if self._record.exists() else {}
        self.record = self._upgraded(stored) if "answers" in stored else Record(**stored)

    def _upgraded(self, stored: dict[str, Any]) -> Record:
        """Release 1.1.0 took one fingerprint, of the student's files and the set's hidden tests."""
        entered = {problem_name(cell): [points, None, None] for cell, points in stored["changed"].items()}
        others = [path.read_bytes() for path in [*self.strays(), *MARKING.glob(f"{self.name}.py")]]
        if stored["fingerprint"] == _fingerprint(files_in(self.folder), others):
            return Record(work=self.work(), entered=entered)
        return Record(inputs="", work="", entered=entered, notes=[("", f"{NOT_MARKED}: Run autograde again.")])

    def entry(self) -> Any:
        """Its entry in the gradebook, or None if autograde has not come to it."""
        with suppress(MissingEntry):
            return self.book.find_submission(self.name, self.student)
        return None

    def grades(self) -> list[Any]:
        return [grade for sheet in entry.notebooks for grade in sheet.grades] if (entry := self.entry()) else []

    def comments(self) -> list[Any]:
        return list(entry.notebooks[0].comments) if (entry := self.entry()) else []

    def handed_out(self) -> Files:
        """The files that nbgrader hands out with the sheet. They take the place of the student's copies."""
        paths = map(Path, utils.find_all_files(str(self.source), [*self.course.ignore, "*.ipynb"]))
        return {path.relative_to(self.source).as_posix(): path.read_bytes() for path in paths}

    def students_own(self, files: Files) -> Files:
        ours = [*NBGRADERS_OWN, *self.handed_out()]
        return {name: content for name, content in files.items() if name not in ours}

    def is_sheet(self, content: bytes) -> bool:
        """Whether it is a notebook with the cells of this set, or with one of its functions."""
        if not (notebook := as_notebook(content)):
            return False
        ids, ours = set(map(grade_id, notebook.cells)) - {None}, {cell.name for cell in self.sheet.source_cells}
        code = "\n".join(cell.source for cell in notebook.cells)
        has_a_function = any(defines(cell.name, code) for cell in self.sheet.solution_cells)
        return len(ids & ours) > len(ids - ours) or has_a_function

    def strays(self) -> list[Path]:
        """The student's files that lie in no set's folder, but are sheets of this set or have its name."""
        theirs, sets = self.folder.parent, [assignment.name for assignment in self.book.assignments]
        names = (name for name in _names_in(theirs) if name.partition("/")[0] not in sets)
        paths = [theirs] if theirs.is_file() else [theirs / name for name in names]
        return [path for path in paths if path.stem == self.name or self.is_sheet(path.read_bytes())]

    def is_handed_in(self) -> bool:
        return self.folder.is_dir() or bool(self.strays())

    def exists(self) -> bool:
        """Whether the student has handed something in, now or when they were last marked."""
        return self.is_handed_in() or bool(self.entry())

    def work(self) -> str:
        """A fingerprint of the student's folder, apart from the time of handing in."""
        return _fingerprint(
            {name: content for name, content in files_in(self.folder).items() if name != TIMESTAMP}
        )

    def worth(self) -> dict[str, float]:
        """The most points that each problem can earn."""
        cells = [*self.sheet.grade_cells, *self.sheet.task_cells]
        return {problem_name(cell.name): cell.max_score for cell in cells}

    def inputs(self) -> str:
        """A fingerprint of the student's files, the set's source and release, marking/ and the settings."""
        course = self.course
        release = Path(course.format_path(course.release_directory, ".", self.name))
        return _fingerprint(
            *map(files_in, (self.folder, self.source, release)),
            self.handed_out(),
            [path.read_bytes() for path in self.strays()],
            _settings_in(course.root),
            AS_LOADED,
        )

    def read(self) -> tuple[str, Any, Files]:
        """The name of the one file that is the sheet, its notebook, and the other files."""
        files = files_in(self.folder)
        notebooks = [name for name in files if name.endswith(".ipynb")]
        sheets = [name for name in notebooks if self.is_sheet(files[name])]
        if len(self.assignment.notebooks) > 1:
            raise Unmarkable(f"source/{self.name} has several notebooks, and a set can have only one.")
        if strays := self.strays():
            raise Unmarkable(f"{strays[0]} is in the wrong place. Move it into submitted/STUDENT/{self.name}/.")
        if links := [name for name in files if (self.folder / name).resolve() != self.folder.resolve() / name]:
            raise Unmarkable(f"{links[0]} is a link, which may lead to your own files. Put a real file there.")
        if broken := [name for name in notebooks if not as_notebook(files[name])]:
            raise Unmarkable(f"{broken[0]} is not a notebook that Jupyter can read. Replace it, or remove it.")
        if len({files[name] for name in sheets}) > 1:
            raise Unmarkable(f"There are several sheets: {', '.join(sheets)}. Leave only the one that counts.")
        if not sheets:
            raise Unmarkable(
                f"There is no sheet of {self.name} among the files ({', '.join(files) or 'none'}). "
                "Put the right one there, or add the blank sheet and mark the rest by hand."
            )
        others = {name: content for name, content in files.items() if name not in sheets}
        return sheets[0], as_notebook(files[sheets[0]]), others

    def save_record(self) -> None:
        draft = self._record.with_suffix(".draft")
        write_files(draft.parent, {draft.name: json.dumps(asdict(self.record)).encode()})
        draft.replace(self._record)

    def has_changed(self) -> bool:
        """Whether the last marking did not finish, or had other inputs."""
        return self.record.inputs is not None and self.record.inputs != self.inputs()


def _is_chosen(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name, pattern)


def submissions(course: Any, book: Gradebook, sets: str = "*", students: str = "*") -> Iterator[Submission]:
    """One for each set and student that match the patterns, whether or not anything was handed in."""
    names = {student.id for student in book.students}
    names |= {path.name for path in Path(course.root, course.submitted_directory).glob("[!.]*")}
    names |= {path.stem for path in Path(course.root).glob("notes/*/*.txt")}  # whose folder may have gone
    names -= set(course.student_id_exclude.split(","))
    for assignment, student in product(book.assignments, sorted(names)):
        if assignment.notebooks and _is_chosen(assignment.name, sets) and _is_chosen(student, students):
            yield Submission(course, book, assignment, student)
