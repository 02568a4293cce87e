"""Sentences and tables."""

import html
import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .numbers import number, scientific

if TYPE_CHECKING:
    from pandas import DataFrame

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

    display(sentence("".join(number(part) if _is_number(part) else str(part) for part in parts)))


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _cell(value: Any, most_digits: int) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not _is_number(value):
        return str(value)
    return "≈ " + scientific(value) if abs(value) >= 10**most_digits else number(value, most_digits)


def table(
    rows: "DataFrame | Iterable[Mapping[Any, Any]]", most_digits: int = 24, most_rows: int = 24
) -> Display:
    """A pandas table, or one dictionary for each row. Longer numbers are rounded, and marked with ≈.

    >>> table([{"n": 1, "walks": 41}, {"n": 50, "walks": 41**50}])
     n           walks
     1              41
    50  ≈ 4.357 × 10⁸⁰
    """
    from pandas import DataFrame

    frame = rows if isinstance(rows, DataFrame) else DataFrame(list(rows), dtype=object)
    if frame.index.name is not None:
        frame = frame.reset_index()
    values = frame.astype(object).to_numpy().tolist()
    if not values:
        return sentence("The table has no rows.")
    if len(values) > most_rows:
        values[most_rows - 4 : -3] = [["⋮"] * len(frame.columns)]
    cells = [[str(name) for name in frame.columns], *([_cell(v, most_digits) for v in row] for row in values)]
    widths = [max(map(len, column)) for column in zip(*cells)]
    plain = "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)
    head, *body = (
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(["th"] + ["td"] * len(values), cells)
    )
    rich = f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
    return Display({"text/plain": plain, "text/html": rich})
