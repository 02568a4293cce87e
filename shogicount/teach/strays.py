"""Finding the part of an exercise's answer that was written in another cell, where a reset would leave it."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@cache
def _parsed(source: str) -> ast.Module:
    """The cell as Python sees it. One that is not Python can have defined and checked nothing."""
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        return ast.parse(TransformerManager().transform_cell(source))
    return ast.parse("")


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """The global names that the code sets, each with its value or its definition."""
    match node:
        case ast.Assign(targets=[ast.Name(name)], value=value):
            yield name, value
        case ast.Name(name, ast.Store()):
            yield name, ast.Constant(None)
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0], node
        case _ if isinstance(node, DEFINITIONS):
            yield node.name, node
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bindings(child)


def _checked(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("check_answer"):
        return [*node.args[1:], *(keyword.value for keyword in node.keywords)]
    return []


def strays(cells: Sequence[Any], index: int, staying: Sequence[int]) -> Iterator[tuple[str, int]]:
    """Each name that is part of the answer in that cell, with the staying cell that defines it.

    That is what the exercise checks, under any name, and any function that nothing but the answer mentions.
    """
    defined: dict[str, tuple[int, ast.AST]] = {}
    for i in [*range(len(cells) - 1, index, -1), *range(index + 1)]:  # The nearest above wins, or else below.
        if cells[i].cell_type == "code":
            defined |= {name: (i, value) for name, value in _bindings(_parsed(cells[i].source))}
    nodes = list(ast.walk(_parsed(cells[index].source)))

    waiting: list[ast.AST] = [answer for node in nodes for answer in _checked(node)]
    while waiting:
        match waiting.pop():
            case ast.Attribute(value=owner):
                waiting.append(owner)
            case ast.Name(name) if name in defined:
                i, value = defined.pop(name)
                if i in staying:
                    yield name, i
                waiting.append(value)

    rest = "\n".join(cells[i].source for i in staying)
    for name in sorted(defined.keys() & {node.id for node in nodes if isinstance(node, ast.Name)}):
        i, value = defined[name]
        if i in staying and isinstance(value, DEFINITIONS | ast.Lambda):
            mentions = re.compile(rf"\b{name}\b").findall
            if len(mentions(rest)) <= max(1, len(mentions(ast.unparse(value)))):
                yield name, i
