"""The process in which a student's code runs. It does what `process.py` asks, and never sees a right value."""

import ast
import base64
import io
import json
import os
import signal
import sys
import traceback
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from . import PROBLEMS
from .problem import Case, shortened, written

RECURSION_LIMIT = 10_000  # enough for a recursive answer, wherever the student raised the limit
MOST_PRINTED = 20_000  # characters that are kept from one statement
MOST_OUTPUTS = 100  # likewise, tables, figures and runs of text

outputs: list[dict[str, Any]] = []  # of the statement that is running, in a notebook's format


class Stream(io.TextIOBase):
    """Standard output or standard error."""

    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self.name, self.room = name, MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0:
            if not outputs or outputs[-1].get("name") != self.name:
                outputs.append({"output_type": "stream", "name": self.name, "text": ""})
            outputs[-1]["text"] += text[: self.room]
            self.room -= len(text)
        return len(text)


class Publisher(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **__: Any) -> None:
        outputs.append({"output_type": "display_data", "data": data, "metadata": metadata or {}})


class Shell(InteractiveShell):
    """IPython, for its magics and its display of tables and figures."""

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def enable_gui(self, gui: Any = None) -> None:
        """Figures are drawn inline, which needs no event loop."""


def _failure(error: BaseException) -> dict[str, Any]:
    text = traceback.format_exception_only(error)[-1].strip()
    return {"error": shortened(text), "lacks_module": isinstance(error, ModuleNotFoundError)}


class Worker:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        config = Config({"HistoryManager": {"enabled": False}})  # Its thread would make a fork unsafe.
        self.shell = Shell.instance(config=config, display_pub_class=Publisher)
        self.streams = sys.stdout, sys.stderr = Stream("stdout"), Stream("stderr")
        sys.displayhook = lambda value: None if value is None else display(value)

    def reply(self, **message: Any) -> None:
        text = json.dumps(message, ensure_ascii=False, skipkeys=True, default=_as_text)
        self.connection.send_bytes(text.encode(errors="replace"))

    def serve(self) -> NoReturn:
        self.reply(pid=os.getpid())
        while True:
            method, *arguments = self.connection.recv()
            getattr(self, method)(*arguments)

    def run(self, source: str, displayed: bool) -> None:
        outputs.clear()
        for stream in self.streams:
            stream.room = MOST_PRINTED
        failure = {}
        try:
            name = self.shell.compile.cache(source)
            tree = ast.parse(source, name)
            code: Any = ast.Interactive(tree.body) if displayed else tree
            with self.shell.builtin_trap:
                exec(self.shell.compile(code, name, "single" if displayed else "exec"), self.shell.user_ns)
        except BaseException as error:
            failure = _failure(error)
        self.reply(outputs=outputs[:MOST_OUTPUTS], **failure)

    def fork(self) -> None:
        """Let a copy of this process answer until it is killed, so that trying an answer changes nothing."""
        if (copy := os.fork()) == 0:
            try:
                sys.set_int_max_str_digits(0)  # Printing costs nothing, even that of a long number.
                self.serve()
            finally:
                os._exit(1)
        self.reply(exit_code=os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1]))

    def call(self, function: str, case: Case) -> None:
        try:
            answer = eval(function, self.shell.user_ns)
            result = {"value": written(PROBLEMS[function].read(answer(*case)))}
        except BaseException as error:
            result = _failure(error)
        self.reply(**result)


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _end_with_the_parent(connection: Connection) -> None:
    """Standard input is a pipe that closes when the marking ends, even if it is killed. A watcher takes it."""
    if os.fork() == 0:
        connection.close()
        sys.stdin.read()
        os.killpg(0, signal.SIGKILL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # From here on, input() fails at once.


def main(descriptor: str, folder: str) -> None:
    connection = Connection(int(descriptor))
    _end_with_the_parent(connection)
    worker = Worker(connection)
    sys.setrecursionlimit(RECURSION_LIMIT)
    os.chdir(folder)
    sys.path[0] = folder  # for modules that were handed in with the sheet
    worker.serve()
