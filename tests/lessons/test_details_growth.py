"""Lesson 06: known answers, and the code that readers change, rerun or copy."""

import math
import re
from fractions import Fraction

import matplotlib.pyplot as plt
import pytest
import sympy
from lesson_tools import (
    cell_with,
    defined_in,
    new_cell,
    read,
)

from shogicount import Mawari
from shogicount.teach import runner

GOLDEN = (1 + sympy.sqrt(5)) / 2


def test_lesson_06s_logarithm_takes_a_readers_own_curve_of_any_size():
    names = defined_in("06", "log_count", "walk_table")
    wanted = 5000 * math.log10(41) - math.log10(8)
    for count in (
        Fraction(41**5000, 8),
        sympy.Integer(41) ** 5000 / 8,
        sympy.sqrt(41**2 * 64) ** 5000 / 8**5001,
    ):
        assert names["log_count"](count) == pytest.approx(wanted, abs=1e-9)
    throws = names["walk_table"](Mawari(), 5000).index
    assert list(39**throws) == [39**k for k in [*range(0, 5000, 101), 5000]]


@pytest.mark.slow
def test_lesson_06s_line_saves_the_whole_plot(tmp_path):
    notebook = read("06", {"n": 5000})
    (line,) = re.findall(r"`(fig\.savefig.*?)`", "".join(cell.source for cell in notebook.cells))
    notebook.cells.append(new_cell(f"{cell_with('06', 'eight golds')}\n{line}"))
    runner.run(notebook, folder=tmp_path)
    assert plt.imread(tmp_path / "walks.png").shape[:2] == (700, 1400)


@pytest.mark.parametrize(
    ("root", "times"), [(1.618, 1), ((1 + 5**0.5) / 2, 1), (GOLDEN, 2), (GOLDEN - 1, 1), (2, 1)]
)
def test_the_growth_rule_is_not_tried_on_what_is_no_exact_root(root, times):
    exec(cell_with("06", "def against_law("), names := defined_in("06"))
    fibonacci = 1 / (1 - names["z"] - names["z"] ** 2)
    assert names["against_law"](fibonacci, GOLDEN, 1)[16] == pytest.approx(1)
    with pytest.raises(ValueError, match="exactly k times"):
        names["against_law"](fibonacci, root, times)
