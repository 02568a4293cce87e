"""SymPy expressions as formulas that wrap, and that survive numbers of any size."""

import re
from contextlib import suppress
from typing import Any

from ..inputs import shown
from .numbers import counted, digits, number
from .text import Display, ends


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
    if tex:
        return str(sympy.latex(expression))
    return f"{expression.lhs} = {expression.rhs}" if expression.is_Equality else str(sympy.sstr(expression))


def _sum(left: str, sign: str, terms: list[Any], most_terms: int) -> Display:
    """Each term is a formula of its own, so that a long sum breaks into lines."""
    label = f"{left}{sign}" if left != "" else ""
    first, last = ends(terms, "most_terms", most_terms, tail=2)
    left_out = len(terms) - len(first) - len(last)

    def parts(tex: bool) -> list[str]:
        dots = [r"\cdots" if tex else "..."] if left_out else []
        head, *rest = [_printed(term, tex) for term in first] + dots + [_printed(term, tex) for term in last]
        return [label + head, *(part if part.startswith("-") else f"+ {part}" for part in rest)]

    head, *rest = parts(tex=True)
    pieces = [head, *("{}" + part for part in rest)]  # After {}, a sign is spaced as an operation.
    rich = " ".join(rf"$\displaystyle {piece}$" for piece in pieces)
    note = f" ({counted(left_out, 'more term')})" if left_out else ""
    return Display({"text/plain": " ".join(parts(tex=False)) + note, "text/markdown": rich + note})


def _symbolic(name: str, value: Any) -> Any:
    import sympy

    with suppress(sympy.SympifyError):
        return sympy.sympify(value, strict=True)
    raise TypeError(f"{name} must be a number or come from SymPy, such as x + 1, not {shown(value)}.")


def formula(left: str, expression: Any, most_terms: int = 200) -> Display:
    """The equation `left` = `expression`. `left` is TeX, and may be empty. It labels a whole equation.

    >>> from sympy import Eq, Symbol
    >>> formula("a", 1 + Symbol("x")), formula("a", Eq(Symbol("x"), 1))
    (a = x + 1, a: x = 1)
    """
    import sympy

    expression = _symbolic("expression", expression)
    if isinstance(expression, sympy.Poly):
        expression = expression.as_expr()
    sign = ": " if isinstance(expression, sympy.logic.boolalg.Boolean) and not expression.is_Symbol else " = "
    terms = expression.as_ordered_terms() if expression.is_Add else [expression]
    return _sum(left, sign, terms, most_terms)


def _named(name: str, equation: Display) -> Display:
    """The name stays outside the formula, and each sign in it is written so that Markdown leaves it alone."""
    as_text = re.sub(r"[\W_](?<! )", lambda sign: f"<span>&#{ord(sign[0])};</span>", name)
    starts = {"text/plain": name, "text/markdown": as_text}
    return Display({kind: f"{starts[kind]}: {text}" for kind, text in equation.formats.items()})


def polynomial(left: str, poly: Any, most_terms: int = 14, *, name: str = "") -> Display:
    """The equation for a SymPy polynomial, lowest powers first, without its middle if it is long.

    `left` is TeX. A `name` is plain text, and goes in front.

    >>> from sympy import Poly, Symbol
    >>> polynomial("P", Poly((1 + Symbol("x")) ** 9), most_terms=4)
    P = 1 + 9*x + ... + 9*x**8 + x**9 (6 more terms)
    """
    import sympy

    if name:
        return _named(name, polynomial(left, poly, most_terms))
    poly = _symbolic("poly", poly)
    if not isinstance(poly, sympy.Poly):
        if not isinstance(poly, sympy.Expr) or poly.is_Matrix or poly.expand().is_number:
            return formula(left, poly, most_terms)
        poly = sympy.Poly(poly)
    terms = sorted(poly.terms(), key=lambda term: (sum(term[0]), term[0][::-1]))
    return _sum(left, " = ", [c * sympy.Mul(*map(pow, poly.gens, powers)) for powers, c in terms], most_terms)
