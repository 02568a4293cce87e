"""The commands that work on lessons. cli.py has their flags."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..inputs import whole
from . import lessons, runner
from .export.pages import pages
from .handout import Handout
from .solved import solved_lessons
from .stale import is_stale


def _handouts(args: Namespace, read: Callable[[Path], lessons.Notebook], warnings: list[str]) -> list[Handout]:
    for place in (args.folder, *args.folder.parents):
        if place.is_file():
            raise ValueError(f"{place} is a file; name a folder to write into.")
    paths = lessons.find(args.source)
    if args.lessons:
        paths = lessons.choose(paths, args.lessons)
    handouts = [Handout(path, read(path)) for path in paths]
    if args.no_solutions:
        for handout in handouts:
            warnings += handout.remove_answers()
    return handouts


def _write(args: Namespace, files: dict[str, bytes], warnings: list[str], remedy: str) -> None:
    replace = getattr(args, "replace", False)
    if args.no_solutions and (solved := list(solved_lessons(args.folder, files, replace))):
        names = ", ".join(map(str, solved))
        can_replace = args.command == "export" and {args.folder / name for name in files}.issuperset(solved)
        raise ValueError(
            f"Nothing was written, because the folder would still hold solutions, in {names}; "
            f"name a new folder, or {remedy if can_replace else 'move those files away'}."
        )
    kept = lessons.write_all(args.folder, files, replace)
    for path in kept:
        print(f"Kept {path}, which differs from this version; {remedy}.")
    for warning in warnings:
        print(f"shogicount: warning: {warning}", file=sys.stderr)
    print(f"{len(files) - len(kept)} of {len(files)} files in {args.folder} are up to date.")


def _read_without_stale_outputs(path: Path, warnings: list[str]) -> lessons.Notebook:
    """A student will run the copy, so it is of use without them."""
    if is_stale(notebook := lessons.read(path)):
        warnings.append(f"{path} has outputs that are older than its parameters, so its copy has no outputs.")
        lessons.clear_outputs(notebook.cells)
    return notebook


def _read_unless_stale(path: Path) -> lessons.Notebook:
    if is_stale(notebook := lessons.read(path)):
        raise ValueError(
            f"Nothing was written, because the outputs of {path} seem to be older than its parameters; "
            "choose Run All in JupyterLab and save it, or add --run."
        )
    return notebook


def notebooks(args: Namespace) -> None:
    if args.install_from is not None and not args.install_from.strip():
        raise ValueError(
            "--install-from must be something that pip can install, such as the address of a wheel."
        )
    files: dict[str, bytes] = {}
    warnings: list[str] = []
    for handout in _handouts(args, partial(_read_without_stale_outputs, warnings=warnings), warnings):
        files |= handout.companions(warnings)
        if args.install_from:
            handout.install_from(args.install_from.strip())
        files[handout.path.name] = lessons.as_text(handout.notebook).encode()
    _write(args, files, warnings, "move it away to get a fresh copy")


def export(args: Namespace) -> None:
    warnings: list[str] = []
    run = partial(_run_aloud, timeout=whole("--timeout", args.timeout, 1))
    handouts = _handouts(args, run if args.rerun else _read_unless_stale, warnings)
    files = pages(handouts, args.folder, not args.rerun, warnings)
    _write(args, files, warnings, "add --replace to overwrite it")


def _run_aloud(path: Path, timeout: int) -> lessons.Notebook:
    print(f"Running {path.name}")
    return runner.run_file(path, timeout)


def refresh(args: Namespace) -> None:
    timeout = whole("--timeout", args.timeout, 1)
    for given in args.paths:
        for path in lessons.find(given) if given.is_dir() else [given]:
            print(f"{path}: {'refreshed' if runner.refresh(path, timeout) else 'unchanged'}")
