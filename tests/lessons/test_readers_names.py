"""Whatever ordinary variables a reader assigns, no cell of ours shows anything different."""

import ast
import builtins
import keyword
import re
import string
from collections import Counter
from pathlib import Path

import pytest
from lesson_cases import other_game
from lesson_names import reads, sets
from lesson_tools import PATHS, code_cells, defaults, new_cell, read, shown, solutions, text, with_probe

from shogicount.teach import lessons, runner

pytestmark = [pytest.mark.usefixtures("kernels_end_at_once"), pytest.mark.parametrize("lesson", PATHS)]

# Python's own names, and modules under their usual names. A reader who assigns one loses it in any notebook.
PYTHONS = {*dir(builtins), *keyword.kwlist, "display"}
MODULES = {
    *("cmath", "collections", "dataclasses", "functools", "gmpy2", "heapq", "itertools", "math"),
    *("np", "operator", "pd", "plt", "shogicount", "show", "sympy"),
}

# Names that were met in right answers, or that readers bring from other programs.
MET_IN_ANSWERS = """
faces clutter standard_error terms coefficients transfer_matrix splits turns product pattern_set
cache comb factorial gcd inf partial perm prod random re MOD INF MAX DP
"""

# A function's name says what it does, as in draw_totals, or waits for its input, as in clutter_of.
VERBS = """
add are attack bridge build can check choose clear combine compare confirm control count describe draw estimate
expand explain extend fill find finish fit follow guess has is join judge lay list make measure merge move
multiply name number pass place play plot put raise read remove repeat run sample save say search show simulate
solve split square step sweep tabulate take test throw trim try turn walk write
"""
PREPOSITIONS = (
    "after against among at before between by for from in into of on over round through to under with without"
)


def is_no_result(name):
    """Whether nobody would give this name to a result."""
    first, *rest = words = name.split("_")
    return bool(rest) and (first in VERBS.split() or rest[-1] in PREPOSITIONS.split() or "by" in words)


def variables(source):
    nodes = list(ast.walk(ast.parse(source)))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}


def readers_names(notebook):
    """Every letter, every word and bold term of the lesson, and the variables of the lesson and of homework."""
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown").lower()
    terms = [term.replace(" ", "_") for term in re.findall(r"\*\*([a-z]+(?: [a-z]+)+)\*\*", prose)]
    homework = (Path(__file__).parents[1] / "homework" / "students").glob("*.py")
    code = [cell.source for cell in code_cells(notebook)] + solutions(notebook)
    code += [path.read_text(encoding="utf-8") for path in homework]
    used = {name for source in code for name in variables(source) if name.islower()}
    names = {*string.ascii_letters, *re.findall("[a-z]+", prose), *terms, *used, *MET_IN_ANSWERS.split()}
    return sorted(names - PYTHONS - MODULES)


@pytest.mark.slow
def test_no_variable_of_the_readers_changes_a_cell_or_a_solution(lesson, tmp_path):
    """The lesson runs twice. The second time, the reader assigns all those names before each of our cells."""
    notebook = read(lesson, other_game(defaults(read(lesson))))
    cells, worked = code_cells(notebook), solutions(notebook)
    scribble = f"globals().update(dict.fromkeys({readers_names(notebook)}, 2))"
    script, places = [], {}
    for run, before in [("clean", "pass"), ("scribbled", scribble)]:
        script.append(new_cell("%reset -f"))
        for i, cell in enumerate([*cells, *map(new_cell, worked)]):
            script.append(new_cell(before))
            places[run, i] = slice(len(script), len(script) + len(added := with_probe(cell)))
            script += added
    notebook.cells = script
    ran = runner.run(notebook, folder=tmp_path).cells
    pairs = [(ran[places["clean", i]], ran[places["scribbled", i]]) for i in range(len(cells) + len(worked))]
    assert [(text(new[0]), text(old[0])) for old, new in pairs if shown(old) != shown(new)] == []


def shared_names(notebook):
    """The names that our cells leave for each other: imports, functions, and constants in capitals."""
    imported, defined = set(), Counter()
    for cell in code_cells(notebook):
        if not lessons.tagged(cell, "exercise"):
            body = ast.parse(cell.source).body
            imports = [node for node in body if isinstance(node, ast.Import | ast.ImportFrom)]
            imported |= sets(ast.unparse(imports))
            defined.update({node.name for node in body if isinstance(node, ast.FunctionDef)})
            defined.update(name for name in sets(cell.source) - imported if name.isupper() and len(name) > 3)
    return imported, defined


def test_a_cell_reads_only_its_own_variables_and_the_shared_names(lesson):
    """This also covers the branches that only other parameters reach."""
    notebook = read(lesson)
    imported, defined = shared_names(notebook)
    shared = PYTHONS | imported | defined.keys()
    for source in [cell.source for cell in code_cells(notebook)] + solutions(notebook):
        assert reads(source) - sets(source) - shared == set(), source
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef) and node.name in defined:  # Other cells may call it.
                assert reads(ast.unparse(node)) - shared == set(), node.name


def test_a_shared_name_is_given_once_and_no_reader_would_choose_it(lesson):
    notebook = read(lesson)
    imported, defined = shared_names(notebook)
    lower_case = [name for name in {*imported, *defined} - PYTHONS - MODULES if name[0].islower()]
    assert sorted(name for name in lower_case if not is_no_result(name)) == []
    assert [name for name in {*imported, *defined} if len(name) < 4 and name not in MODULES] == []
    sources = [cell.source for cell in code_cells(notebook)] + solutions(notebook)
    given = Counter(name for source in sources for name in sets(source))
    assert [name for name in defined if given[name] > 1] == []
    assert sorted(given.keys() & PYTHONS - imported) == []
