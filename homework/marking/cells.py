"""Giving a submitted sheet exactly one of each cell that earns points, whatever was copied, lost or changed."""

from contextlib import suppress
from typing import Any

import nbformat
from nbgrader import utils
from nbgrader.api import Gradebook
from nbgrader.preprocessors import OverwriteCells

from .notes import tell_teacher

PUT_BACK = "put_back"  # in the metadata of a cell that the sheet had lost


def grade_id(cell: Any) -> str | None:
    metadata = cell.metadata.get("nbgrader")
    return metadata.get("grade_id") if isinstance(metadata, dict) else None


def tested_function(cell: Any) -> str | None:
    """The name of the function whose points this cell holds, if it is a test cell."""
    is_test = utils.is_grade(cell) and not utils.is_solution(cell)
    return str(grade_id(cell)).removesuffix("_tests") if is_test else None


def is_untouched(cell: Any) -> bool:
    return bool(cell.metadata.nbgrader["checksum"] == utils.compute_checksum(cell))


def _is_locked_but_edited(cell: Any) -> bool:
    with suppress(AttributeError, KeyError, TypeError, ValueError):  # It has no metadata, or damaged metadata.
        return bool(cell.metadata.nbgrader["locked"]) and not is_untouched(cell)
    return False


def students_code(notebook: Any) -> dict[int, str]:
    """By their numbers, the code cells other than the tests. Tags make no difference."""
    cells = enumerate(notebook.cells)
    return {i: cell.source for i, cell in cells if cell.cell_type == "code" and not tested_function(cell)}


def places_of_tests(notebook: Any) -> dict[str, int | None]:
    """For each function, the number of its test cell; or None if the student's sheet did not have it."""
    return {
        function: None if cell.metadata.get(PUT_BACK) else i
        for i, cell in enumerate(notebook.cells)
        if (function := tested_function(cell))
    }


class RestoreCells(OverwriteCells):  # type: ignore[misc]
    """nbgrader's own steps leave broken metadata on a copied cell, and fail on some that are missing."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        about = resources["nbgrader"]
        self.submission = about["assignment"], about["student"]
        with Gradebook(about["db_url"]) as gradebook:
            self._rescue_work_in_locked_cells(nb)
            self._keep_one_of_each(nb, gradebook.find_notebook(about["notebook"], about["assignment"]))
        nb, resources = super().preprocess(nb, resources)
        # A gradebook may hold tests that feedback must not show.
        for cell in filter(tested_function, nb.cells):
            cell.source = cell.source.partition("### BEGIN HIDDEN TESTS")[0].rstrip()
        return nb, resources

    def _rescue_work_in_locked_cells(self, nb: Any) -> None:
        """Some editors let a student type in a locked cell, which nbgrader overwrites. So keep a plain copy."""
        for cell in list(filter(_is_locked_but_edited, nb.cells)):
            twin = nbformat.from_dict({**cell, "metadata": {}})
            if "id" in twin:
                twin.id = f"edited-{twin.id}"[:64]
            nb.cells.insert(nb.cells.index(cell), twin)
            tell_teacher(
                *self.submission, f"The locked cell {grade_id(cell)} was edited; the edit is kept above it."
            )

    def _keep_one_of_each(self, nb: Any, sheet: Any) -> None:
        """The last copy of a cell gets the metadata of the source, and all other cells become plain ones."""
        points = {cell.name: cell.max_score for cell in sheet.grade_cells}
        answers = {cell.name for cell in sheet.solution_cells}
        ids = [grade_id(cell) for cell in nb.cells]
        for cell in nb.cells:
            cell.metadata.pop("nbgrader", None)
        for source in sheet.source_cells:
            copies = [cell for cell, name in zip(nb.cells, ids) if name == source.name]
            if len(copies) > 1:
                tell_teacher(*self.submission, f"The cell {source.name} is there {len(copies)} times.")
            if source.name in answers:  # A copy that was left blank must not stand for the answer.
                copies = [cell for cell in copies if cell.source != source.source] or copies
            if copies:
                copies[-1].metadata.nbgrader = {
                    "schema_version": 3,
                    "grade_id": source.name,
                    "grade": source.name in points,
                    "solution": source.name in answers,
                    "locked": source.locked,
                } | ({"points": points[source.name]} if source.name in points else {})

    def add_missing_grade_cells(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        sheet = self.gradebook.find_notebook(self.notebook_id, self.assignment_id)
        sources = {cell.name: cell for cell in sheet.source_cells}
        answers = {cell.name for cell in sheet.solution_cells}
        for graded in sheet.grade_cells:
            if graded.name not in map(grade_id, nb.cells):
                by_hand = graded.name in answers
                cell = self.missing_cell_transform(sources[graded.name], graded.max_score, is_solution=by_hand)
                cell.metadata[PUT_BACK] = True
                nb.cells.append(cell)
                advice = " Look for the answer in another cell." if by_hand else ""
                tell_teacher(
                    *self.submission, f"The cell {graded.name} was missing, and is put back at the end.{advice}"
                )
        return nb, resources
