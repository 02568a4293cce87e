"""Reading the lessons' cells, and giving a lesson other parameters."""

import re

import nbformat
from papermill.parameterize import parameterize_notebook

from shogicount.course import lessons

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
PATHS = {path.name.partition("_")[0]: path for path in lessons.find()}


def read(lesson, parameters=None):
    """The lesson; with parameters, it gets a cell that sets them, straight after its own."""
    notebook = lessons.read(PATHS[lesson])
    if not parameters:
        return notebook
    notebook.metadata.papermill = {}
    for cell in notebook.cells:
        cell.metadata.setdefault("tags", [])
    return parameterize_notebook(notebook, parameters)


def new_cell(source, **fields):
    return nbformat.v4.new_code_cell(source, **fields)


def save(folder, *cells, name="lesson", **fields):
    """Write a lesson of these cells, in which plain text stands for code."""
    cells = [new_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, **fields), path := folder / f"{name}.ipynb")
    return path


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def with_tag(notebook, tag):
    return [cell for cell in notebook.cells if lessons.tagged(cell, tag)]


def text(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.get("outputs", ())]


def all_text(notebook):
    return "\n".join(part for cell in notebook.cells for part in text(cell))


def solutions(notebook):
    return re.findall(r"```python\n(.*?)```", "".join(c.source for c in with_tag(notebook, "solution")), re.S)


def exercise_names(notebook):
    return [cell.source.split('"')[1] for cell in with_tag(notebook, "exercise")]


def defaults(notebook):
    (cell,) = with_tag(notebook, "parameters")
    values = {}
    exec(cell.source, {}, values)
    return values
