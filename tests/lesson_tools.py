"""Reading the lessons' cells, and giving a lesson other parameters."""

import ast
import re

import nbformat

from shogicount.teach import lessons, runner
from shogicount.teach.lessons import code_cells

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
PNG = b"\x89PNG, or near enough"
PATHS = {path.name.partition("_")[0]: path for path in lessons.find()}

# Runs straight after a control's cell. Each input goes to both ends, and the output must follow. It must follow
# in just the same way once the reader has used every variable of the lesson for something else.
MOVE_CONTROLS = """
from shogicount.show.controls import FAILED as _FAILED

def _move(inputs, output):
    seen = [str(output.outputs)]
    for widget in inputs.children:
        trait = "index" if hasattr(widget, "options") else "value"
        was = getattr(widget, trait)
        if trait == "index":
            ends = (0, len(widget.options) - 1)
        else:
            ends = (not was,) if isinstance(was, bool) else (widget.min, widget.max)
        for value in (*ends, was):
            setattr(widget, trait, value)
            assert output.outputs and _FAILED not in str(output.outputs), output.outputs
            seen.append(str(output.outputs))
    return seen

_parts = Out[max(Out)].children
print(*(output["data"]["text/plain"] for output in _parts[1].outputs))
_seen = _move(*_parts)
assert len(set(_seen)) > 1
_variables = {
    name: value for name, value in globals().items()
    if name[0] != "_" and type(value).__name__ not in ("function", "builtin_function_or_method", "module")
    and not isinstance(value, type) and not hasattr(value, "cache_info")
}
globals().update(dict.fromkeys(_variables, 2))
try:
    assert _move(*_parts) == _seen
finally:
    globals().update(_variables)
"""

# The runner stores no widget, so this prints the state of the control that the last cell made, if it made one.
CONTROL_STATE = """
for _inputs, _figure in (control.children for control in Out.values()):
    print([(each.description, each.value) for each in _inputs.children], hash(str(_figure.outputs)))
    print(*(output["data"]["text/plain"] for output in _figure.outputs))"""


def read(lesson, parameters=None):
    """The lesson, with these values typed into its parameters cell."""
    notebook = lessons.read(PATHS[lesson])
    if parameters:
        (cell,) = with_tag(notebook, "parameters")
        cell.source = edited(cell.source, parameters)
    return notebook


def _places(source):
    """Each value that a reader may edit in a parameters cell, by its name in lower case."""
    places = {}
    for line in ast.parse(source).body:
        if not isinstance(line, ast.Assign):
            continue
        name = ast.unparse(line.targets[0]).lower()
        calls = [node for node in ast.walk(line.value) if isinstance(node, ast.Call)]
        if not calls:
            places[name] = line.value
        for call in calls:
            function = ast.unparse(call.func)
            if function == "check_value":
                places[call.args[0].value.lower()] = call.args[1]
            elif function in ("Mawari", "Odds", "choose_variant"):
                places |= {word.arg: word.value for word in call.keywords if word.arg != "two_kings"}
            if function == "choose_variant" and name == "game":
                places["variant"] = call.args[0]
    return {name: node.body if isinstance(node, ast.IfExp) else node for name, node in places.items()}


class Typed(str):
    """A value as the reader types it, such as Typed("5,000")."""

    __repr__ = str.__str__


def edited(source, values):
    """The parameters cell, after a reader has typed these values over its own."""
    for name, value in values.items():
        old, lines = _places(source)[name], source.encode().splitlines(keepends=True)
        before = b"".join([*lines[: old.lineno - 1], lines[old.lineno - 1][: old.col_offset]])
        after = b"".join([lines[old.end_lineno - 1][old.end_col_offset :], *lines[old.end_lineno :]])
        source = f"{before.decode()}{value!r}{after.decode()}"
    return source


def defaults(notebook):
    (cell,) = with_tag(notebook, "parameters")
    return {name: ast.literal_eval(node) for name, node in _places(cell.source).items()}


def new_cell(source, **fields):
    return nbformat.v4.new_code_cell(source, **fields)


def new_text(source, **fields):
    return nbformat.v4.new_markdown_cell(source, **fields)


def save(folder, *cells, name="lesson", **fields):
    """Write a lesson of these cells, in which plain text stands for code."""
    cells = [new_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, **fields), path := folder / f"{name}.ipynb")
    return path


def from_imports(notebook):
    """The code cells from the imports on. The second of them holds the parameters."""
    cells = code_cells(notebook)
    return cells[cells.index(*with_tag(notebook, "parameters")) - 1 :]


def with_tag(notebook, tag):
    return [cell for cell in notebook.cells if lessons.tagged(cell, tag)]


def headings(cell):
    """The ids that JupyterLab gives to the cell's headings."""
    found = re.findall(r"(?m)^#+ (.*)", cell.source) if cell.cell_type == "markdown" else []
    return [heading.replace(" ", "-") for heading in found]


def is_plot(cell):
    """Whether the cell makes a figure with pyplot."""
    return bool(re.search(r"(?m)^fig, ", cell.source))


def text(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.get("outputs", ())]


def all_text(notebook):
    return "\n".join(part for cell in notebook.cells for part in text(cell))


def solutions(notebook):
    return re.findall(r"```python\n(.*?)```", "".join(c.source for c in with_tag(notebook, "solution")), re.S)


def exercise_names(notebook):
    return [cell.source.split('"')[1] for cell in with_tag(notebook, "exercise")]


def shown(cells):
    """Everything that the cells show, pictures included."""
    return [output.get("text") or output.data for cell in cells for output in cell.outputs]


def with_probe(cell):
    """A copy of the cell, and after a control a second cell that shows what the control does."""
    if lessons.tagged(cell, "control"):
        return [new_cell(f"Out.clear()\n{cell.source}"), new_cell(CONTROL_STATE)]
    return [new_cell(cell.source)]


def cell_with(lesson, words):
    (source,) = [cell.source for cell in code_cells(read(lesson)) if words in cell.source]
    return source


def defined_in(lesson, *functions, **parameters):
    """The lesson's imports and parameters, and these functions of it."""
    names = {}
    exec("\n".join(cell.source for cell in from_imports(read(lesson, parameters))[:2]), names)
    for function in functions:
        statements = ast.parse(cell_with(lesson, f"def {function}(")).body
        (definition,) = [node for node in statements if getattr(node, "name", None) == function]
        exec(ast.unparse(definition), names)
    return names


def after_one_change(notebook, changes, folder=None):
    """Run the lesson. Then, for each change, edit its parameters and run its one cell. What does each say?"""
    settings = with_tag(notebook, "parameters")[0].source
    for parameters, source in changes:
        settings = edited(settings, parameters)
        notebook.cells += [new_cell(settings)] if parameters else []
        notebook.cells.append(new_cell(source, metadata={"tags": ["asked"]}))
    return ["".join(text(cell)) for cell in with_tag(runner.run(notebook, folder=folder), "asked")]
