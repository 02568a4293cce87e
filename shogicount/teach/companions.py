"""The files beside a lesson that it needs: those that its text shows or links to, or that its code names."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from .markup import markdown

# Not ast, which would find nothing in a cell with a %magic or an unfinished exercise, and so lose its files.
IMPORT = re.compile(r"(?:^|;) *(?:from +(\w+)|import +([\w., ]+))", re.M)


def local_file(address: str, lesson: Path) -> Path | None:
    """The file to which a link or picture in the lesson leads, unless it is on the web or on the same page."""
    if re.match("[a-zA-Z][a-zA-Z0-9+.-]*:|//|#|$", address):
        return None
    return Path(os.path.abspath(lesson.parent / unquote(urlsplit(address).path)))


def name_in_folder(target: Path, lesson: Path) -> str | None:
    """The file's name within the lesson's folder, if it is there. Other lessons do not count."""
    if os.path.isfile(target) and target.is_relative_to(lesson.parent) and target.suffix != ".ipynb":
        return target.relative_to(lesson.parent).as_posix()
    return None


def linked(text: str, lesson: Path) -> Iterator[tuple[Path, bool]]:
    """The files to which the Markdown leads, and whether it shows each as a picture."""
    for element in BeautifulSoup(markdown(text), "html.parser").select("[href], [src]"):
        if target := local_file(str(element.get("src") or element.get("href", "")), lesson):
            yield target, element.has_attr("src")


def _is_named(path: Path, code: str) -> bool:
    """As a whole part of a path in quotes, or as a word of a command such as `%run helper.py`."""
    name = re.escape(unicodedata.normalize("NFC", path.name))
    return bool(re.search(rf"""["'/\\]{name}["'/\\]|^ *[%!].*[ /]{name}(?![^\s/])""", code, re.M))


def _named(code: str, folder: Path) -> Iterator[Path]:
    """Only the folders that are named are searched, so a large one beside the lesson costs nothing."""
    for path in sorted(folder.iterdir()):
        if _is_named(path, code):
            yield from _named(code, path) if path.is_dir() else [path]


def named_in_code(code: str, folder: Path) -> Iterator[Path]:
    """The files in the folder that the code names, and the modules and packages there that it imports."""
    yield from _named(unicodedata.normalize("NFC", code), folder)
    imported = {
        name for found in IMPORT.findall(code) for name in re.findall(r"(?:^|,) *(\w+)", "".join(found))
    }
    for path in sorted(folder.iterdir()):
        if path.name.removesuffix(".py") in imported:
            yield from [path] if path.suffix else sorted(path.rglob("*.py"))
