"""Starting the process that runs a student's code, holding it to its limits, and stopping it."""

import json
import multiprocessing
import os
import shutil
import signal
import site
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from .statements import Statement

SECONDS = 30  # of CPU time, for the small inputs of a problem, and again for the large ones
STATEMENT_SECONDS = 75  # likewise, for one top-level statement
CLOCK_SECONDS = 600  # The backstop for either, if the code sleeps or the machine is overloaded.
GIGABYTES = 4

START = "import sys; from marking.worker import main; main(*sys.argv[1:])"
INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONPATH")  # The rest may hold secrets.
SETTINGS = {
    "PYTHONUSERBASE": site.getuserbase(),
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYTHONHASHSEED": "0",  # so that marking again gives the same marks
    "PIP_NO_INDEX": "1",  # `!pip` can install nothing here, so it should not wait for the network.
    # NumPy's idle threads would use up CPU time, and make a fork unsafe.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
}


class Stopped(Exception):
    """The code gave no result."""


class Overloaded(Stopped):
    """The fault may be the machine's, and not the student's."""


def _crash(exit_code: int) -> Stopped:
    if exit_code == -signal.SIGKILL:
        return Overloaded("Killed by the system, perhaps for lack of memory")
    return Stopped("Python crashed or was ended")


def _family(pid: int) -> list[psutil.Process]:
    """The process, and those that it has started."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def _kill(pid: int) -> None:
    for process in _family(pid):
        with suppress(psutil.Error):
            process.kill()


def _of_each(pid: int, measure: Callable[[psutil.Process], float]) -> Iterator[float]:
    for process in _family(pid):
        with suppress(psutil.Error):
            yield measure(process)


def _cpu_seconds(pid: int) -> float:
    return sum(_of_each(pid, lambda process: sum(process.cpu_times()[:4])))  # with children that have ended


def _gigabytes(pid: int) -> float:
    """Memory that processes share is counted once. Where the system cannot say so, the largest one counts."""
    if psutil.LINUX:
        return sum(_of_each(pid, lambda process: process.memory_full_info().pss)) / 10**9
    return max(_of_each(pid, lambda process: process.memory_info().rss), default=0) / 10**9


class Budget:
    """What a process and its children may use from now on."""

    def __init__(self, pid: int, seconds: float) -> None:
        self.pid, self.seconds = pid, seconds
        self.cpu_at_start, self.clock_at_start = _cpu_seconds(pid), time.monotonic()

    def check(self) -> None:
        if _cpu_seconds(self.pid) - self.cpu_at_start > self.seconds:
            raise Stopped(f"Too slow: the {self.seconds} seconds ran out")
        if _gigabytes(self.pid) > GIGABYTES:
            raise Stopped(f"Too much memory: more than {GIGABYTES} GB")
        if time.monotonic() - self.clock_at_start > CLOCK_SECONDS:
            raise Overloaded(f"Still waiting after {CLOCK_SECONDS} seconds on the clock")


class StudentProcess:
    """Runs a sheet's statements, in a copy of the folder.

    After it has been stopped, it starts again and repeats those that finished.
    """

    def __init__(self, folder: Path) -> None:
        self.home = TemporaryDirectory(ignore_cleanup_errors=True)
        self.folder = shutil.copytree(folder, Path(self.home.name).resolve() / "submission")
        self.finished: list[Statement] = []
        self.running, self.last_words = False, ""

    def split(self, cell: str) -> list[Statement]:
        """The process does this too, so that a cell of any size is held to the limits."""
        self._start()
        reply = self._ask(Budget(self.child.pid, STATEMENT_SECONDS), "split", cell)
        return [Statement(*fields) for fields in reply["statements"]]

    def run(self, statement: Statement) -> dict[str, Any]:
        """The statement's `outputs`, and its `error` if it had one."""
        self._start()
        reply = self._run(statement, STATEMENT_SECONDS)
        self.finished.append(statement)
        return reply

    @contextmanager
    def copy(self) -> Iterator[Budget]:
        """For the time of the block, a fork takes the calls. It is then killed, with all that it started."""
        self._start()
        pid = self._ask(Budget(self.child.pid, SECONDS), "fork")["pid"]
        yield Budget(pid, SECONDS)
        _kill(pid)
        self.connection.recv_bytes()  # The worker reports the end of the fork.

    def call(
        self, budget: Budget, function: str, case: tuple[Any, ...], read: Callable[[Any], Any] | None
    ) -> dict[str, Any]:
        """The `value` that the function returns, as text, or its `error`."""
        return self._ask(budget, "call", function, case, read)

    def close(self) -> None:
        self._stop()
        self.home.cleanup()

    def _stop(self) -> None:
        if self.running:
            self.running = False
            _kill(self.child.pid)
            with suppress(ProcessLookupError, PermissionError):  # The group has those whose parents have ended.
                os.killpg(self.child.pid, signal.SIGKILL)
            self.last_words = self.child.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
            self.connection.close()

    def _start(self) -> None:
        if self.running:
            return
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.connection, theirs = multiprocessing.Pipe()
        with theirs:
            self.child = subprocess.Popen(
                [sys.executable, "-c", START, str(theirs.fileno()), self.folder],
                cwd=Path(__file__).parents[1],
                env=inherited | SETTINGS | dict.fromkeys(("HOME", "TMPDIR"), str(self.folder.parent)),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.running = True
        try:
            self._ask(Budget(self.child.pid, CLOCK_SECONDS))
            for statement in self.finished:
                self._run(statement, CLOCK_SECONDS)
        except Stopped as stopped:  # This is no verdict on an answer, so the student stays unmarked.
            cause = self.last_words or stopped
            raise RuntimeError(f"The process for the student's code could not be started: {cause}") from None

    def _run(self, statement: Statement, seconds: float) -> dict[str, Any]:
        return self._ask(Budget(self.child.pid, seconds), "run", statement)

    def _ask(self, budget: Budget, *request: Any) -> dict[str, Any]:
        """Send the request, if there is one, and wait for a reply. Without a reply, the process is stopped."""
        try:
            if request:
                self.connection.send(request)
            while not self.connection.poll(0.1):
                if self.child.poll() is not None:
                    raise EOFError
                budget.check()
            reply: dict[str, Any] = json.loads(self.connection.recv_bytes())
            if "exit_code" in reply:
                raise _crash(reply["exit_code"])
            return reply
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self.child.wait(5)
            exit_code = self.child.returncode
            self._stop()
            raise _crash(exit_code) from None
        except Stopped:
            self._stop()
            raise
