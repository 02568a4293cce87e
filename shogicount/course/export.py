"""Lessons as linked HTML pages that need no network or scripts: pictures are inline, formulas are MathML."""

import html
import re
from collections.abc import Collection
from typing import Any

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .lessons import Notebook, collapsed, tagged

STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; color: #1a1a1a; background: white; max-width: 58rem;
       margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.2rem }  img { max-width: 100% }  a { color: #0060a0 }
pre, code { font-size: 13px }  p code, td code { font-size: 14px }
pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }
.highlight { padding: .6rem .8rem; margin: .8rem 0 .4rem; border-left: 3px solid #0072b2 }
.output { margin: .5rem 0 .5rem 1rem; overflow-x: auto; color: #123 }  .output p { margin: .3rem 0 }
table { border-collapse: collapse; margin: .6rem 0; font-size: 15px }
.output td, .output th { text-align: right }
td, th { padding: .2rem .6rem; border-bottom: 1px solid #ddd; text-align: left }
math { font-family: "STIX Two Math", "Cambria Math", "Latin Modern Math", "DejaVu Math TeX Gyre", math }
math[display=block] { margin: .8rem 0; overflow-x: auto }
.output math { padding: .3rem 0 }
details { background: #f3f7fa; padding: .4rem .8rem; margin: .5rem 0 }  summary { cursor: pointer }
"""


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")


def _markdown(text: str, lessons: Collection[str]) -> str:
    page = MarkdownWithMath(renderer=_Renderer(escape=False, exclude_anchor_links=True)).render(text)
    return re.sub(r'href="([^"/]+)\.ipynb', lambda m: f'href="{m[1]}.html' if m[1] in lessons else m[0], page)


def _code(cell: Any) -> str:
    """A collapsed cell is folded under its first line, as in JupyterLab."""
    code = str(highlight(cell.source, PythonLexer(), HtmlFormatter()))
    if not collapsed(cell):
        return code
    first_line = html.escape(cell.source.partition("\n")[0])
    return f"<details><summary><code>{first_line}</code></summary>{code}</details>"


def _output(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    if "image/png" in data:
        alt = html.escape(data.get("text/plain", ""))
        return f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return _markdown(text, ())
    return f"<pre>{html.escape(output.get('text') or data.get('text/plain') or output.get('evalue', ''))}</pre>"


def title(notebook: Notebook) -> str:
    headings = (re.match("# (.*)", cell.source) for cell in notebook.cells if cell.cell_type == "markdown")
    return next((heading[1] for heading in headings if heading), "Lesson")


def _page(heading: str, body: str) -> str:
    style = STYLE + HtmlFormatter().get_style_defs(".highlight")
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{html.escape(heading)}</title><style>{style}</style></head><body>\n{body}\n</body></html>\n"
    )


def pages(lessons: dict[str, Notebook]) -> dict[str, str]:
    """A page for each lesson, from its stored outputs, and an index. The keys are names without a suffix."""
    files, links = {}, ""
    for name, notebook in lessons.items():
        parts = ['<nav><a href="index.html">All lessons</a></nav>']
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                parts.append(_markdown(cell.source, lessons))
            elif tagged(cell, "control"):
                parts.append(
                    '<p class="output"><em>In JupyterLab, the lesson has controls to move here.</em></p>'
                )
            elif cell.cell_type == "code":
                parts.append(_code(cell))
                parts += [f'<div class="output">{_output(output)}</div>' for output in cell.outputs]
        files[f"{name}.html"] = _page(title(notebook), "\n".join(parts))
        links += f'<p><a href="{html.escape(name)}.html">{html.escape(title(notebook))}</a></p>\n'
    return files | {"index.html": _page("shogicount", f"<h1>shogicount: counting with shogi</h1>\n{links}")}
