"""Running many tasks on all cores, or on the caller's executor, in constant memory.

An interrupt inside a call to a pool or a future can leave a lock taken for ever, so each such call puts it off.
This rules out joblib's Parallel, whose calls we cannot guard. With joblib 1.6, an interrupt under
one of its locks hangs the program, and Ctrl-C while its workers are loading gives a traceback.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from . import interrupts

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")

WAITING = 256  # tasks handed out at once
SPELL_SECONDS = 0.1  # of waiting for a result, before an interrupt is let in
FEEDER_SECONDS = 1  # to wait for a thread that normally ends at once, but never if its pipe is full


def _start_worker(lifeline: "Connection") -> None:
    """The parent holds the other end of `lifeline`, which closes when it dies, however it dies."""

    def leave_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    interrupts.leave_to_the_parent()
    threading.Thread(target=leave_with_the_parent, daemon=True).start()


def _feeders() -> set[threading.Thread]:
    """The threads that pass tasks to workers. loky does not wait for its own, which may be the one to free the
    pool's semaphores. A program that ends in the middle of that is warned of a leak.
    """
    return {thread for thread in threading.enumerate() if thread.name == "QueueFeederThread"}


@contextmanager
def _own_pool(tasks: int) -> Iterator[Executor]:
    """A process for each core, all gone by the end. loky starts them safely from a notebook or any script."""
    with interrupts.put_off():
        from multiprocessing import Pipe

        import loky

        other_feeders = _feeders()
        theirs, ours = Pipe(duplex=False)
        cores = min(loky.cpu_count(), tasks)
        pool = loky.ProcessPoolExecutor(cores, initializer=_start_worker, initargs=(theirs,))
    with theirs, ours:
        try:
            # A worker that is still loading would answer Ctrl-C with a traceback.
            with interrupts.put_off(), interrupts.blocked_in_new_workers():
                pool.submit(int)  # The first task, however idle, starts them all.
            yield pool
        finally:
            with interrupts.put_off():
                pool.shutdown(kill_workers=True)
                for feeder in _feeders() - other_feeders:
                    feeder.join(FEEDER_SECONDS)


def _result(future: Future[T]) -> T:
    """Like `future.result`, but safe to interrupt."""
    if not isinstance(future, Future):  # A caller's executor may have its own kind, which `wait` does not take.
        return future.result()
    while True:
        with interrupts.put_off():
            wait([future], SPELL_SECONDS)
            if future.done():
                return future.result()


def _in_order(
    pool: Executor, work: Callable[[Any], T], tasks: Iterable[Any], waiting: deque[Future[T]]
) -> Iterator[T]:
    """Like `pool.map`, which would submit every task at once."""
    for task in tasks:
        with interrupts.put_off():
            waiting.append(pool.submit(work, task))
        if len(waiting) == WAITING:
            yield _result(waiting.popleft())
    while waiting:
        yield _result(waiting.popleft())


def results(work: Callable[[Any], T], tasks: range, executor: Executor | None) -> Generator[T, None, None]:
    """`work(task)` for each task. Closing this stops our own workers; a caller's executor stays open."""
    waiting: deque[Future[T]] = deque()
    if executor is None:
        with _own_pool(len(tasks)) as pool:
            yield from _in_order(pool, work, tasks, waiting)
        return
    try:
        yield from _in_order(executor, work, tasks, waiting)
    finally:
        with interrupts.put_off():
            for future in waiting:
                future.cancel()
