"""The fonts that are installed with the package, so that no picture needs one from the system."""

import importlib.util
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import rc_context, rcParamsDefault
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.text import Text


@cache
def japanese() -> FontProperties:
    spec = importlib.util.find_spec("matplotlib_fontja")  # Importing it would change matplotlib's defaults.
    assert spec and spec.origin
    return FontProperties(fname=next(Path(spec.origin).parent.rglob("*.ttf")))


@cache
def _japanese_family() -> str:
    fontManager.addfont(str(japanese().get_file()))
    return japanese().get_name()


def _texts(artist: Any) -> Iterator[Text]:
    """Like `findobj`, but that would slowly make the ticks of every hidden axis."""
    if isinstance(artist, Text):
        yield artist
    elif not isinstance(artist, Axis) or artist.axes.axison:
        for child in artist.get_children():
            yield from _texts(child)


class FigureWithJapanese(Figure):
    """Falls back on the Japanese font for the characters that a text's own font lacks.

    It draws with matplotlib's own fonts, since those of a reader's style may lack the raised digits of 10⁷¹.
    """

    def draw(self, renderer: Any) -> None:
        for text in _texts(self):
            if not text.get_text().isascii() and _japanese_family() not in text.get_fontfamily():
                text.set_fontfamily([*text.get_fontfamily(), _japanese_family()])
        with rc_context(rcParamsDefault.find_all("^font|^mathtext")):
            super().draw(renderer)
