"""Other parameters for each lesson, and a check of its headline result that the lesson plays no part in.

Each group of lessons has a module with four tables. A parameter goes by its name in lower case.

- LESSONS: for each lesson, a function from its parameters to a claim, and its cases. A claim is Python code
  about the lesson's functions and constants, or about the text `said` that it shows.
- WORDING: for a lesson and a case, what the outputs must say, and what they must not.
- OWN_VALUES: for a lesson, a new value for each parameter that common.NEW_VALUES lacks or does not suit.
- BAD_VALUES: values that must be refused, for each parameter that common.BAD_VALUES lacks.
"""

from . import common, elsewhere, growth, positions, reachable, series, walks

GROUPS = (walks, series, positions, growth, reachable, elsewhere)


def _joined(tables):
    return {key: value for table in tables for key, value in table.items()}


LESSONS = _joined(group.LESSONS for group in GROUPS)
WORDING = _joined(group.WORDING for group in GROUPS)
OWN_VALUES = _joined(group.OWN_VALUES for group in GROUPS)
BAD_VALUES = _joined(group.BAD_VALUES for group in (common, *GROUPS))


def changes(lesson, parameters):
    """A new value for each of the lesson's parameters."""
    values = common.NEW_VALUES | OWN_VALUES.get(lesson, {})
    assert parameters.keys() <= values.keys()
    return {name: value for name, value in values.items() if name in parameters}


def other_game(parameters):
    """One edit for each puzzle that has a place among these parameters. It makes the long lessons short."""
    wanted = common.CASES["minishogi"] | common.CASES["3 golds, tip 100"] | {"samples": 300}
    return {name: value for name, value in wanted.items() if name in parameters}
