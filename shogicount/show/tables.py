"""Tables, which pandas lays out once every cell has been written as text."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..inputs import shown
from .formulas import formula
from .numbers import as_real, is_number, number, scientific
from .text import Display, ends, escape, sentence

if TYPE_CHECKING:
    from pandas import DataFrame


def _frame(rows: Any) -> "DataFrame":
    """Python objects stay as they are, so that no count becomes a float, even as a row's label."""
    from pandas import DataFrame, Index, Series
    from pandas.api.types import is_list_like

    if isinstance(rows, Series):
        return rows.to_frame("" if rows.name is None else rows.name)
    if isinstance(rows, DataFrame):
        return rows
    if not is_list_like(rows):
        raise TypeError(f'rows must be a pandas table, or rows such as [{{"n": 1}}], not {shown(rows)}.')
    if not isinstance(rows, Mapping):
        return DataFrame(list(rows), dtype=object)
    columns = rows if any(map(is_list_like, rows.values())) else {"": rows}
    if all(isinstance(column, Mapping) for column in columns.values()):
        labels = list(dict.fromkeys(label for column in columns.values() for label in column))
        cells = {name: list(map(column.get, labels)) for name, column in columns.items()}
        return DataFrame(cells, Index(labels, dtype=object), dtype=object)
    series = {
        name: Series(each, dtype=object) if is_list_like(each) else each for name, each in columns.items()
    }
    return DataFrame(series, dtype=object)


def _headings_and_rows(frame: "DataFrame") -> tuple[list[Any], list[list[Any]]]:
    """The row labels become the first columns, unless they only number the rows from 0."""
    labels, rows = list(frame.index), frame.astype(object).to_numpy().tolist()
    if frame.index.names == [None] and labels == list(range(len(frame))):
        return list(frame.columns), rows
    names = ["" if name is None else name for name in frame.index.names]
    labels = labels if len(names) > 1 else [[label] for label in labels]
    return [*names, *frame.columns], [[*label, *row] for label, row in zip(labels, rows)]


def _cell(value: Any, most_digits: int) -> str:
    from pandas import isna
    from pandas.api.types import is_bool

    if isna(value) is True:
        return ""
    if is_bool(value):
        return "yes" if value else "no"
    if not is_number(value):
        text = repr(formula("", value)) if hasattr(value, "free_symbols") else str(value)
        return " ".join(text.split())
    if abs(as_real(value) or 0) >= 10**most_digits:
        return "≈ " + scientific(value)
    return number(value, most_digits)


def _heading(label: Any) -> str:
    return " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)


def table(
    rows: "DataFrame | Iterable[Mapping[Any, Any]] | Mapping[Any, Any]",
    most_digits: int = 24,
    most_rows: int = 24,
) -> Display:
    """A pandas table or series, one dictionary for each row, or a dictionary of columns.

    Longer numbers are rounded, and marked with ≈. A longer table loses its middle rows.

    >>> table([{"n": 1, "walks": 41}, {"n": 50, "walks": 41**50}])
     n          walks
     1             41
    50 ≈ 4.357 × 10⁸⁰
    """
    from pandas import DataFrame

    headings, values = _headings_and_rows(_frame(rows))
    if not values:
        return sentence("The table has no rows.")
    first, last = ends(values, "most_rows", most_rows, tail=3)
    if len(first) < len(values):
        kept = first[:-1] if len(first) > 1 else first  # The dots take the place of a row.
        values = [*kept, ["⋮"] * len(headings), *last]
    cells = [[_cell(value, most_digits) for value in row] for row in values]
    text = DataFrame(cells, columns=[_heading(label) for label in headings], dtype=object)
    rich = text.map(escape).rename(columns=escape).to_html(index=False, escape=False, border=0)
    return Display({"text/plain": text.to_string(index=False), "text/html": rich})
