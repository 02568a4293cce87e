"""SymPy expressions as formulas that wrap, and that survive numbers of any size."""

from typing import Any

from .numbers import counted, digits, number
from .text import Display


def _printed(expression: Any, tex: bool) -> str:
    """SymPy's TeX or plain text, with each very long integer cut to its two ends."""
    import sympy

    def shortened(count: int) -> Any:
        if abs(count) < 10**90:
            return sympy.Integer(count)
        text = digits(abs(count))
        name = rf"{text[:8]}\ldots{{}}{text[-8:]}\,(\text{{{len(text)} digits}})" if tex else number(abs(count))
        return sympy.sign(count) * sympy.Symbol(name)

    long = [r for r in expression.atoms(sympy.Rational) if max(abs(r.p), r.q) >= 10**90]
    expression = expression.xreplace({r: shortened(r.p) / shortened(r.q) for r in long})
    return str((sympy.latex if tex else sympy.sstr)(expression))


def _sum(left: str, terms: list[Any], most_terms: int) -> Display:
    """Each term is a formula of its own, so that a long sum breaks into lines."""
    left_out = max(len(terms) - most_terms, 0)
    if left_out:
        terms[most_terms - 2 : -2] = [None]
    written = {}
    for tex in (True, False):
        parts = [(r"\cdots" if tex else "...") if term is None else _printed(term, tex) for term in terms]
        written[tex] = [f"{left} = {parts[0]}", *(p if p.startswith("-") else f"+ {p}" for p in parts[1:])]
    note = f" ({counted(left_out, 'more term')})" if left_out else ""
    rich = " ".join(rf"$\displaystyle {'{}' * (i > 0)}{part}$" for i, part in enumerate(written[True]))
    return Display({"text/plain": " ".join(written[False]) + note, "text/markdown": rich + note})


def formula(left: str, expression: Any, most_terms: int = 200) -> Display:
    """The equation `left` = `expression`. `left` is TeX."""
    import sympy

    return _sum(left, sympy.sympify(expression, strict=True).as_ordered_terms(), most_terms)


def polynomial(left: str, poly: Any, most_terms: int = 14) -> Display:
    """The equation for a SymPy `Poly`, lowest powers first, without its middle if it is long.

    >>> from sympy import Poly, Symbol
    >>> polynomial("P", Poly((1 + Symbol("x")) ** 9), most_terms=4)
    P = 1 + 9*x + ... + 9*x**8 + x**9 (6 more terms)
    """
    import sympy

    terms = sorted(poly.terms(), key=lambda term: (sum(term[0]), term[0][::-1]))
    return _sum(left, [c * sympy.Mul(*map(pow, poly.gens, powers)) for powers, c in terms], most_terms)
