"""A game with the reader's own kinds, as the GAME of a lesson."""

import ast

import pytest
from bs4 import BeautifulSoup
from lesson_tools import (
    MOVE_CONTROLS,
    Typed,
    all_text,
    cell_with,
    code_cells,
    defined_in,
    new_cell,
    read,
    with_tag,
)
from mistune import create_markdown
from oracles import TORI_POSITIONS, TORI_SET

from shogicount.teach import runner

pytestmark = pytest.mark.usefixtures("kernels_end_at_once")

TORI = Typed(f"Variant(7, 7, pieces={TORI_SET}, promoting=['falcon', 'swallow'])")
SIGNS = r"<b>$x_1$ \end{a} *&amp;* 50%"


def run_with(lesson, game):
    notebook = read(lesson, {"variant": game})
    for control in with_tag(notebook, "control"):
        notebook.cells.insert(notebook.cells.index(control) + 1, new_cell(MOVE_CONTROLS))
    ran = runner.run(notebook)
    assert not runner.warnings(ran)
    return ran


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        ("00", f"The exact number is {TORI_POSITIONS:,}."),
        ("04", "swallow) the post's formula gives"),
        ("05", f"is exactly {TORI_POSITIONS:,}."),
        ("06", "swallow), r = 1, k = 33 and"),
    ],
)
def test_tori_shogi(lesson, words):
    assert words in all_text(run_with(lesson, TORI))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ["00", "04", "05", "06"])
def test_a_kinds_name_stays_text(lesson):
    """The names of the sliders' own arguments are among the kinds too."""
    pieces = {"K": 2, SIGNS: 2, "files": 1, "game": 1}
    ran = run_with(lesson, Typed(f"Variant(3, 3, pieces={pieces}, promoting={[SIGNS]})"))
    outputs = [output.get("data", {}) for cell in code_cells(ran) for output in cell.outputs]
    named = [data for data in outputs if SIGNS in data.get("text/plain", "") and "image/png" not in data]
    assert named
    for data in named:
        page = BeautifulSoup(
            data.get("text/html") or create_markdown(escape=False)(data["text/markdown"]), "html.parser"
        )
        assert SIGNS in page.get_text() and not any("$x" in part for part in page.strings)


@pytest.mark.parametrize("lesson", ["08", "09", "10", "11"])
def test_a_lesson_that_needs_the_moves_says_so_in_its_parameters_cell(lesson):
    with pytest.raises(ValueError, match="moves"):
        defined_in(lesson, variant=TORI)


def test_lesson_05_shows_tori_shogi():
    assert f"Tori shogi has {TORI_POSITIONS:,} arrangements." in all_text(read("05"))


def test_lesson_05s_cell_for_any_game_runs_in_an_empty_notebook():
    source, names = cell_with("05", "def count_any_game"), {}
    exec(source, names)
    assert eval(ast.unparse(ast.parse(source).body[-1]), names) == [4, 36, 48]


@pytest.mark.slow
def test_the_tours_choice_of_letters_changes_every_picture_of_a_piece():
    def pictures(notebook):
        outputs = [
            output.get("data", {}) for cell in code_cells(runner.run(notebook)) for output in cell.outputs
        ]
        return {data["text/plain"]: data["image/png"] for data in outputs if "image/png" in data}

    lettered = read("00")
    cover = code_cells(lettered)[0]
    cover.source = cover.source.replace('"LATIN", False', '"LATIN", True')
    kanji, letters = pictures(read("00")), pictures(lettered)
    of_pieces = [name for name in kanji if "Boards" in name or "face down" in name]
    assert (
        "The start of shogi" in of_pieces[0]
        and [name for name in kanji if kanji[name] != letters[name]] == of_pieces
    )
