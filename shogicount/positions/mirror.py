"""The positions that are their own mirror images, which Burnside's lemma needs (lesson 08).

Such a position is determined by its middle file and its left half. A piece on the middle file stands alone, on
a *single* square. A piece in the left half has a twin on the right, so the two take a *pair* of squares. This
is formula.py again, but with both of those numbers in place of the one number of squares.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import le

from gmpy2 import comb

from ..progress import progress
from .files import FileRules, ways_in_hand
from .packed import most_terms

Table = Mapping[tuple[int, int], int]  # for (singles, pairs): the ways to fill that many given ones

KING: Table = {(1, 0): 1}  # The two kings differ, so a king has no twin.
MOST_MATCHES = 10**9  # of a term for the middle file with a term for the left half


def count_symmetric(rules: FileRules) -> int:
    """The positions that obey the rules, and that a reflection leaves unchanged.

    On a row of three squares, two golds are both in hand in 3 ways. One is on the middle square in 2 * 2 ways,
    for its owner and the other's, and they are twins in 2 ways.

    >>> from shogicount import Variant
    >>> count_symmetric(FileRules(Variant(files=3, ranks=1, pieces={"G": 2}), dead=False, nifu=False))
    9
    """
    variant = rules.variant
    singles, pairs = variant.files % 2 * variant.ranks, variant.files // 2 * variant.ranks
    if singles < variant.kings:
        return 0
    if pairs:
        _check_matches(rules, singles, pairs)
    kinds = [_kind_table(pieces, looks, singles, pairs) for pieces, looks in rules.other_kinds]
    rest = _share([KING] * variant.kings + kinds, singles, pairs)
    choosy = _choosy_layouts(rules, singles - variant.kings)
    terms = progress(choosy.items(), len(choosy), "Placing the rest")
    return int(sum(ways * _place(rest, singles - i, pairs - j) for (i, j), ways in terms))


def _choosy_layouts(rules: FileRules, room: int) -> Table:
    """The ways to place the choosy pieces or put them in hand, by the singles and the pairs that they take."""
    half_files, middle_files = divmod(rules.variant.files, 2)
    middle = rules.with_promoted(middle_files, rules.caps)
    fitting = [(alone, sum(alone), ways) for alone, ways in middle.items() if sum(alone) <= room]
    left_half = rules.with_promoted(half_files, tuple(cap // 2 for cap in rules.caps))
    layouts: Counter[tuple[int, int]] = Counter()
    for twins, left_ways in progress(left_half.items(), len(left_half), "Sharing the hands"):
        unused, pairs = [cap - 2 * j for cap, j in zip(rules.caps, twins)], sum(twins)
        for alone, singles, middle_ways in fitting:
            if all(map(le, alone, unused)):
                layouts[singles, pairs] += left_ways * middle_ways * ways_in_hand(unused, alone)
    return layouts


def _kind_table(pieces: int, looks: int, singles: int, pairs: int) -> Table:
    return {
        (i, j): (pieces - i - 2 * j + 1) * looks ** (i + j)
        for j in range(min(pieces // 2, pairs) + 1)
        for i in range(min(pieces - 2 * j, singles) + 1)
    }


def _share(kinds: Iterable[Table], singles: int, pairs: int) -> Table:
    so_far: Table = {(0, 0): 1}
    for kind in kinds:
        together: Counter[tuple[int, int]] = Counter()
        for (a, b), ways in progress(kind.items(), len(kind), "Sharing the squares"):
            for (i, j), others in so_far.items():
                if a + i <= singles and b + j <= pairs:
                    together[a + i, b + j] += comb(a + i, a) * comb(b + j, b) * ways * others
        so_far = together
    return so_far


def _place(table: Table, singles: int, pairs: int) -> int:
    return int(sum(comb(singles, i) * comb(pairs, j) * ways for (i, j), ways in table.items()))


def _check_matches(rules: FileRules, singles: int, pairs: int) -> None:
    """The choosy pieces' polynomials are matched term by term, and the other kinds' tables entry by entry."""
    terms = most_terms(rules.caps, singles) * most_terms([cap // 2 for cap in rules.caps], pairs)
    others = sum(pieces for pieces, _ in rules.other_kinds)
    entries = (min(others, singles) + 1) * (min(others // 2, pairs) + 1)
    if max(terms, entries**2) > MOST_MATCHES:
        raise ValueError(
            f"up_to_mirror is too much work for {rules.variant}; use fewer pieces, or leave it False."
        )
