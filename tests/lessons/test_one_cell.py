"""After a change of parameters, any one cell shows what Run All would show there."""

import re

import pytest
from lesson_cases import changes
from lesson_names import Names, sets
from lesson_tools import (
    PATHS,
    code_cells,
    defaults,
    edited,
    from_imports,
    headings,
    new_cell,
    read,
    shown,
    solutions,
    text,
    with_probe,
)

from shogicount.teach import lessons, runner

pytestmark = [pytest.mark.usefixtures("kernels_end_at_once"), pytest.mark.parametrize("lesson", PATHS)]

NAMES_ITS_N = r"\bn = \d|(?m:^ *n\b)"  # in a sentence or a title, or as the first column of a table


@pytest.mark.slow
def test_any_one_cell_shows_what_run_all_would(lesson, tmp_path):
    """The parameters change one at a time. Each time we run the cells alone, and then all in a cleared kernel.

    The cells are run alone from the last to the first, so none is helped by a fresh run of one above it.
    """
    notebook = read(lesson)
    _, parameters, *cells = from_imports(notebook)
    opening = [cell.source for cell in code_cells(notebook)[: -len(cells) - 1]]
    edits, settings, script, places = changes(lesson, defaults(notebook)), parameters.source, [], {}

    def add(run, order):
        for i in order:
            places[run, i] = slice(len(script), len(script) + len(added := with_probe(cells[i])))
            script.extend(added)

    def run_all(run):
        script.extend(map(new_cell, ["%reset -f", *opening, settings]))
        add(run, range(len(cells)))

    run_all(None)
    for name, value in edits.items():
        settings = edited(settings, {name: value})
        script.append(new_cell(settings))
        add(f"{name} alone", reversed(range(len(cells))))
        run_all(name)
    notebook.cells = script
    ran = runner.run(notebook, folder=tmp_path).cells

    before, faults = None, []
    for name in edits:
        changed = False
        for i, cell in enumerate(cells):
            old, alone, new = (ran[places[run, i]] for run in (before, f"{name} alone", name))
            if shown(alone) != shown(new):
                faults.append(f"After {name}, {cell.id} shows {text(alone[0])}, not {text(new[0])}.")
            if shown(old) != shown(new):
                changed = True
                says_n = re.search(NAMES_ITS_N, "\n".join(part for each in new for part in text(each)))
                if name == "throws" and not says_n and 'xlabel="throws n"' not in cell.source:
                    faults.append(f"{cell.id} does not say which n it is for.")
        assert changed, f"The new value of {name} changes no output, so it tests nothing."
        before = name
    assert faults == []


def test_no_cell_reads_what_another_computed_from_the_parameters(lesson):
    notebook = read(lesson)
    names = Names(notebook)
    stale = names.from_the_parameters()
    assert [name for name in stale if name.isupper()] == []
    for source in [cell.source for cell in from_imports(notebook)[2:]] + solutions(notebook):
        assert names.used_by(source) & stale <= sets(source), source
        assert not sets(source) & names.parameters, source
    assert not stale & names.functions.keys()  # as a default argument would be


def test_a_cache_cannot_outlive_an_edit(lesson):
    """Editing a function empties its own cache, and no other. So it may use nothing else of the lesson's."""
    names = Names(read(lesson))
    editable = names.functions.keys() | names.values.keys() | names.parameters
    assert {name: used for name in names.cached if (used := names.functions[name] & editable - {name})} == {}


def test_a_function_that_teaches_takes_its_inputs_as_arguments(lesson):
    notebook = read(lesson)
    names = Names(notebook)
    taught = set().union(*(sets(cell.source) for cell in code_cells(notebook) if not lessons.collapsed(cell)))
    assert [name for name in taught & names.functions.keys() if names.parameters_of(name)] == []


def test_one_line_under_the_parameters_links_to_the_sections_that_follow_them(lesson):
    """The choice of letters or kanji changes every picture of a piece, and needs no link."""
    notebook = read(lesson)
    names = Names(notebook)
    (place,) = [i for i, cell in enumerate(notebook.cells) if lessons.tagged(cell, "parameters")]
    line, *cells = notebook.cells[place + 1 :]
    section, following = headings(notebook.cells[0])[-1], []
    for cell in cells:
        section = [section, *headings(cell)][-1]
        if cell.cell_type == "code" and names.parameters_of(cell.source) - {"LATIN"}:
            following.append(section)
    assert line.cell_type == "markdown" and "\n" not in line.source
    assert re.findall(r"\]\(#([^)]+)\)", line.source) == list(dict.fromkeys(following))
