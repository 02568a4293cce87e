"""Check that the model answers pass their examples and earn full marks: python -m marking set1 [set2 ...]"""

import argparse
import sys
from pathlib import Path

import nbformat

from . import PROBLEMS
from .cells import places_of_tests
from .sheet import POINTS, mark_sheet

SOURCE = Path(__file__).parents[1] / "source"


def faults(name: str) -> list[str]:
    notebook = nbformat.read(SOURCE / name / f"{name}.ipynb", as_version=4)
    tests = places_of_tests(notebook)
    if unknown := tests.keys() - PROBLEMS.keys():
        return [f"{function} has no hidden tests in marking/.\n" for function in sorted(unknown)]
    code = {i: cell.source for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"}
    marked = mark_sheet(code, tests, SOURCE / name)
    found = [
        f"{function}\n{mark.feedback}" for function, mark in marked.marks.items() if mark.points != 2 * POINTS
    ]
    for i, outputs in marked.outputs.items():
        found += [f"cell {i + 1}\n{output['text']}" for output in outputs if output.get("name") == "stderr"]
    return found


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m marking", description=__doc__)
    parser.add_argument(
        "sets", nargs="+", choices=sorted(path.parent.name for path in SOURCE.glob("*/*.ipynb"))
    )
    failed = False
    for name in parser.parse_args().sets:
        found = faults(name)
        print(*(f"{name}, {fault}" for fault in found), sep="", end="")
        print(f"{name}: the models and the tests {'DISAGREE' if found else 'agree'}.")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
