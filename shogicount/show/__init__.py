"""What the lessons display: big numbers, sentences, tables, formulas, charts, diagrams and controls.

`say` displays at once, as `print` does. The others return something that shows as a cell's last line.
"""

from .charts import arrows, bars, grid, ladder, lines
from .controls import control
from .diagrams import boards, golds, position, track
from .formulas import formula, polynomial
from .numbers import counted, digits, number, scientific
from .tables import table
from .text import say

__all__ = [
    "arrows",
    "bars",
    "boards",
    "control",
    "counted",
    "digits",
    "formula",
    "golds",
    "grid",
    "ladder",
    "lines",
    "number",
    "polynomial",
    "position",
    "say",
    "scientific",
    "table",
    "track",
]
