"""The number of reachable positions, as the exact count times the reachable share of a random sample."""

import numbers
import os
import signal
import sys
from collections import Counter, deque
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from ..board.geometry import geometry, mirrored
from ..board.position import playable
from ..board.variant import Variant
from ..counting.positions import count_positions
from ..inputs import flag, shown, whole
from ..progress import progress
from .history import BUDGET, checked_budget, search
from .interval import lowest_share
from .sampling import numbering

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

BATCH = 100  # samples in one task
MAX_WAITING = 256  # tasks handed out at once, which bounds the memory

_stop: Any = None  # In a worker of our own pool: the event that asks it to give up its task.


@dataclass(frozen=True)
class Estimate:
    """`population` is the exact count that was sampled. Each later count is of the samples that passed one more
    test, but for `undecided`: those count as unreachable in `value` and `low`, and as reachable in `high`.
    """

    population: int
    samples: int
    check_free: int
    has_last_move: int
    reachable: int
    undecided: int
    confidence: float

    @property
    def value(self) -> int:
        return round(Fraction(self.population * self.reachable, self.samples))

    @property
    def low(self) -> int:
        return floor(self.population * Fraction(lowest_share(self.reachable, self.samples, self.confidence)))

    @property
    def high(self) -> int:
        misses = self.samples - self.reachable - self.undecided
        return ceil(self.population * (1 - Fraction(lowest_share(misses, self.samples, self.confidence))))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ..show import scientific, table

        row: dict[str, Any] = {name: scientific(getattr(self, name)) for name in ("value", "low", "high")}
        counts = {name: value for name, value in vars(self).items() if name != "population"}
        return table([row | counts])._repr_mimebundle_()


def _test_batch(variant: Variant, seed: int, samples: range, up_to_mirror: bool, budget: int) -> Counter[str]:
    source, rules, passed = numbering(variant), geometry(variant), Counter[str]()
    for sample in samples:
        if _stop is not None and _stop.is_set():
            break
        # Keeping one of each mirror pair gives symmetric positions the same weight as the pairs.
        draws = source.draws(seed, sample)
        state = next(s for s in draws if not up_to_mirror or s[0] <= mirrored(s[0], variant.files))
        if not rules.checkers(state[0], "w"):
            reachable, met, _ = search(rules, state, budget, quiet=True)
            passed["check_free"] += 1
            passed["has_last_move"] += bool(reachable) or len(met) > 1
            passed["reachable"] += bool(reachable)
            passed["undecided"] += reachable is None
    return passed


def _start_worker(stop: Any) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent alone answers an interrupt.


@contextmanager
def _pool(given: "Executor | None", tasks: int) -> Iterator["Executor"]:
    """The caller's executor, which stays open; or a process for each core, all gone by the end."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    if given is not None:
        yield given
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # A notebook's kernel runs threads, and forking a process with threads can deadlock.
    context = multiprocessing.get_context("spawn" if "ipykernel" in sys.modules else None)
    stop = context.Event()
    most = 61 if os.name == "nt" else cores  # Windows cannot wait for more.
    pool = ProcessPoolExecutor(min(cores, tasks, most), context, initializer=_start_worker, initargs=(stop,))
    try:
        yield pool
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _results(pool: "Executor", tasks: Iterator[tuple[Any, ...]]) -> Generator[Counter[str], None, None]:
    """Like `pool.map`, which would submit every task at once."""
    waiting: deque[Future[Counter[str]]] = deque()
    try:
        for task in tasks:
            waiting.append(pool.submit(_test_batch, *task))
            if len(waiting) == MAX_WAITING:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def estimate_reachable(
    variant: Variant | str,
    samples: int,
    *,
    seed: int,
    up_to_mirror: bool = False,
    confidence: float = 0.95,
    executor: "Executor | None" = None,
    budget: int = BUDGET,
) -> Estimate:
    """Estimate how many positions, with Black to move, `find_history` would call reachable.

    The samples are those of `sample_positions` (one of each mirror pair, if `up_to_mirror`), so the result does
    not depend on the executor. With none given, a process runs on each core; a script must then call this
    under `if __name__ == "__main__":`.

    >>> estimate = estimate_reachable("minishogi", 500, seed=1, up_to_mirror=True)
    >>> estimate.low < 2.38e18 < estimate.high
    True
    """
    variant, seed = playable(variant, two_kings=True), whole("seed", seed)
    samples, mirror = whole("samples", samples, 1, 10**12), flag("up_to_mirror", up_to_mirror)
    budget = checked_budget(budget, variant.squares)
    if isinstance(confidence, bool) or not isinstance(confidence, numbers.Real):
        raise TypeError(f"confidence must be a number such as 0.95, not {shown(confidence)}.")
    if not 0 < float(confidence) < 1:
        raise ValueError(f"confidence must lie between 0 and 1, such as 0.95, not {shown(confidence)}.")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures executor or None, not {shown(executor)}.")
    numbering(variant)  # Refuses here, and not in a worker, a variant that cannot be sampled.
    rules = {"forbid_dead": variant.dead_rule, "forbid_nifu": variant.nifu_rule, "up_to_mirror": mirror}
    population, starts = count_positions(variant, **rules), range(0, samples, BATCH)
    tasks = ((variant, seed, range(start, min(start + BATCH, samples)), mirror, budget) for start in starts)
    with _pool(executor, len(starts)) as pool, closing(_results(pool, tasks)) as results:
        passed = sum(progress(results, len(starts), f"Testing batches of {BATCH}"), Counter[str]())
    counts = {name: passed[name] for name in ("check_free", "has_last_move", "reachable", "undecided")}
    return Estimate(population, samples, **counts, confidence=float(confidence))
