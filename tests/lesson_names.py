"""Which of a lesson's global names a cell reads and sets, and so which cells follow which parameters."""

import ast
import dis
from collections import defaultdict
from inspect import iscode

from lesson_tools import from_imports


def _names(code, operation):
    found = {step.argval for step in dis.get_instructions(code) if step.opname in operation}
    return found.union(*(_names(inner, operation) for inner in code.co_consts if iscode(inner)))


def reads(source):
    return _names(compile(source, "cell", "exec"), ("LOAD_NAME", "LOAD_GLOBAL"))


def sets(source):
    return _names(compile(source, "cell", "exec"), ("STORE_NAME", "STORE_GLOBAL"))


class Names:
    """What the functions of a lesson read when they are called, and what its values were computed from."""

    def __init__(self, notebook):
        self.parameters = sets(from_imports(notebook)[1].source)
        self.functions, self.values, self.cached = {}, defaultdict(set), set()
        for cell in from_imports(notebook)[2:]:
            for node in ast.parse(cell.source).body:
                source = ast.unparse(node)
                if isinstance(node, ast.FunctionDef):
                    self.functions[node.name] = reads(source)
                    self.values[node.name] |= reads(ast.unparse(ast.Tuple(node.args.defaults)))
                    if any("cache" in ast.unparse(decorator) for decorator in node.decorator_list):
                        self.cached.add(node.name)
                else:
                    for name in sets(source):
                        self.values[name] |= reads(source)

    @staticmethod
    def _follow(names, *tables):
        found, waiting = set(), set(names)
        while waiting:
            found.add(name := waiting.pop())
            waiting |= set().union(*(table.get(name, ()) for table in tables)) - found
        return found

    def used_by(self, source):
        """The names that this code reads, itself or through the functions that it calls."""
        return self._follow(reads(source), self.functions)

    def parameters_of(self, source):
        return self.used_by(source) & self.parameters

    def from_the_parameters(self):
        """The names of values that were computed from a parameter, and so go stale when it changes."""
        return {
            name
            for name, inputs in self.values.items()
            if self._follow(inputs, self.functions, self.values) & self.parameters
        }
