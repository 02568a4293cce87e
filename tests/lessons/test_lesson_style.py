"""The rules of docs/lessons.md that can be checked without running a lesson."""

import ast
import base64
import io
import re
from fractions import Fraction

import pytest
from lesson_tools import (
    PATHS,
    all_text,
    code_cells,
    exercise_names,
    from_imports,
    headings,
    is_plot,
    read,
    solutions,
    text,
    with_tag,
)
from matplotlib.image import imread

from shogicount.exercises.checker import key
from shogicount.teach import lessons, runner

COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
DRAWING = r"show\.(arrows|bars|boards|control|golds|grid|ladder|lines|position|track)\("

# Released lessons ask for them, so the checker keeps them.
ONLY_IN_SAVED_LESSONS = [
    *("3.2", "3.3", "3.5", "4.3", "6b", "6d", "6e", "6f", "6.1", "6.2", "6.3"),
    *("7.3", "8.3", "9.3", "10.3", "12f", "12.2", "12.3", "13.1"),
]

every_lesson = pytest.mark.parametrize("lesson", PATHS)


def open_cells(notebook):
    """The cells that teach: not the imports, the parameters, an exercise or a collapsed cell."""
    cells = from_imports(notebook)[2:]
    return [cell for cell in cells if not lessons.collapsed(cell) and not lessons.tagged(cell, "exercise")]


def prose(notebook):
    cells = (cell for cell in notebook.cells if not lessons.tagged(cell, "solution"))
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@every_lesson
def test_the_shape_of_the_lesson(lesson):
    notebook = read(lesson)
    code = code_cells(notebook)
    assert with_tag(notebook, "parameters") == [
        code[2 if lesson == "00" else 1]
    ]  # The tour opens on a picture.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert notebook.metadata.keys() == {"kernelspec", "language_info", runner.FINGERPRINT}
    assert runner.is_as_run(notebook), "Run `shogicount refresh`."
    assert notebook.metadata.kernelspec.name == "python3" and notebook.metadata.language_info == {
        "name": "python"
    }
    for target in re.findall(r"\]\((?!https:)([^)]+)\)", prose(notebook)):
        name, _, heading = target.partition("#")
        linked = lessons.read(PATHS[lesson].parent / name) if name else notebook
        assert not heading or any(heading in headings(cell) for cell in linked.cells), target


@every_lesson
def test_an_open_cell_shows_one_idea_plainly(lesson):
    notebook = read(lesson)
    for cell in open_cells(notebook):
        tree = ast.parse(cell.source)
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        assert len(functions) <= 1, cell.source
        assert len(cell.source.splitlines()) <= 20, cell.source
        assert not re.search(DRAWING, cell.source)
        assert "lambda" not in cell.source.replace("key=lambda", "")
        for function in functions:
            assert len((ast.get_docstring(function) or "").splitlines()) == 1, cell.source
            assert isinstance(tree.body[-1], ast.Expr) and text(cell), f"No example ends {cell.source}"
        for node in ast.walk(tree):
            if isinstance(node, COMPREHENSIONS):
                assert sum(isinstance(part, ast.comprehension) for part in ast.walk(node)) == 1, cell.source


@every_lesson
def test_no_line_of_code_is_wider_than_88_columns(lesson):
    notebook = read(lesson)
    sources = [cell.source for cell in code_cells(notebook)] + solutions(notebook)
    assert [line for source in sources for line in source.splitlines() if len(line) > 88] == []


@every_lesson
def test_a_collapsed_cell_says_what_it_does(lesson):
    collapsed = [cell for cell in read(lesson).cells if lessons.collapsed(cell)]
    assert collapsed and all(re.match(r"# [A-Z].*\.\n", cell.source) for cell in collapsed)
    assert not any(cell.metadata.jupyter.get("outputs_hidden") for cell in collapsed)


@every_lesson
def test_a_control_is_collapsed_and_only_its_output_says_how_to_wake_it(lesson):
    notebook = read(lesson)
    for cell in with_tag(notebook, "control"):
        assert lessons.collapsed(cell) and "Run All" in text(cell)[-1]
    assert lesson in ("00", "00a") or "Run All" not in prose(notebook)


@every_lesson
def test_a_figure_from_pyplot_is_open_and_has_alt_text(lesson):
    for cell in code_cells(read(lesson)):
        if "plt." in cell.source or is_plot(cell):
            assert not lessons.collapsed(cell) and cell.metadata.alt
            (output,) = cell.outputs
            png = io.BytesIO(base64.b64decode(output.data["image/png"]))
            assert list(imread(png)[0, 0]) == [1, 1, 1, 1]  # white, so that it reads in the dark theme too


@pytest.mark.parametrize("lesson", [lesson for lesson in PATHS if lesson not in ("00", "00a")])
def test_there_is_something_to_do_all_the_way_through(lesson):
    notebook = read(lesson)
    cells = [cell for cell in notebook.cells if not lessons.tagged(cell, "solution")]
    lengths = [0 if lessons.collapsed(cell) else len(cell.source) for cell in cells]
    assert sum(lengths[: cells.index(with_tag(notebook, "exercise")[0])]) < sum(lengths) / 2
    assert any(key()[name].inputs for name in exercise_names(notebook))
    assert "no shogi)." in prose(notebook) or lesson == "12"  # which has no shogi at all
    assert sum("Model answer" in cell.source for cell in with_tag(notebook, "solution")) == 1


@every_lesson
def test_every_exercise_has_a_title_of_its_own(lesson):
    notebook = read(lesson)
    titles = re.findall(r"\*\*Exercise: ([^*]+)\*\*", prose(notebook))
    assert len(titles) == len(set(titles)) == len(with_tag(notebook, "solution"))


@every_lesson
def test_no_stretch_of_prose_is_longer_than_300_words(lesson):
    """A heading, a code cell or a folded solution ends a stretch. A formula counts as a word."""
    cells = read(lesson).cells
    page = [
        "#" if cell.cell_type == "code" or lessons.tagged(cell, "solution") else cell.source for cell in cells
    ]
    words = re.sub(r"(?m)^\|.*|\$\$?[^$]+\$\$?", "x", "\n".join(page))
    assert [stretch[:60] for stretch in re.split(r"(?m)^#", words) if len(stretch.split()) > 300] == []


@every_lesson
def test_no_answer_is_printed_in_its_own_lesson(lesson):
    """Whole numbers below 100 occur by chance, and are left to the author."""
    notebook = read(lesson)
    seen = "\n".join([prose(notebook), all_text(notebook), *(cell.source for cell in open_cells(notebook))])
    numbers = set(re.findall(r"\d+(?:[./]\d+)?", re.sub(r"(?<=\d)[,_](?=\d{3})", "", seen)))
    for name in exercise_names(notebook):
        exercise = key()[name]
        answer = Fraction(exercise.cases[-1][-1] if exercise.inputs else exercise.answer)
        if answer >= 100 or answer.denominator > 1:
            assert not {str(answer), f"{float(answer):.4g}"} & numbers, name


def test_every_exercise_in_the_key_is_asked_once():
    asked = [name for lesson in PATHS for name in exercise_names(read(lesson))]
    assert sorted(asked + ONLY_IN_SAVED_LESSONS) == sorted(key())


def test_the_links_the_map_and_the_readme_follow_the_order_of_the_files():
    names = [path.name for path in PATHS.values()]
    titles = {
        path.name: re.match(r"# (\w+) · ([^:]+)", read(lesson).cells[0].source)
        for lesson, path in PATHS.items()
    }
    for lesson, (before, _, after) in zip(list(PATHS)[1:], zip(names, names[1:], [*names[2:], None])):
        footer = read(lesson).cells[-1].source.splitlines()[-1]
        assert (
            re.findall(r"(?:Previous|Next)[^[]*\[[^]]*\]\(([^)]+)", footer)
            == [before, after][: 1 + bool(after)]
        )
    optional = [name for name in names if name.startswith("03b") or name > "07"]
    readme = (PATHS["00"].parents[1] / "README.md").read_text(encoding="utf-8")
    for page, first in [(readme, 1), (prose(read("00a")), 2)]:
        rows = re.findall(r"(?m)^\| \[(\d\w+ [^]]+)\]\((?:notebooks/)?([^)]+)", page)
        assert [name for _, name in rows] == [name for name in names[first:] if name not in optional] + optional
        assert all(label == " ".join(titles[name].groups()) for label, name in rows)


def test_the_tour_is_short_and_takes_no_count_from_the_package():
    notebook = read("00")
    code = [line for cell in open_cells(notebook) for line in cell.source.splitlines() if line]
    assert len(prose(notebook).split()) <= 1800 and len(code) <= 90 and not exercise_names(notebook)
    supplied = r"count_positions|\.(distances|corner_count|residue_counts|generating_function|closed_form)\("
    assert not re.search(supplied, "\n".join(code))


@pytest.mark.parametrize("lesson", ["12", "13"])
def test_the_lesson_takes_no_count_from_the_package_and_types_no_answer(lesson):
    code = "\n".join(cell.source for cell in code_cells(read(lesson)))
    assert re.findall("from shogicount import (.*)", code) == ["check_answer, check_value, show"]
    assert set(re.findall(r"shogicount\.(\w+)", code)) <= {"make_exact", "show"}
    assert not re.search(r"\b(292|144|1334961|130|12988816|877|4862)\b", code.replace("_", ""))
