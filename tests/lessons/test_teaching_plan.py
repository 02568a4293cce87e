"""The plans of docs/teaching.md can be followed, on that page's own figures."""

import re
from pathlib import Path

from lesson_tools import PATHS, read

PAGE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
ROWS = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in PAGE.splitlines() if line[:1] == "|"]
SITTINGS = {
    row[0]: [int(minutes) for minutes in row[1].partition(", and")[0].split(", ")]
    for row in ROWS
    if len(row) == 2 and row[0] in PATHS
}
NEEDS = {row[0]: row[1] for row in ROWS if len(row) == 3 and row[0].startswith("set")}
MEETINGS = [[*row[1:3], *row[-2:]] for row in ROWS if len(row) >= 5 and row[0].isdigit()]


def parts(cell):
    """Each (lesson, sitting) that a cell names. A bare lesson stands for all its sittings."""
    found = []
    for lesson, sitting in re.findall(r"(\d\d[ab]?)(?:/(\w))?", cell):
        found += [
            (lesson, str(each)) for each in ([sitting] if sitting else range(1, len(SITTINGS[lesson]) + 1))
        ]
    return found


def minutes(cell):
    return sum(45 if sitting == "x" else SITTINGS[lesson][int(sitting) - 1] for lesson, sitting in parts(cell))


def test_the_sittings_are_those_that_the_lessons_mark():
    marked = {name: 1 + sum(cell.source.count(" sitting.**") for cell in read(name).cells) for name in PATHS}
    assert {name: len(times) for name, times in SITTINGS.items()} == marked
    assert max(map(max, SITTINGS.values())) <= 90


def test_a_fifth_of_each_meeting_is_free():
    assert len(MEETINGS) == 14 and max(minutes(during) for _, during, _, _ in MEETINGS) <= 96


def test_everything_is_scheduled_once_and_in_order():
    order = [part for before, during, _, _ in MEETINGS for part in parts(before) + parts(during)]
    for lesson in PATHS:
        wanted = parts(lesson) + ([] if lesson in ("00", "00a") else [(lesson, "x")])
        assert [part for part in order if part[0] == lesson] == wanted
    for chain in ("00a 00 02 03 03a 04 05 06 13", "01 03", "03 03b 07 08 09 10 11"):
        firsts = [order.index((lesson, "1")) for lesson in chain.split()]
        assert firsts == sorted(firsts)


def test_the_first_three_weeks_bring_each_main_idea_into_a_meeting():
    in_class = [part for _, during, _, _ in MEETINGS[:6] for part in parts(during)]
    assert set(parts("02/1 03/1 03a/1 05/1 13/1 13/2")) <= set(in_class)
    assert minutes(MEETINGS[0][0]) <= 45


def test_each_homework_follows_what_it_needs_and_is_due_by_a_later_meeting():
    done, open_sets = [], []
    for before, during, handed_out, due in MEETINGS:
        done += parts(before) + parts(during)
        if due:
            open_sets.remove(due)
        if handed_out:
            assert set(parts(NEEDS[handed_out])) <= set(done)
            open_sets.append(handed_out)
    assert not open_sets and {row[2] for row in MEETINGS} - {""} == NEEDS.keys()
