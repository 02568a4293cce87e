"""The examples and figures in the README and in docs/."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from lesson_tools import PATHS

import shogicount
from shogicount import show
from shogicount.cli import main
from shogicount.teach import lessons

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text(page), re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_command_examples(page, capsys):
    examples = re.findall(r"\$ shogicount (.*)\n([^$]*)", "".join(blocks(page, "console")))
    assert examples
    for words, expected in examples:
        main(shlex.split(words))
        assert "".join(capsys.readouterr()) == expected


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", text(page))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_the_reference_has_every_public_name():
    names = [*shogicount.__all__, *show.__all__]
    assert [name for name in names if not re.search(rf"`{name}[(`]", text("reference.md"))] == []


def test_the_stated_counts_are_those_that_the_lessons_compute():
    stored = "".join(path.read_text(encoding="utf-8") for path in lessons.find()).replace(",", "")
    outside_examples = re.sub(r"```.*?```", "", text("results.md") + text("README.md"), flags=re.S)
    stated = re.findall(r"\d{30,}", outside_examples)
    assert len(stated) >= 4 and [count for count in stated if count not in stored] == []


def test_each_term_of_the_glossary_is_in_its_lesson():
    rows = re.findall(r"^\| ([^|]+) \|.* (\d\w+) \|$", text("glossary.md"), re.M)
    prose = {name: PATHS[name].read_text(encoding="utf-8").lower() for _, name in rows}
    missing = [term for terms, name in rows for term in terms.split(", ") if term.lower() not in prose[name]]
    assert len(rows) > 40 and missing == []
