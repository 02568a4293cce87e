"""Sliders and menus that redraw a figure."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .text import sentence


@contextmanager
def _short_lived() -> Iterator[None]:
    """Collect a figure's objects while they are young. Left to age, they cause pauses longer than a redraw."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.collect(0)
        if enabled:
            gc.enable()


def _outputs(draw: Callable[..., Any], values: dict[str, Any]) -> tuple[dict[str, Any], ...]:
    try:
        result = draw(**values)
    except ValueError as error:
        result = str(error)
    parts = (sentence(p) if isinstance(p, str) else p for p in (result if type(result) is tuple else [result]))
    return tuple({"output_type": "display_data", "data": p._repr_mimebundle_(), "metadata": {}} for p in parts)


def control(draw: Callable[..., Any], **widgets: Any) -> Any:
    """Show `draw(**values)` under ipywidgets controls, afresh whenever one of them moves.

    `draw` returns a picture, table, formula or string, or a tuple of them. A choice that it refuses with
    ValueError is shown as a sentence.
    """
    from ipywidgets import HBox, Output, VBox

    output = Output()

    def redraw(_: object = None) -> None:
        # Setting the outputs, rather than capturing a display, neither flickers nor hides an exception.
        with _short_lived():
            output.outputs = _outputs(draw, {name: widget.value for name, widget in widgets.items()})

    for name, widget in widgets.items():
        widget.description = widget.description or name.replace("_", " ")
        widget.style.description_width = "initial"
        if hasattr(widget, "continuous_update"):
            widget.continuous_update = False  # A drag would queue up more redraws than can be made.
        widget.observe(redraw, "value")
    redraw()
    return VBox([HBox(list(widgets.values()), layout={"flex_flow": "row wrap"}), output])
