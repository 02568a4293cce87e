"""Refreshing, copying and exporting the lessons."""

import re

import nbformat
import pytest

from shogicount.cli import main
from shogicount.course import lessons


def saved(folder, source):
    path = folder / "lesson.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
    return path


def test_refreshing_twice_changes_nothing(tmp_path, capsys):
    source = """from tqdm.auto import tqdm
from shogicount import show
print(set("abcdefgh"), list(tqdm(range(3))))
show.track(3, title="A track")"""
    path = saved(tmp_path, source)
    assert main(["refresh", str(tmp_path)]) == main(["refresh", str(path)]) == 0
    assert re.findall(r": (\w+)\n", capsys.readouterr().out) == ["refreshed", "unchanged"]
    assert "widget" not in path.read_text(encoding="utf-8")


def test_refresh_keeps_a_cell_collapsed_and_the_page_folds_it(tmp_path):
    path = saved(tmp_path, "# Say <hello>.\nprint('hello there')")
    notebook = lessons.read(path)
    notebook.cells[0].metadata = {
        "jupyter": {"source_hidden": True},
        "execution": {"iopub.status.busy": "noon"},
    }
    nbformat.write(nbformat.from_dict(notebook), path)
    assert (
        main(["refresh", str(path)]) == main(["export", str(tmp_path / "pages"), "--from", str(tmp_path)]) == 0
    )
    assert lessons.read(path).cells[0].metadata == {"jupyter": {"source_hidden": True}}
    page = (tmp_path / "pages" / "lesson.html").read_text(encoding="utf-8")
    assert re.search(r"<summary><code># Say &lt;hello&gt;.</code>.*</details>.*hello there", page, re.S)


def test_a_finished_progress_bar_is_not_stored(tmp_path):
    source = "from shogicount import Mawari, progress\nprogress.PATIENCE = -1\nMawari().corner_count(7)"
    assert main(["refresh", str(path := saved(tmp_path, source))]) == 0
    assert [output.data for output in lessons.read(path).cells[0].outputs] == [{"text/plain": "24344284236"}]


@pytest.mark.parametrize(
    "source",
    [
        "assert 1 == 2",
        "import warnings; warnings.warn('old')",
        "from shogicount import show; show.control(lambda: 1 / 0)",
    ],
)
def test_an_error_or_a_warning_leaves_the_lesson_alone(tmp_path, source, capsys):
    path = saved(tmp_path, source)
    before = path.read_bytes()
    assert main(["refresh", str(path)]) == 1
    assert path.read_bytes() == before and "left as it is" in capsys.readouterr().err


def test_an_edited_copy_is_never_overwritten(tmp_path, capsys):
    assert main(["notebooks", str(tmp_path)]) == 0
    edited, deleted, *_ = copies = lessons.find(tmp_path)
    assert [path.read_bytes() for path in copies] == [path.read_bytes() for path in lessons.find()]
    edited.write_text("my notes")
    deleted.unlink()
    assert main(["notebooks", str(tmp_path)]) == 0
    assert edited.read_text() == "my notes" and deleted.exists()
    assert capsys.readouterr().out.count("Kept") == 1


@pytest.mark.parametrize("command", ["notebooks", "export"])
@pytest.mark.parametrize("flags", [[], ["--no-solutions"]])
def test_solutions_can_be_left_out(tmp_path, command, flags):
    assert main([command, str(tmp_path), *flags]) == 0
    everything = "".join(path.read_text(encoding="utf-8") for path in tmp_path.iterdir())
    assert "1.4 (proof)" in everything
    assert ("Worked solution</summary>" in everything) == ("Model answer" in everything) == (not flags)


def test_exported_pages_link_to_each_other_and_load_nothing(tmp_path):
    assert main(["export", str(tmp_path)]) == 0
    assert len(list(tmp_path.iterdir())) == len(lessons.find()) + 1
    for path in tmp_path.iterdir():
        page = path.read_text(encoding="utf-8")
        assert not re.search(r'<script|<link|src="(?!data:)|<img (?!alt="[^"])', page)
        assert all((tmp_path / link).exists() for link in re.findall(r'href="(?!https:)([^"]+)"', page))
        prose = re.sub(r"<pre.*?</pre>|<[^>]+>", "", page, flags=re.S)
        assert not re.search(r"\$|\\[a-z]+", prose), path.name


@pytest.mark.parametrize("content", ["not json", "[]", "{}"])
def test_a_broken_notebook_is_named(tmp_path, content, capsys):
    (tmp_path / "broken.ipynb").write_text(content)
    assert main(["export", str(tmp_path / "pages"), "--from", str(tmp_path)]) == 1
    assert "broken.ipynb is not a notebook" in capsys.readouterr().err
    assert not (tmp_path / "pages").exists()
