"""Running a lesson in a fresh kernel, so that the same lesson always stores the same outputs."""

import copy
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
import zmq
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from .lessons import Notebook, as_text, read, tagged

WIDGET = "application/vnd.jupyter.widget-view+json"
RUN_ME = "Run this cell in JupyterLab to get the controls."
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def _worth_storing(output: Any) -> bool:
    """A widget is dead without its kernel, and a finished progress bar leaves an output with no data."""
    return "data" not in output or (bool(output.data) and WIDGET not in output.data)


def run(lesson: Notebook, timeout: int = 600) -> Notebook:
    """A copy of the lesson with fresh outputs. A cell that fails raises CellExecutionError."""
    import matplotlib.font_manager  # noqa: F401 (builds the font cache, which else a kernel would announce)

    notebook = copy.deepcopy(lesson)
    client = NotebookClient(
        notebook, timeout=timeout, kernel_name="python3", record_timing=False, coalesce_streams=True
    )
    if hasattr(client.create_kernel_manager(), "transport_encryption") and zmq.has("curve"):
        client.km.transport_encryption = "auto"  # type: ignore[union-attr]  # or newer kernels log a warning
    client.comm_open_handlers.clear()  # Its imitation of the Output widget can hang, and swallows errors.
    client.execute(env={**os.environ, "PYTHONHASHSEED": "0"})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)  # the clock times of an earlier run
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _worth_storing(output)]
            if tagged(cell, "control"):
                cell.outputs.append(nbformat.v4.new_output("display_data", {"text/plain": RUN_ME}))
    return notebook


def outputs(notebook: Notebook) -> Iterator[Any]:
    for cell in notebook.cells:
        yield from cell.get("outputs", ())


def warnings(notebook: Notebook) -> list[str]:
    """Everything that the cells wrote to standard error."""
    return [output.text for output in outputs(notebook) if output.get("name") == "stderr"]


def refresh(path: Path) -> bool:
    """Store fresh outputs in the lesson, and say whether that changed it. A failed run changes nothing."""
    try:
        notebook = run(read(path))
    except CellExecutionError as error:
        raise ValueError(
            f"{path} was left as it is, since a cell failed: {error.ename}: {error.evalue}"
        ) from None
    if found := warnings(notebook):
        raise ValueError(f"{path} was left as it is, since a cell warned: {found[0].strip()}")
    fresh = as_text(notebook).encode()
    if fresh == path.read_bytes():
        return False
    draft = path.with_suffix(".tmp")
    draft.write_bytes(fresh)
    draft.replace(path)
    return True
