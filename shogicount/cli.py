"""The `shogicount` command."""

import argparse
import io
import json
import os
import re
import signal
import sys
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from pathlib import Path

import gmpy2

from . import Mawari, count_positions
from .inputs import shown, whole
from .positions.variant import PRESETS
from .show.numbers import digits
from .teach import CELL_SECONDS


def _integer(text: str) -> int:
    """Decimal reads the digits of any script, however many. GMP converts a long number far faster than int."""
    if not re.fullmatch(r"[-+－＋]?\d+", text := text.strip()):
        raise argparse.ArgumentTypeError(f"expected a whole number such as 7, not {shown(text)}.")
    return int(gmpy2.mpz(str(Decimal(unicodedata.normalize("NFKC", text)))))


def _faces(text: str) -> list[int]:
    return [_integer(word) for word in re.split(r"\s*[,，、]\s*|\s+", text.strip())]


def _integer_or_none(text: str) -> int | None:
    return None if text.strip().lower() == "none" else _integer(text)


def _standard_input() -> Iterable[str]:
    """Its lines. The json module tells UTF-8 from the UTF-16 that Windows PowerShell saves, in any text."""
    stream = open(0, "rb", closefd=False)  # noqa: SIM115 (it is read until the command ends)
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek()), errors="replace")


def _corners(args: argparse.Namespace) -> None:
    game = Mawari(args.golds, args.faces, args.all_face_down, not args.no_void_throw, args.board)
    mod = None if args.mod is None else whole("--mod", args.mod, 1)
    for number, line in enumerate(args.n or _standard_input(), 1):
        if args.n or line.strip():
            try:
                print(digits(game.corner_count(_integer(line), mod)))
            except (ValueError, argparse.ArgumentTypeError) as error:
                advice = re.sub(r"corner_count\(n, mod=(\d+)\)", r"--mod \1", str(error))
                raise ValueError(f"{'argument' if args.n else 'line'} {number}: {advice}") from None


def _positions(args: argparse.Namespace) -> None:
    from . import count_check_free

    rules = {name: getattr(args, name) for name in ("forbid_dead", "forbid_nifu", "up_to_mirror")}
    if args.check_free and args.up_to_mirror:
        raise ValueError("--check-free counts mirror images apart; leave out --up-to-mirror.")
    print(digits(count_check_free(args.variant) if args.check_free else count_positions(args.variant, **rules)))


@contextmanager
def _interrupted_by_sigterm() -> Iterator[None]:
    """So that the workers are cleared away as after Ctrl-C. Only the main thread can take a signal."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTERM, signal.default_int_handler)
            restore.callback(signal.signal, signal.SIGTERM, before)
        yield


def _reachable(args: argparse.Namespace) -> None:
    from . import estimate_reachable

    options = {name: getattr(args, name) for name in ("seed", "up_to_mirror", "confidence")}
    with _interrupted_by_sigterm():
        estimate = estimate_reachable(args.variant, args.samples, **options)
    for name in ("samples", "check_free", "has_last_move", "reachable", "undecided"):
        print(name, getattr(estimate, name))
    for name in ("value", "low", "high"):
        print(name, f"{gmpy2.mpfr(getattr(estimate, name)):.4e}")


def _course(args: argparse.Namespace) -> None:
    from .teach import commands  # Jupyter's libraries are slow to load, and the counts do not need them.

    getattr(commands, args.command)(args)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shogicount", description="Count mawari shogi walks and shogi positions."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, run: object, purpose: str) -> argparse.ArgumentParser:
        new = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        new.set_defaults(run=run)
        return new

    usual = Mawari()
    corners = command("corners", _corners, "count the n-throw walks that end on a corner")
    option = corners.add_argument
    option("n", nargs="*", help="numbers of throws (default: one on each line of standard input)")
    option("--golds", type=_integer, default=usual.golds, help="golds thrown (default: %(default)s)")
    option("--faces", type=_faces, default=usual.faces, help="values, face down first (default: 0,1,5,10,20)")
    option("--all-face-down", type=_integer_or_none, default=usual.all_face_down, metavar="VALUE",
           help="its distance, or 'none' to drop the rule (default: %(default)s)")  # fmt: skip
    option("--no-void-throw", action="store_true", help="no throw is void")
    option("--board", type=_integer, default=usual.board, help="side of the board (default: %(default)s)")
    option("--mod", type=_integer, help="print remainders on division by this")

    positions = command("positions", _positions, "count the positions of a game, exactly")
    option = positions.add_argument
    option("--forbid-dead", action="store_true", help="no piece that could never move")
    option("--forbid-nifu", action="store_true", help="no two unpromoted pawns of one side on a file")
    option("--check-free", action="store_true", help="both of those, and White's king not attacked")

    reachable = command("reachable", _reachable, "estimate the positions that a game can reach")
    option = reachable.add_argument
    option("--samples", type=_integer, default=20_000, help="random positions to test (default: %(default)s)")
    option("--seed", type=_integer, default=0, help="fixes the samples (default: %(default)s)")
    option("--confidence", type=float, default=0.95, help="of the interval (default: %(default)s)")

    for option in (positions.add_argument, reachable.add_argument):
        option("--variant", default="shogi", metavar="NAME", help=f"{', '.join(PRESETS)} (default: shogi)")
        option("--up-to-mirror", action="store_true", help="count left-right mirror images as one")

    notebooks = command("notebooks", _course, "write the lessons to a folder, overwriting nothing")
    export = command("export", _course, "write the lessons to a folder as HTML pages")
    refresh = command("refresh", _course, "run lessons and store their outputs")
    for course in (notebooks, export):
        option = course.add_argument
        option("folder", type=Path)
        option("--lessons", nargs="+", metavar="NUMBER", help="only these, such as 02 03")
        option("--no-solutions", action="store_true", help="leave out the solutions, and reset the exercises")
        option("--from", dest="source", type=Path, metavar="FOLDER", help="take your own copies of the lessons")
        runs = course.add_mutually_exclusive_group().add_argument
        runs(
            "--run", dest="rerun", action="store_true", help="run every lesson first, and not only edited ones"
        )
        runs(
            "--no-run", action="store_true", help="run nothing; keep the saved outputs, up to a removed answer"
        )
    option = notebooks.add_argument
    option("--install-from", metavar="URL", help="start with a cell that has pip install shogicount from there")
    export.add_argument("--replace", action="store_true", help="overwrite the pages of an earlier export")
    refresh.add_argument("paths", nargs="+", type=Path, help="notebooks, or folders of them")
    for option in (notebooks.add_argument, export.add_argument, refresh.add_argument):
        option(
            "--timeout",
            type=_integer,
            default=CELL_SECONDS,
            metavar="SECONDS",
            help="for a cell (default: %(default)s)",
        )
    return parser


def _failed(status: int, reason: object) -> int:
    print(f"shogicount: {reason}", file=sys.stderr)
    return status


def _run(argv: Sequence[str] | None) -> None:
    try:
        args = _parser().parse_args(argv)
        args.run(args)
    finally:
        try:
            print(end="", flush=True)
        except OSError:  # Give up an output that takes no more, or Python would try it again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A line is written at once, even one that it cannot spell.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    try:
        _run(argv)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        return 1
    except (ValueError, OSError) as error:
        return _failed(1, error)
    except BrokenExecutor:
        return _failed(1, "a worker process was killed, perhaps for want of memory.")
    except MemoryError:
        return _failed(1, "the memory ran out.")
    except KeyboardInterrupt as interrupt:
        return _failed(130, str(interrupt) or "interrupted.")
    return 0
