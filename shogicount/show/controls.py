"""Sliders and menus that redraw a figure."""

from collections.abc import Callable
from typing import Any

from .text import sentence


def control(draw: Callable[..., Any], **widgets: Any) -> Any:
    """Show `draw(**values)` under ipywidgets controls, afresh whenever one of them moves.

    `draw` returns a picture, table, formula or string, or a tuple of them. A choice that it refuses with
    ValueError is shown as a sentence.
    """
    from ipywidgets import HBox, Output, VBox

    output = Output()

    def redraw(_: object = None) -> None:
        try:
            result = draw(**{name: widget.value for name, widget in widgets.items()})
        except ValueError as error:
            result = str(error)
        parts = [
            sentence(p) if isinstance(p, str) else p for p in (result if type(result) is tuple else [result])
        ]
        # Setting the outputs, rather than capturing a display, neither flickers nor hides an exception.
        output.outputs = tuple(
            {"output_type": "display_data", "data": part._repr_mimebundle_(), "metadata": {}} for part in parts
        )

    for name, widget in widgets.items():
        widget.description = widget.description or name.replace("_", " ")
        widget.style.description_width = "initial"
        if hasattr(widget, "continuous_update"):
            widget.continuous_update = False  # A drag would queue up more redraws than can be made.
        widget.observe(redraw, "value")
    redraw()
    return VBox([HBox(list(widgets.values()), layout={"flex_flow": "row wrap"}), output])
