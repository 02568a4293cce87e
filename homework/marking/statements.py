"""A sheet's code as top-level statements, and the moments between them at which to try each answer."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from IPython.core.displayhook import DisplayHook
from IPython.core.inputtransformer2 import TransformerManager

# These magics only watch a cell as it runs, but they would turn all of it into one statement.
WATCHING = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
BINDS_ANY_NAME = re.compile(r"import \*|run_line_magic\('(reset|run)\b")
SHOW_FIGURES = 'get_ipython().events.trigger("post_execute")'  # as a notebook does at the end of each cell


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int
    source: str
    binds: frozenset[str] = frozenset()  # global names
    reads: frozenset[str] = frozenset()  # likewise, also from inside its functions
    displayed: bool = False  # whether it is an expression at the end of its cell
    blank: bool = False  # whether it is a function as the sheet hands it out

    def may_bind(self, names: set[str]) -> bool:
        return bool(self.binds & names or BINDS_ANY_NAME.search(self.source))


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    names = {
        symbol.get_name() for symbol in table.get_symbols() if symbol.is_global() and symbol.is_referenced()
    }
    return names.union(*map(_globals_read, table.get_children()))


def _is_blank(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return list(map(ast.unparse, body)) == ["raise NotImplementedError()"]


def _parse(cell: int, text: str) -> list[Statement] | None:
    """The statements in this text, which may use IPython's magics; or None if it has a syntax error."""
    try:
        python = TransformerManager().transform_cell(text)
        nodes, statements = ast.parse(python).body, []
        for node in nodes:
            decorators = getattr(node, "decorator_list", ())
            source = "".join(f"@{ast.unparse(decorator)}\n" for decorator in decorators)
            source += ast.get_source_segment(python, node) or ""
            table = symtable.symtable(source, "cell", "exec")
            binds = frozenset(s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported())
            is_result = node is nodes[-1] and isinstance(node, ast.Expr)
            displayed = is_result and not DisplayHook.semicolon_at_end_of_expression(python)
            reads = frozenset(_globals_read(table))
            statements.append(Statement(cell, source, binds, reads, displayed, _is_blank(node)))
    except (SyntaxError, ValueError, RuntimeError, MemoryError):  # The last three come from extreme input.
        return None
    return statements


def _split(cell: int, text: str) -> Iterator[Statement]:
    """Cut the text before each line that is not indented, and take the longest runs of pieces that parse.

    A piece with a syntax error becomes a statement of its own, which will fail alone.
    """
    pieces = re.split(r"(?m)^(?=[^\s#])", WATCHING.sub("", text))
    while pieces:
        for length in range(len(pieces), 0, -1):
            if (statements := _parse(cell, "".join(pieces[:length]))) is not None:
                break
        yield from [Statement(cell, pieces[0])] if statements is None else statements
        del pieces[:length]
    yield Statement(cell, SHOW_FIGURES)


def statements_of(cells: Mapping[int, str]) -> list[Statement]:
    """The statements of these cells, in order. A function left blank never replaces one that was written."""
    with warnings.catch_warnings(action="ignore"):  # of a student's odd escapes in strings, for instance
        found = [statement for cell, text in cells.items() for statement in _split(cell, text)]
    answered = {name for statement in found if not statement.blank for name in statement.binds}
    return [statement for statement in found if not (statement.blank and statement.binds <= answered)]


def needed_by(function: str, statements: list[Statement]) -> set[str]:
    """The function's name, the names that it reads, those that they read in turn, and so on."""
    needed = {function}
    while more := {name for each in statements if each.binds & needed for name in each.reads} - needed:
        needed |= more
    return needed


def moments_for(function: str, test_cell: int | None, statements: list[Statement]) -> list[int]:
    """When to try the function. Moment i is just before statement i.

    The first choice is its test cell, where the student saw it run. But the sheet may have lost that cell, and
    a helper may be written below the function, or be replaced by another problem's helper of the same name. So
    each later state of the function and its helpers is tried as well, at the last moment before it changes.
    """
    end, needed = len(statements), needed_by(function, statements)
    definitions = [i for i, statement in enumerate(statements) if function in statement.binds]
    if not definitions:
        return [end]
    at_test = 0 if test_cell is None else sum(statement.cell < test_cell for statement in statements)
    tested = definitions[0] < at_test
    # A later `def` replaces a draft, but a later assignment may only reuse the name for something else.
    last_def = max(
        (i for i in definitions if re.search(r"^def\b", statements[i].source, re.M)), default=definitions[0]
    )
    later = range(at_test if tested else last_def + 1, end)
    moments = [*(i for i in later if statements[i].may_bind(needed)), end]
    if tested:
        moments[0] = at_test
    return moments
