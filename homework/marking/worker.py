"""The process in which a student's code runs. It does what `process.py` asks, and never sees a right value."""

import ast
import base64
import io
import json
import linecache
import os
import signal
import sys
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from .confinement import can_confine, confine
from .statements import Statement, statements_of
from .values import has_float, shortened, written

RECURSION_LIMIT = 10_000  # enough for a recursive answer, wherever the student raised the limit
MOST_PRINTED = 20_000  # characters that are kept from one statement
MOST_OUTPUTS = 100  # likewise, tables, figures and runs of text
NO_INSTALLING = "Nothing is installed during marking; the teacher's libraries are used."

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

    def system(self, cmd: str) -> None:
        """For commands such as `!ls`. IPython would open a terminal, which the confinement does not allow."""
        print(self.getoutput(cmd, split=False, depth=1), end="")

    def enable_matplotlib(self, gui: Any = None) -> Any:
        """Whatever `%matplotlib` asks for, since the teacher's page can show only a still picture."""
        return super().enable_matplotlib("inline")

    def enable_gui(self, gui: Any = None) -> None:
        """Figures are drawn inline, which needs no event loop."""


def _kinds(error: BaseException | None) -> list[str]:
    """The classes of the error, and then those of the errors that led to it."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return [kind.__name__ for each in chain for kind in type(each).__mro__]


def _failure(error: BaseException) -> dict[str, Any]:
    """The error's kind and words, and the last line of the student's own that led to it."""
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    lines += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    where = ""
    for file, number in lines:
        if number and (file.startswith("<ipython-input") or Path(file).is_relative_to(Path.home())):
            place = "its cell" if file.startswith("<") else Path(file).name
            where = f"\n    Line {number} of {place}: {shortened(linecache.getline(file, number).strip(), 100)}"
    words = traceback.format_exception_only(error)[-1].strip()
    return {"error": shortened(words) + where, "kinds": _kinds(error)}


class Worker:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        config = Config({"HistoryManager": {"enabled": False}})  # Its thread would make a fork unsafe.
        self.shell = Shell.instance(config=config, display_pub_class=Publisher)
        self.shell.register_magic_function(lambda line: print(NO_INSTALLING), magic_name="pip")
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

    def split(self, cell: str) -> None:
        self.reply(statements=statements_of(cell))

    def run(self, statement: Statement) -> None:
        if statement.blank in self.shell.user_ns:  # A function left blank never replaces one that was written.
            return self.reply(outputs=[])
        source, displayed = "\n" * (statement.line - 1) + statement.source, statement.displayed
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

    def call(self, function: str, case: tuple[Any, ...], read: Callable[[Any], Any] | None) -> None:
        try:
            returned = eval(function, self.shell.user_ns)(*case)
            value = written(read(returned) if read else returned)
            result = {"value": value, "returned": shortened(repr(returned)), "float": has_float(returned)}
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
    """`folder` is the copy of the submission. It lies in the temporary folder, which is also home."""
    connection = Connection(int(descriptor))
    _end_with_the_parent(connection)
    if can_confine():  # This comes first, so that no link in the student's folder can pass for a library.
        confine(Path(folder).parent)
    os.chdir(folder)
    sys.path[0] = folder  # for modules that were handed in with the sheet
    worker = Worker(connection)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Until here, the parent could read why we failed to start.
    sys.setrecursionlimit(RECURSION_LIMIT)
    worker.serve()
