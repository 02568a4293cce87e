"""Running a lesson in a fresh kernel, so that the same lesson always stores the same outputs."""

import asyncio
import copy
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from tqdm import tqdm

from . import CELL_SECONDS
from .fingerprint import files_beside, fingerprint
from .lessons import Notebook, as_text, clear_outputs, code_cells, read, write_whole

WIDGET = "application/vnd.jupyter.widget-view+json"
FINGERPRINT = "shogicount_fingerprint"  # in a notebook's metadata


class _Client(NotebookClient):
    """nbclient 0.11 answers Ctrl-C by removing the kernel while a cell still runs, and ends in a traceback.

    This client cancels the run first, and records that it was interrupted.
    """

    interrupted = False

    async def async_start_new_kernel(self, **options: Any) -> None:
        running = asyncio.current_task()
        assert running

        def interrupt() -> None:
            self.interrupted = True
            running.cancel()

        with suppress(RuntimeError):  # Like nbclient, only on Unix and in the main thread.
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, interrupt)
        await super().async_start_new_kernel(**options)


def _execute(notebook: Notebook, timeout: int, folder: Path | None, **hooks: Any) -> None:
    import matplotlib.font_manager  # noqa: F401 (builds the font cache, which else a kernel would announce)

    client = _Client(
        notebook, timeout=timeout, kernel_name="python3", record_timing=False, coalesce_streams=True, **hooks
    )
    client.comm_open_handlers.clear()  # Its imitation of the Output widget can hang, and swallows errors.
    try:
        # What the cells print is in their outputs. The kernel's own streams hold only its log.
        client.execute(env={**os.environ, "PYTHONHASHSEED": "0"}, cwd=folder, stdout=DEVNULL, stderr=DEVNULL)
    finally:
        if client.interrupted:
            raise KeyboardInterrupt from None


def worth_storing(output: Any) -> bool:
    """A widget is dead without its kernel, and a finished progress bar leaves an output with no data."""
    return "data" not in output or (bool(output.data) and WIDGET not in output.data)


def is_as_run(notebook: Notebook, folder: Path | None = None) -> bool:
    """Whether its code, its outputs and its folder are as in one of our runs. Text alone needs no run."""
    if not code_cells(notebook):
        return True
    files = files_beside(notebook, folder) if folder else []
    return files is not None and notebook.metadata.get(FINGERPRINT) == fingerprint(notebook, files)


def run(lesson: Notebook, timeout: int = CELL_SECONDS, folder: Path | None = None, **hooks: Any) -> Notebook:
    """A copy of the lesson with fresh outputs, from a kernel in that folder. A failure raises nbclient's error.

    Of the metadata it drops only the records of an earlier run: clock times, widget state and versions.
    The hooks are nbclient's, such as `on_cell_start`.
    """
    notebook = copy.deepcopy(lesson)
    clear_outputs(code_cells(notebook))  # nbclient would leave those of a cell that is tagged skip-execution.
    _execute(notebook, timeout, folder, **hooks)
    notebook.metadata = copy.deepcopy(lesson.metadata)
    notebook.metadata.pop("widgets", None)
    if "language_info" in notebook.metadata:
        notebook.metadata.language_info = nbformat.from_dict({"name": "python"})
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if worth_storing(output)]
    return notebook


def outputs(notebook: Notebook) -> Iterator[Any]:
    for cell in notebook.cells:
        yield from cell.get("outputs", ())


def warnings(notebook: Notebook) -> list[str]:
    """Everything that the cells wrote to standard error."""
    return [output.text for output in outputs(notebook) if output.get("name") == "stderr"]


def run_file(
    path: Path, lesson: Notebook, timeout: int, numbers: Sequence[int] = (), advice: str = ""
) -> Notebook:
    """The lesson with fresh outputs and their fingerprint, run in that file's folder as JupyterLab would.

    A failure is one sentence, which names the cell as JupyterLab numbers it, and ends with the advice.
    `numbers` are those of the cells in the file, if some have been taken out.
    """
    left = f"{path} was left as it is, since"
    files = files_beside(lesson, path.parent)  # Before the run, so that a change during it calls for another.
    with tqdm(total=len(lesson.cells), desc=path.name, unit="cell", leave=False, disable=None) as bar:
        started: list[int] = []

        def on_cell(cell_index: int, **_: Any) -> None:
            started.append(numbers[cell_index] if numbers else cell_index + 1)
            bar.update()

        try:
            notebook = run(lesson, timeout, path.parent, on_cell_start=on_cell)
            notebook.metadata[FINGERPRINT] = "" if files is None else fingerprint(notebook, files)
            return notebook
        except CellExecutionError as error:
            reason = f"cell {started[-1]} failed: {error.ename}: {error.evalue.rstrip('.')}"
        except CellTimeoutError:
            reason = f"cell {started[-1]} ran for over {timeout} s; allow more with --timeout"
        except DeadKernelError:
            reason = f"its kernel died in cell {started[-1]}, perhaps for want of memory"
        except RuntimeError as error:
            reason = f"its kernel did not start: {error}"
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"{left} the run was interrupted.") from None
    raise ValueError(f"{left} {reason}.{advice}")


def refresh(path: Path, timeout: int = CELL_SECONDS) -> bool:
    """Store fresh outputs in the lesson, and say whether that changed it. A failed run changes nothing."""
    before = path.read_bytes()
    notebook = run_file(path, read(path), timeout)
    if found := warnings(notebook):
        raise ValueError(f"{path} was left as it is, since a cell warned: {found[0].strip()}")
    if path.read_bytes() != before:
        raise ValueError(f"{path} was left as it is, since it was saved during the run; refresh it again.")
    fresh = as_text(notebook).encode()
    if fresh != before:
        write_whole(path, fresh)
    return fresh != before
