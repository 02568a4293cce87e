"""A progress bar that appears only once work has turned out to be slow."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 0.5  # seconds


def progress(steps: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Yield `steps`. The bar shows in a notebook or a terminal, and never in a pipe or a file."""
    start, bar = monotonic(), None
    try:
        for done, step in enumerate(steps, 1):
            yield step
            if bar is not None:
                bar.update()
            elif done < total and monotonic() - start > PATIENCE:
                from tqdm.auto import tqdm

                bar = tqdm(total=total, initial=done, desc=label, leave=False, disable=None)
    finally:
        if bar is not None:
            bar.close()
