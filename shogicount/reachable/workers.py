"""Running many tasks on all cores, or on the caller's executor, in constant memory."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

T = TypeVar("T")

WAITING = 256  # tasks handed out at once


def _start_worker(lifeline: "Connection") -> None:
    """The parent holds the other end of `lifeline`, which closes when it dies, however it dies."""

    def leave_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent alone answers an interrupt.
    threading.Thread(target=leave_with_the_parent, daemon=True).start()


@contextmanager
def _own_pool(tasks: int) -> Iterator["Executor"]:
    """A process for each core, all gone by the end. loky starts them safely from a notebook or any script."""
    from multiprocessing import Pipe

    import loky

    theirs, ours = Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(min(loky.cpu_count(), tasks), initializer=_start_worker, initargs=(theirs,))
    with theirs, ours:
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _in_order(
    pool: "Executor", work: Callable[[Any], T], tasks: Iterable[Any], waiting: deque["Future[T]"]
) -> Iterator[T]:
    """Like `pool.map`, which would submit every task at once."""
    for task in tasks:
        waiting.append(pool.submit(work, task))
        if len(waiting) == WAITING:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def results(work: Callable[[Any], T], tasks: range, executor: "Executor | None") -> Generator[T, None, None]:
    """`work(task)` for each task. Closing this stops our own workers; a caller's executor stays open."""
    waiting: deque[Future[T]] = deque()
    if executor is None:
        with _own_pool(len(tasks)) as pool:
            yield from _in_order(pool, work, tasks, waiting)
        return
    try:
        yield from _in_order(executor, work, tasks, waiting)
    finally:
        for future in waiting:
            future.cancel()
