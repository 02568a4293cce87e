"""The number of positions, with or without the rules on dead pieces and nifu, and up to mirror images."""

from collections import Counter

from ..inputs import flag
from ..progress import progress
from .files import FileRules, ways_in_hand
from .formula import KING, check_pieces_on_board, kind_counts, place, position_formula, share
from .mirror import count_symmetric
from .variant import Variant, as_variant, own_faces


def count_positions(
    variant: Variant | str, *, forbid_dead: bool = False, forbid_nifu: bool = False, up_to_mirror: bool = False
) -> int:
    """The ways to put every piece on the board or in a hand, with Black to move.

    `forbid_dead` leaves out positions with a piece that could never move, and `forbid_nifu` those with two
    unpromoted pawns of one side on a file. `up_to_mirror` counts a position and its left-right image as one.
    That is only right if every piece moves alike to the left and the right, so it too needs to know the moves.

    >>> count_positions("dobutsu")
    1567925964
    >>> tiny = Variant(files=3, ranks=3, pieces={"K": 2, "P": 2})
    >>> count_positions(tiny), count_positions(tiny, forbid_dead=True, forbid_nifu=True, up_to_mirror=True)
    (28440, 10100)
    """
    variant = as_variant(variant)
    dead, nifu = flag("forbid_dead", forbid_dead), flag("forbid_nifu", forbid_nifu)
    mirror = flag("up_to_mirror", up_to_mirror)
    if dead and not variant.dead_rule:
        raise ValueError(f"forbid_dead must be False, not True: {variant} has no rule on dead pieces.")
    if nifu and not variant.nifu_rule:
        raise ValueError(f"forbid_nifu must be False, not True: {variant} has no rule on nifu.")
    if (dead or mirror) and (unknown := own_faces(variant)):
        name = "forbid_dead" if dead else "up_to_mirror"
        raise ValueError(f"{name} must be False, not True: we do not know the moves of {', '.join(unknown)}.")
    check_pieces_on_board(variant)
    rules = FileRules(variant, dead, nifu)
    if not mirror:
        return _count(rules)
    symmetric = count_symmetric(rules)  # It comes first, since it may refuse the work.
    return (_count(rules) + symmetric) // 2  # Burnside's lemma


def _count(rules: FileRules) -> int:
    """Lesson 08's method: place the choosy pieces first, and use the position formula for all the others."""
    if not rules.choosy:
        return position_formula(rules.variant)
    squares, kings = rules.variant.squares, rules.variant.kings
    layouts: Counter[int] = Counter()  # by the number of squares that they take
    for on_board, ways in rules.with_promoted(rules.variant.files, rules.caps).items():
        layouts[sum(on_board)] += ways * ways_in_hand(rules.caps, on_board)
    kinds = [kind_counts(pieces, looks, squares) for pieces, looks in rules.other_kinds]
    rest = share([KING] * kings + kinds, squares)
    terms = progress(layouts.items(), len(layouts), "Placing the rest")
    return int(sum(ways * place(rest, squares - taken) for taken, ways in terms))
