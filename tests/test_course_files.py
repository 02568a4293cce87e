"""Copying and exporting the lessons."""

import re

import pytest

from shogicount.cli import main
from shogicount.course import lessons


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
