"""The hidden tests, and the marking of a sheet. docs/homework.md has the teacher's commands.

nbgrader keeps the gradebook, but it runs none of the students' code. `sheet.py` runs that in a process of our
own, compares what the answers return with the values in `set1.py` to `set4.py`, and works out the marks.
"""

from . import set1, set2, set3, set4

PROBLEMS = set1.PROBLEMS | set2.PROBLEMS | set3.PROBLEMS | set4.PROBLEMS
