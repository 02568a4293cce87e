"""The exercises' checkers. Each answer is computed, by another route than the lesson's worked solution."""

import math
import numbers
from collections.abc import Callable
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from ..board.position import Position
from ..board.variant import MINISHOGI, SHOGI, Variant
from ..counting.check_free import count_check_free
from ..counting.files import FileRules
from ..counting.formula import KING, count_labelled, place, share
from ..counting.positions import count_positions
from ..inputs import shown
from ..mawari.game import Mawari
from ..mawari.odds import Odds
from ..reachable.history import find_history, take_back
from ..reachable.sampling import Numbering


class Exercise(NamedTuple):
    answer: Callable[[], Any]  # a number; or, if the reader gives a function, its values by argument
    hint: str


def _first(holds: Callable[[int], bool]) -> int:
    return next(filter(holds, count(1)))


def _first_arrivals(n: int) -> int:
    """Every walk to a corner is a first arrival, followed by any walk from corner to corner."""
    first, corners = [0], [Mawari().corner_count(k) for k in range(n + 1)]
    for k in range(1, n + 1):
        first.append(corners[k] - sum(first[i] * corners[k - i] for i in range(1, k)))
    return first[n]


def _without_hands(variant: Variant) -> int:
    looks = math.prod(variant.looks(kind) ** m for kind, m in variant.capturable.items())
    orders = math.prod(map(math.factorial, variant.capturable.values()))
    return math.perm(variant.squares, sum(variant.pieces.values())) * looks // orders


def _with_one_hand(variant: Variant) -> int:
    tables = [
        {(i, 0): variant.looks(kind) ** i for i in range(m + 1)} for kind, m in variant.capturable.items()
    ]
    return place(share([KING] * variant.kings + tables, variant.squares), variant.squares)


def _reachable(variant: Variant) -> int:
    numbering = Numbering(variant)
    return sum(
        bool(find_history(Position(variant, *numbering.state(i))).reachable) for i in range(numbering.total)
    )


EXERCISES = {
    "1.1": Exercise(
        lambda: len(Mawari(golds=2).distances()),
        "Some pairs have the same sum. Then ask whether each special rule adds a distance that is new.",
    ),
    "1.2": Exercise(
        lambda: _first(lambda golds: set(Mawari(golds).distances()) >= set(range(41))),
        "Think of paying with coins worth 1, 5, 10 and 20. Which amount up to 40 needs the most coins?",
    ),
    "1.3": Exercise(
        lambda: max(range(1, 42), key=lambda t: len(Mawari(4, (0, 1, 5, 10, t), None, False).distances())),
        "Past some value, sums with different numbers of tips cannot meet. Search the values below it too.",
    ),
    "2.1": Exercise(
        lambda: Mawari().residue_counts(2)[3],
        "For each residue of the first throw, exactly one residue of the second will do. Multiply, then add.",
    ),
    "2.2": Exercise(
        lambda: Mawari(board=33).corner_count(5),
        "The residue on division by 8 forgets which corner it is. What must the programme remember now?",
    ),
    "2.3": Exercise(
        lambda: _first_arrivals(10),
        "After each of the first nine throws, throw away the walks that stand on a corner.",
    ),
    "3.1": Exercise(
        lambda: Mawari(1, range(13), None, False, 5).corner_count(6),
        "Sort the distances by residue on division by 4. What is left once the complete sets have cancelled?",
    ),
    "3.2": Exercise(
        lambda: {k: Mawari().residue_counts(k)[1] for k in range(9)},
        "Filter P(x)**k / x in place of P(x)**k, and try your formula at k = 0 and k = 1.",
    ),
    "3.3": Exercise(
        lambda: 10 * sum(d * Mawari().residue_counts(9)[-d % 8] for d in Mawari().distances()),
        "x times the derivative turns each x**t into t * x**t. Do that first, and filter afterwards.",
    ),
    "4.1": Exercise(
        lambda: count_labelled(Variant(3, 3, pieces={"K": 2, "R": 1})),
        "There are two splits: the rook in a hand, or on the board. The kings take squares in both.",
    ),
    "4.2": Exercise(
        lambda: count_labelled(Variant(pieces={"G": 2, "S": 1})) + 3 * 2 * (math.perm(81, 2) - 81),
        "Follow the list through all six splits. Just one of them finds a piece left over.",
    ),
    "4.3": Exercise(
        lambda: _first(lambda m: count_labelled(v := Variant(pieces={"G": m})) > count_positions(v)),
        "With i golds on the board, one mistake multiplies by the orders of i pieces, the other loses 2**i.",
    ),
    "5.1": Exercise(
        lambda: count_positions(Variant(pieces={"S": 2})),
        "Take 0, 1 and 2 silvers on the board in turn. A silver has four looks, and silvers are all alike.",
    ),
    "5.2": Exercise(
        lambda: _without_hands(MINISHOGI),
        "Keep only the last term of each E(x). The two kings are not alike, and a gold has only two looks.",
    ),
    "5.3": Exercise(
        lambda: _with_one_hand(SHOGI),
        "Only the factor m - i + 1 in E(x) knows about hands. In how many ways can they be shared now?",
    ),
    "6.1": Exercise(
        lambda: _first(lambda n: Mawari().corner_count(n) > 10**100),
        "Take logarithms of the asymptote, and do not forget its division by 8.",
    ),
    "6.2": Exercise(
        lambda: 2 ** (2 * sum(MINISHOGI.pieces.values())),
        "How many pieces has minishogi? Doubling the side multiplies the squares by more than 2.",
    ),
    "6.3": Exercise(
        lambda: _first(lambda n: 100 * _without_hands(v := Variant(n, n)) > 99 * count_positions(v)),
        "The positions with empty hands are the last term of the sum. Compare it with the whole, side by side.",
    ),
    "7.1": Exercise(
        lambda: Odds(Mawari(1, all_face_down=None), [0.2] * 5).corner_chance(2),
        "There are 25 equally likely pairs of throws. Which of them add up to a multiple of 8?",
    ),
    "7.2": Exercise(
        lambda: Odds(Mawari(faces=(0, 2, 6, 10, 20)), [0.2] * 5, 0.2).expected_throws(),
        "How many residues can the piece ever stand on?",
    ),
    "7.3": Exercise(
        lambda: Odds(Mawari(all_face_down=None), [1 / 2] + [1 / 8] * 4, 0.1).expected_throws(),
        "There are now two ways for a throw to leave the piece where it is.",
    ),
    "8.1": Exercise(
        lambda: int(FileRules(MINISHOGI, dead=True, nifu=True).polynomial[2,]),
        "The two pawns belong to different sides, each is barred from one square, and they cannot share one.",
    ),
    "8.2": Exercise(
        lambda: int(FileRules(Variant(pieces={"P": 18}), dead=True, nifu=True).power(9, (18,))[18,]),
        "How many unpromoted pawns can one file hold? Then how many must each file hold?",
    ),
    "8.3": Exercise(
        lambda: count_positions(Variant(pieces={"K": 2, "G": 2}), up_to_mirror=True),
        "In a symmetric position the golds are in hand, on the middle file, or a mirror pair with one owner.",
    ),
    "9.1": Exercise(
        lambda: count_check_free(Variant(pieces={"K": 2})),
        "Take away the placings in which the kings touch. A corner square has fewer neighbours than others.",
    ),
    "9.2": Exercise(
        lambda: count_check_free(Variant(files=1, ranks=6, pieces={"K": 2, "R": 1})),
        "Black's rook attacks promoted or not, unless Black's king stands in between. White's never does.",
    ),
    "9.3": Exercise(
        lambda: count_check_free(Variant(pieces={"K": 2, "N": 1})),
        "Start from the kings that do not touch. Take away dead knights, jumps, and a promoted knight's steps.",
    ),
    "10.1": Exercise(
        lambda: math.ceil(Fraction(1, 5) * Fraction(4, 5) * (2 / (Fraction(1, 5) / 100)) ** 2),
        "The error is to be 1% of the share 0.2, not one percentage point. Square both sides.",
    ),
    "10.2": Exercise(
        lambda: len(take_back(Position.from_sfen("4k/5/5/5/K4 b 2R2BG2SPgp", MINISHOGI))),
        "The king may have captured a piece that White now holds. In which forms could it have stood there?",
    ),
    "10.3": Exercise(
        lambda: _reachable(Variant(files=3, ranks=3, promotion_ranks=1, pieces={"K": 2, "B": 1})),
        "Flood forward from the bare kings, and count only the positions that have Black to move.",
    ),
}


def _agrees(given: Any, wanted: Any) -> bool:
    """Whole numbers and fractions must be exact. A decimal for a fraction needs four correct figures."""
    if isinstance(wanted, dict):
        return all(_agrees(given(argument), value) for argument, value in wanted.items())
    if not isinstance(given, numbers.Real):
        return False
    if isinstance(given, numbers.Rational):
        return bool(Fraction(int(given.numerator), int(given.denominator)) == wanted)
    return bool(abs(given - wanted) <= 5e-4 * wanted if wanted.denominator > 1 else float(given) == wanted)


def check_answer(exercise: str, answer: Any = ...) -> None:
    """Say whether the answer is right, with a hint if it is not. `...` stands for no answer yet.

    >>> check_answer("7.2", 48)
    Exercise 7.2: not yet. Hint: How many residues can the piece ever stand on?
    """
    if not isinstance(exercise, str):
        raise TypeError(f'exercise must be a name in quotes such as "1.1", not {shown(exercise)}.')
    if exercise not in EXERCISES:
        raise ValueError(f"exercise must be one of {', '.join(EXERCISES)}, not {shown(exercise)}.")
    if answer is ... or answer is None:
        print(f"Exercise {exercise}: put your answer in place of the three dots.")
        return
    wanted = EXERCISES[exercise].answer()
    if isinstance(wanted, dict) and not callable(answer):
        verdict = f"the answer is a function, such as lambda k: 2 * k, not {shown(answer)}."
    elif not isinstance(wanted, dict) and not isinstance(answer, numbers.Real):
        verdict = f"the answer is a single number, without quotes or commas, not {shown(answer)}."
    else:
        verdict = "right." if _agrees(answer, wanted) else f"not yet. Hint: {EXERCISES[exercise].hint}"
    print(f"Exercise {exercise}: {verdict}")
