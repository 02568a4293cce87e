"""Markdown and TeX as HTML and MathML."""

import html
import re
from itertools import filterfalse
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

# The environments that latex2mathml does not lay out, with one that it does.
ENVIRONMENTS = {
    "aligned": "align*",
    "align": "align*",
    "eqnarray": "matrix",
    "gather": "matrix",
    "gathered": "matrix",
}
# In HTML: code and tags, which are passed over, and then $$…$$ or $…$.
HTML_FORMULA = re.compile(r"<(pre|code|script|style)\b.*?</\1>|<[^>]*>|(\$\$?)([^$<]+)\2", re.S)
JUPYTER_ONLY = re.compile(r"Shift(\W|kbd)*Enter|Run ▸", re.I)


def mathml(tex: str, display: str = "inline") -> str:
    """The formula; or, if it cannot be typeset, its TeX as text of the class bad-tex."""
    known = re.sub(
        rf"\\(begin|end){{({'|'.join(ENVIRONMENTS)})\*?}}", lambda m: rf"\{m[1]}{{{ENVIRONMENTS[m[2]]}}}", tex
    )
    as_text = f'<code class="bad-tex">{html.escape(tex)}</code>'
    try:
        formula = convert_to_element(known, display=display)
    except Exception:  # Its errors for bad TeX have no common class.
        return as_text
    for element in formula.iter():
        if element.tag == "mi" and re.fullmatch(r"&|\\[a-zA-Z]+", element.text or ""):
            return as_text  # It has passed on a command or an & that it does not know.
        element.text = element.text and html.unescape(element.text)  # It mixes entities with raw text.
    return tostring(formula, "unicode", method="html")


def typeset(page: str) -> str:
    """HTML with its formulas set, as JupyterLab would."""

    def replacement(found: re.Match[str]) -> str:
        return (
            mathml(html.unescape(found[3]), "block" if found[2] == "$$" else "inline") if found[2] else found[0]
        )

    return HTML_FORMULA.sub(replacement, page)


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body)

    def block_math(self, body: str) -> str:
        return mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def block_html(self, html: str) -> str:
        return typeset(html)

    def image(self, *parts: Any, **named: Any) -> str:
        """Pictures are embedded later, together with those that are written in HTML."""
        return super(IPythonRenderer, self).image(*parts, **named)


_MARKDOWN = MarkdownWithMath(renderer=_Renderer(escape=False, exclude_anchor_links=True))


def markdown(text: str) -> str:
    return _MARKDOWN.render(text)


def for_reading(text: str) -> str:
    """Markdown without the sentences about JupyterLab's keys and menus, which a page does not have.

    >>> for_reading("Here is code. Press **Shift+Enter** to run it. It adds.")
    'Here is code. It adds.'
    """
    lines = [re.split(r"(?<=[.!?]) ", line) for line in text.split("\n")]
    return "\n".join(" ".join(filterfalse(JUPYTER_ONLY.search, sentences)) for sentences in lines)
