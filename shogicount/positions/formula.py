"""The position formula of lesson 05, for pieces that may stand anywhere.

On a board of N squares with k kings,

    positions = the sum over r of  P(N, k + r) * (the coefficient of x**r in the product of every kind's E).

A kind with m pieces and w looks fills i given squares in w**i ways, and shares the rest between the hands in
m - i + 1 ways. Its E is the exponential generating function of those counts:

    E(x) = the sum over i of  (m - i + 1) * (w * x)**i / i!

The lesson multiplies these polynomials with SymPy. Here we keep the counts themselves, without dividing by
i!, so that we need no fractions. The product is then the lesson's binomial convolution, and it remains to
choose the squares. We also treat each king as one more kind, which saves a separate step for P(N, k).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import perm

from gmpy2 import comb  # binomial coefficients, faster than those of math

from ..inputs import shown
from ..progress import progress
from .variant import Variant, as_variant

Counts = Sequence[int]  # Entry i is the number of ways to fill i given squares.

KING: Counts = (0, 1)  # A king is never in hand, and never changes owner, so it fills one square in one way.
MOST_ON_BOARD = 4000  # `count_positions` checks this limit before it calls the formula.


def position_formula(variant: Variant) -> int:
    """The number of positions, with no rule on where a piece may stand. The examples below work out this one:

    >>> position_formula(Variant(files=3, ranks=1, pieces={"G": 1, "S": 1}))
    88
    """
    squares = variant.squares
    kinds = [kind_counts(pieces, variant.looks(kind), squares) for kind, pieces in variant.capturable.items()]
    return place(share([KING] * variant.kings + kinds, squares), squares)


def kind_counts(pieces: int, looks: int, squares: int) -> Counts:
    """The ways for one kind to fill 0, 1, 2, ... given squares, with the rest of its pieces in the hands.

    >>> kind_counts(pieces=2, looks=4, squares=81)  # shogi's rooks, whose E(x) is 3 + 8x + 16x²/2!
    [3, 8, 16]
    """
    return [(pieces - i + 1) * looks**i for i in range(min(pieces, squares) + 1)]


def share(kinds: Iterable[Counts], squares: int) -> Counts:
    """The counts for several kinds together, up to the given number of squares: their binomial convolution.

    >>> gold, silver = [2, 2], [2, 4]
    >>> [int(ways) for ways in share([gold, silver], squares=3)]  # The product of their E is 4 + 12x + 16x²/2!.
    [4, 12, 16]
    """
    so_far = [1]
    for kind in kinds:
        most = min(len(so_far) + len(kind) - 2, squares)  # the most squares that they can fill together
        together = [0] * (most + 1)
        for i, ways in progress(enumerate(kind), len(kind), "Sharing the squares"):
            for j, others in enumerate(so_far):
                if i + j <= most:
                    together[i + j] += comb(i + j, i) * ways * others  # Choose which i squares go to this kind.
        so_far = together
    return so_far


def place(counts: Counts, squares: int) -> int:
    """The positions in all: for each r, choose r of the squares, and then fill them.

    This is the formula's sum, because comb(N, r) times a count is P(N, r) times that count divided by r!. Here
    r includes the kings, so it stands for the formula's k + r.

    >>> place([4, 12, 16], squares=3)  # 1 * 4 + 3 * 12 + 3 * 16
    88
    >>> place(share([KING, [2, 2]], squares=2), squares=2)  # 2 king squares, times (2 looks + 2 hands)
    8
    """
    return int(sum(comb(squares, r) * ways for r, ways in enumerate(counts)))


def count_labelled(variant: Variant | str) -> int:
    """The 2010 post's formula (lesson 04), which is the position formula with two mistakes.

    On the board it gives the pieces no owner, which halves their looks. It also tells identical pieces apart,
    so it never divides by i!, and its product is an ordinary convolution.

    >>> count_labelled(Variant(pieces={"G": 2})), position_formula(Variant(pieces={"G": 2}))
    (6645, 13287)
    """
    variant = as_variant(variant)
    check_pieces_on_board(variant)
    squares = variant.squares
    so_far = Counter({variant.kings: 1})  # by the number of pieces on the board
    for kind, pieces in variant.capturable.items():
        without_owners = kind_counts(pieces, variant.looks(kind) // 2, squares)
        before, so_far = so_far, Counter()
        for i, ways in progress(enumerate(without_owners), len(without_owners), "Adding pieces"):
            for j, others in before.items():
                if i + j <= squares:
                    so_far[i + j] += ways * others
    return sum(perm(squares, r) * ways for r, ways in so_far.items())


def check_pieces_on_board(variant: Variant) -> None:
    """Refuse a game whose lists of counts would be too long to multiply."""
    if (most := min(sum(variant.pieces.values()), variant.squares)) > MOST_ON_BOARD:
        raise ValueError(
            f"variant must put at most {MOST_ON_BOARD:,} pieces on the board, not {shown(most)}; "
            "use fewer pieces or a smaller board."
        )
