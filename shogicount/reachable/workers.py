"""Running many tasks on all cores, or on the caller's executor, in constant memory."""

import os
import signal
import sys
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
FEEDER_SECONDS = 1  # to wait for a thread that normally ends at once, but never if its pipe is full
INTERRUPTS = {signal.SIGINT, signal.SIGTERM}


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM until the block ends. A process started in the block inherits the hold."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Or loky would start it with the first worker, which lifts the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: "Connection") -> None:
    """The parent holds the other end of `lifeline`, which closes when it dies, however it dies."""

    def leave_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent alone answers an interrupt.
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, INTERRUPTS)
    threading.Thread(target=leave_with_the_parent, daemon=True).start()


def _feeders() -> set[threading.Thread]:
    """The threads that pass tasks to workers. loky does not wait for its own, which may be the one to free the
    pool's semaphores. A program that ends in the middle of that is warned of a leak.
    """
    return {thread for thread in threading.enumerate() if thread.name == "QueueFeederThread"}


@contextmanager
def _own_pool(tasks: int) -> Iterator["Executor"]:
    """A process for each core, all gone by the end. loky starts them safely from a notebook or any script."""
    from multiprocessing import Pipe

    import loky

    other_feeders = _feeders()
    theirs, ours = Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(min(loky.cpu_count(), tasks), initializer=_start_worker, initargs=(theirs,))
    with theirs, ours:
        try:
            with _interrupts_held():  # A worker that is still loading would answer Ctrl-C with a traceback.
                pool.submit(int)  # The first task, however idle, starts them all.
            yield pool
        finally:
            with _interrupts_held():
                pool.shutdown(kill_workers=True)
                for feeder in _feeders() - other_feeders:
                    feeder.join(FEEDER_SECONDS)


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
