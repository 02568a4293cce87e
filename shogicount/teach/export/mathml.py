"""TeX as MathML, by latex2mathml, with a way round what it or the browsers get wrong."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

GROUP = r"\{(?:\\.|[^\\{}]|\{(?:\\.|[^\\{}])*\})*\}"  # with braces two deep
ENVIRONMENT = r"(?s)\\begin\{(\w+\*?)\}.*?\\end\{\1\}"
MARKER = "\ue000"  # starts a text that only carries a rule of a table past the converter, to _draw_rules

# Ordinary TeX that latex2mathml misreads, and the same in a form that it reads.
RESPELLINGS = {
    r"\\(begin|end)\{align(ed|\*)?\}": r"\\\1{align*}",
    r"\\(begin|end)\{(eqnarray|gather|gathered|multline)\*?\}": r"\\\1{matrix}",
    r"\\\\\[[^]]*\]": r"\\\\",  # the extra space after a row
    r"\\label\{[^{}]*\}|\\nonumber\b|\\notag\b": "",  # JupyterLab numbers no equation.
    rf"\\([dt]?(?:binom|frac))\s*(\d|{GROUP})\s*(\d)": r"\\\1{\2}{\3}",
    r"\\(sqrt|hat|bar|overline|math[a-z]+?)(?:\s+|(?=\d))(\w)": r"\\\1{\2}",
    r"\\not\s*=": r"\\neq ",
    r"\\tag\{": r"\\qquad\\tag{",
    r"\\h(dash)?line\b": rf"\\text{{{MARKER}hline}}",
    r"(\\(?:log|ln|exp|sin|cos|tan|max|min|gcd|det)(?:[_^](?:\w|\{\w*\}))?)(?![a-z_^])\s*(?=\w)": r"\1\\,",
}
# How many children an element must have. The first of a script's is its base.
SCRIPTS = {"msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
CHILDREN = SCRIPTS | {"mfrac": 2, "mroot": 2}


def _words(found: re.Match[str]) -> str:
    """Words as the converter can take them: escaped signs as entities, and with any formula outside them."""
    command, words = found[1], found[2][1:-1]
    pieces = re.split(r"(?<!\\)\$", words)
    for i in range(0, len(pieces), 2):
        plain = re.sub(r"\\([${}%&#_])", lambda sign: f"&#{ord(sign[1])};", pieces[i])
        pieces[i] = f"{command}{{{re.sub('[{}]', '', plain)}}}" if plain else ""
    return "{" + "".join(pieces) + "}"


def _columns(found: re.Match[str]) -> str:
    """An array's columns without their rules, and then a marker that has them."""
    return rf"\begin{{array}}{{{re.sub('[^lcr]', '', found[1])}}}\text{{{MARKER}{found[1].replace(' ', '')}}}"


def _respelt(tex: str) -> str:
    for pattern, replacement in RESPELLINGS.items():
        tex = re.sub(pattern, replacement, tex)
    tex = re.sub(r"\\begin\{array\}\s*\{([lcr|: ]*)\}", _columns, tex)
    # Browsers break rows only in a table.
    if "\\\\" in re.sub(rf"{ENVIRONMENT}|\\substack{GROUP}", "", tex):
        tex = rf"\begin{{matrix}}{tex}\end{{matrix}}"
    return re.sub(rf"(\\text(?:bf|it|rm|sf|tt)?)\s*({GROUP})", _words, tex)


def _gather_base(element: Element) -> None:
    """The converter leaves a base in brackets, such as a binomial coefficient, as several children."""
    size = len(element) - SCRIPTS[element.tag] + 1
    if size > 1 and element[size - 1].tag == "mo" and element[-1].tag != "mo":
        base = Element("mrow")
        base.extend(element[:size])
        element[:size] = [base]


def _draw_rules(table: Element) -> None:
    """Chromium ignores MathML's rowlines and columnlines, so give the cells attributes for page.css."""
    gaps, rows = [""], list(table)
    for i, row in enumerate(rows):
        for marker in [each for each in row.findall("mtd[1]/mrow") if each.findtext("mtext", "")[:1] == MARKER]:
            row[0].remove(marker)
            if (rules := marker.findtext("mtext", "")[1:]) != "hline":
                gaps = re.split("[lcr]", rules)  # before each column, and after the last
            elif i > 0 and len(row) == 1 and not len(row[0]):  # The rule is below the last real row.
                rows[i - 1].set("data-below", "")
                table[i:] = []
            else:
                row.set("data-above", "")
        for cell, left, right in zip(row, gaps, gaps[1:]):
            cell.attrib |= {side: "" for side, rule in (("data-left", left), ("data-right", right)) if rule}


def _converted(tex: str, display: str) -> Element | None:
    try:
        formula = convert_to_element(_respelt(tex), display=display)
    except Exception:  # Its errors for bad TeX have no common class.
        return None
    for element in formula.iter():
        if element.tag in SCRIPTS:
            _gather_base(element)
        if len(element) != CHILDREN.get(element.tag, len(element)):
            return None
        if element.tag == "mi" and re.fullmatch(r"&|\\[a-zA-Z]+", element.text or ""):
            return None  # It has passed on a command or an & that it does not know.
        if element.text:  # It mixes entities with raw text.
            element.text = html.unescape(element.text)
        if (element.tag, element.text) == ("mi", "~"):  # \sim, which would look like a cramped minus sign
            element.tag, element.text = "mo", "∼"
    for table in formula.iter("mtable"):
        _draw_rules(table)
    for group in formula.iter("mrow"):
        if [(child.tag, child.text) for child in group] == [("mo", ",")]:  # as in 106{,}875
            group[0].attrib |= {"lspace": "0", "rspace": "0"}
    return formula


def mathml(tex: str, display: str = "inline") -> str:
    """The formula; or, if it cannot be typeset, its TeX as text of the class bad-tex."""
    formula = _converted(tex, display)
    if formula is None:
        return f'<code class="bad-tex">{html.escape(tex)}</code>'
    return tostring(formula, "unicode", method="html")
