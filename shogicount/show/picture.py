"""A matplotlib figure as a PNG with alt text. Nothing here touches pyplot, or leaves a setting changed."""

import base64
import html
import io
import textwrap
import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

P = ParamSpec("P")

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000", "#999999")
BLUE, ORANGE, GREY = COLOURS[0], COLOURS[1], COLOURS[-1]


def literal(text: object) -> str:
    """Text that matplotlib will not read as a formula."""
    return str(text).replace("$", r"\$")


def wrapped(text: str, columns: int) -> list[str]:
    """A Japanese character takes two columns. A number such as 1.5 × 10⁷ stays on one line."""
    text = text.replace(" × 10", "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}10")
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return textwrap.wrap(text, columns * len(text) // (len(text) + wide)) if text else []


class Picture:
    """Shows in a notebook. `figure` is an ordinary matplotlib figure, to adjust or to save."""

    def __init__(self, title: str, alt: str, width: float, height: float) -> None:
        from matplotlib import rcParams

        from .fonts import FigureWithJapanese

        lines = wrapped(str(title), int(width * 10.5))
        self.alt = f"{title}. {alt}" if title else alt
        size = width, height + 0.22 * len(lines)
        opaque = rcParams["figure.facecolor"], 1  # A dark page would show through, behind dark text.
        self.figure = FigureWithJapanese(size, 100, facecolor=opaque, layout="constrained")
        if lines:
            self.figure.suptitle(literal("\n".join(lines)), fontsize=11.5)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        file = io.BytesIO()
        self.figure.savefig(file, format="png", dpi=100, facecolor="auto", metadata={"Software": None})
        png = base64.b64encode(file.getvalue()).decode()
        image = f'<img alt="{html.escape(self.alt)}" src="data:image/png;base64,{png}">'
        return {"text/plain": repr(self), "image/png": png, "text/html": image}

    def __repr__(self) -> str:
        return f"[Figure: {self.alt}]"


def on_white(draw: Callable[P, Picture]) -> Callable[P, Picture]:
    """Draw in matplotlib's usual font, and its usual colours, which ours suit, whatever the reader's style."""

    @wraps(draw)
    def drawn(*args: P.args, **kwargs: P.kwargs) -> Picture:
        from matplotlib import rc_context, rcParamsDefault

        with rc_context(rcParamsDefault.find_all("color|^font")):
            picture = draw(*args, **kwargs)
            for axes in picture.figure.axes:
                if axes.axison:  # Ticks are made late, but all copy the first.
                    axes.xaxis.get_major_ticks(1)
                    axes.yaxis.get_major_ticks(1)
        return picture

    return drawn
