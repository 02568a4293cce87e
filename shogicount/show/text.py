"""Sentences, and what all displays of text share."""

import html
import re
from dataclasses import dataclass
from typing import Any, TypeVar

from ..inputs import whole
from .numbers import is_number, number

T = TypeVar("T")

LONGEST_WORD = 30


@dataclass(frozen=True, repr=False)
class Display:
    """One output in several formats, of which a notebook shows the richest that it can."""

    formats: dict[str, str]

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return self.formats

    def __repr__(self) -> str:
        return self.formats["text/plain"]


def escape(text: str) -> str:
    """Text as HTML that stays text: an element round each delimiter keeps MathJax from seeing a formula."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def _breakable(word: str) -> str:
    """A long word, such as a count, may wrap. A style would not do: an untrusted notebook loses its styles."""
    if len(word) <= LONGEST_WORD:
        return escape(word)
    return "<wbr>".join(map(escape, re.findall(r"[^,/]{1,10}[,/.]?|.", word)))


def sentence(text: str) -> Display:
    return Display({"text/plain": text, "text/html": f"<p>{' '.join(map(_breakable, text.split()))}</p>"})


def say(*parts: object) -> None:
    """Display a sentence. Numbers among the parts are written by `number`, so any size is safe."""
    from IPython.display import display

    display(sentence("".join(number(part) if is_number(part) else str(part) for part in parts)))


def ends(items: list[T], name: str, most: int, tail: int) -> tuple[list[T], list[T]]:
    """The first and the last few of a list that is longer than `most`; of a shorter one, all and none.

    >>> ends(list(range(10)), "most", 5, tail=2)
    ([0, 1, 2], [8, 9])
    """
    if is_number(most) and len(items) <= most:
        return items, []
    most = whole(name, most, 1)
    tail = min(tail, most // 2)
    return items[: most - tail], items[len(items) - tail :]
