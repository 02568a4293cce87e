"""The commands that work on lessons. cli.py has their flags."""

import sys
from argparse import Namespace

from ..inputs import whole
from . import lessons, runner
from .export.pages import pages
from .handout import Handout
from .solved import solved_lessons


def _run(handout: Handout, timeout: int, why: str) -> None:
    print(f"Running {handout.path.name} in {handout.path.parent}, where its cells can write. {why}")
    handout.run(timeout)


def _handouts(args: Namespace) -> list[Handout]:
    """The lessons, with outputs that their code gives. Whatever can be refused is refused before any run."""
    for place in (args.folder, *args.folder.parents):
        if place.is_file():
            raise ValueError(f"{place} is a file; name a folder to write into.")
    timeout, paths = whole("--timeout", args.timeout, 1), lessons.find(args.source)
    if args.lessons:
        paths = lessons.choose(paths, args.lessons)
    saved = {path: lessons.read(path) for path in paths}
    handouts = {path: Handout(path, notebook, args.no_solutions) for path, notebook in saved.items()}
    for path, handout in handouts.items():
        if args.no_run:
            handout.clear_what_answers_gave()
        elif handout.lost_code:
            _run(handout, timeout, "Its answers have been taken out.")
        elif args.rerun:
            _run(handout, timeout, "You gave --run.")
        elif not runner.is_as_run(saved[path], path.parent):
            _run(
                handout,
                timeout,
                "It or its folder has changed since the last `shogicount refresh`, or it has had none.",
            )
    return list(handouts.values())


def _write(args: Namespace, files: dict[str, bytes], warnings: list[str], remedy: str) -> None:
    replace = getattr(args, "replace", False)
    if args.no_solutions and (solved := list(solved_lessons(args.folder, files, replace))):
        names = ", ".join(map(str, solved))
        can_replace = args.command == "export" and {args.folder / name for name in files}.issuperset(solved)
        raise ValueError(
            f"No handout was written, because the folder would still hold solutions, in {names}; "
            f"name a new folder, or {remedy if can_replace else 'move those files away'}."
        )
    kept = lessons.write_all(args.folder, files, replace)
    for path in kept:
        print(f"Kept {path}, which differs from this version; {remedy}.")
    for warning in warnings:
        print(f"shogicount: warning: {warning}", file=sys.stderr)
    print(f"{len(files) - len(kept)} of {len(files)} files in {args.folder} are up to date.")


def notebooks(args: Namespace) -> None:
    if args.install_from is not None and not args.install_from.strip():
        raise ValueError(
            "--install-from must be something that pip can install, such as the address of a wheel."
        )
    files: dict[str, bytes] = {}
    warnings: list[str] = []
    for handout in _handouts(args):
        files |= handout.companions(warnings)
        if args.install_from:
            handout.install_from(args.install_from.strip())
        files[handout.path.name] = lessons.as_text(handout.notebook).encode()
    _write(args, files, warnings, "move it away to get a fresh copy")


def export(args: Namespace) -> None:
    warnings: list[str] = []
    files = pages(_handouts(args), args.folder, args.no_run, warnings)
    _write(args, files, warnings, "add --replace to overwrite it")


def refresh(args: Namespace) -> None:
    timeout = whole("--timeout", args.timeout, 1)
    for given in args.paths:
        for path in lessons.find(given) if given.is_dir() else [given]:
            print(f"{path}: {'refreshed' if runner.refresh(path, timeout) else 'unchanged'}")
