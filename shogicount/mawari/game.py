"""The rules of mawari shogi, and the walks that they allow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..inputs import flag, sequence, shown, whole
from ..progress import progress
from . import cyclic

if TYPE_CHECKING:
    from sympy import Expr

MOST_GOLDS = 1000
LARGEST_SIDE = 100_000
LARGEST_FORMULA_SIDE = 150
MOST_DISTANCES = 5 * 10**6
MOST_ADDITIONS = 2 * 10**8  # in listing the distances, where each gold adds each face to each total
MOST_BITS = 10**9  # in the counts of all residues together


@dataclass(frozen=True)
class Mawari:
    """A set of rules. `faces[0]` is face down, and `all_face_down=None` drops that special rule.

    >>> game = Mawari()
    >>> len(game.distances()), game.corner_count(2)
    (41, 211)
    >>> Mawari(golds=3).corner_count(3)
    2197
    """

    golds: int = 4
    faces: Sequence[int] = (0, 1, 5, 10, 20)
    all_face_down: int | None = 8
    void_throw: bool = True
    board: int = 9

    def __post_init__(self) -> None:
        faces = sequence("faces", self.faces, "(0, 1, 5, 10, 20)")
        if not faces:
            raise ValueError("faces must hold at least one value, such as (0, 1, 5, 10, 20), but is empty.")
        # A frozen dataclass forbids `self.golds = ...`, so the checked values are stored in this way.
        vars(self).update(
            golds=whole("golds", self.golds, 1, MOST_GOLDS),
            faces=tuple(whole(f"faces[{i}]", face) for i, face in enumerate(faces)),
            all_face_down=None if self.all_face_down is None else whole("all_face_down", self.all_face_down),
            void_throw=flag("void_throw", self.void_throw),
            board=whole("board", self.board, 2, LARGEST_SIDE),
        )
        if self.most_sums > MOST_DISTANCES or self.golds * len(faces) * self.most_sums > MOST_ADDITIONS:
            raise ValueError(
                f"golds={self.golds} with faces={shown(self.faces)} gives too many distances to list; "
                "use fewer golds, or fewer or smaller faces."
            )

    def describe(self) -> str:
        """The rules in words, for a title.

        >>> Mawari().describe(), Mawari(1, (0, 3), None, False, 5).describe()
        ("the puzzle's rules", '1 gold with faces 0, 3; no rule for all face down; no void throw; side 5')
        """
        if self == Mawari():
            return "the puzzle's rules"
        golds = "1 gold" if self.golds == 1 else f"{self.golds} golds"
        value = self.all_face_down
        flat = "no rule for all face down" if value is None else f"all face down {value}"
        void = "a void throw" if self.void_throw else "no void throw"
        return f"{golds} with faces {', '.join(map(str, self.faces))}; {flat}; {void}; side {self.board}"

    @property
    def period(self) -> int:
        """The steps from one corner to the next."""
        return self.board - 1

    @property
    def most_sums(self) -> int:
        """An upper bound on the number of different totals of the golds, found without listing them."""
        gaps = {face - min(self.faces) for face in self.faces}
        multisets = math.comb(self.golds + len(gaps) - 1, self.golds)
        spacing = math.gcd(*gaps) or 1  # Totals differ by multiples of this. With equal faces, the gcd is 0.
        return min(multisets, self.golds * max(gaps) // spacing + 1)

    @cached_property
    def _distances(self) -> tuple[int, ...]:
        # Add one gold at a time to the set of sums. "All face down" is added by itself at the end. Every other
        # outcome has a gold that is not face down, and we start with that gold.
        sums, faces = set(self.faces[1:]), set(self.faces)
        for _ in progress(range(self.golds - 1), self.golds - 1, "Adding golds"):
            sums = {total + face for total in sums for face in faces}
        sums.add(self.golds * self.faces[0] if self.all_face_down is None else self.all_face_down)
        if self.void_throw:
            sums.add(0)
        return tuple(sorted(sums))

    def distances(self) -> tuple[int, ...]:
        """Every distance that one throw can give, ascending: lesson 01's pattern set.

        >>> Mawari(golds=2, faces=(0, 1, 5)).distances()  # All face down is worth 8, and the void throw 0.
        (0, 1, 2, 5, 6, 8, 10)
        """
        return self._distances

    def _one_throw(self, n: int, mod: int | None) -> list[int]:
        """The number of distances with each residue. It refuses an n whose counts would not fit in memory.

        With D distances there are D**n walks, so a count needs up to n * log2(D) bits.
        """
        room, distances = MOST_BITS // self.period, len(self._distances)
        if mod is not None:
            most_bits = room // 4  # A product has twice as many numbers, each twice as long.
            if mod.bit_length() > most_bits:
                raise ValueError(f"mod must have at most {most_bits:,} bits on this board, not {shown(mod)}.")
        elif distances > 1 and n > (most := int(room / math.log2(distances))):
            raise ValueError(
                f"n must be at most {most:,} for an exact count under these rules, not {shown(n)}; "
                "use fewer throws, or get only a remainder from corner_count(n, mod=1000000007)."
            )
        return cyclic.fold(((distance, 1) for distance in self._distances), self.period)

    def residue_counts(self, n: int = 1) -> tuple[int, ...]:
        """How many n-throw walks end 0, 1, 2, … steps past a corner.

        >>> Mawari().residue_counts()
        (6, 5, 5, 5, 5, 5, 5, 5)
        """
        n = whole("n", n)
        return tuple(map(int, cyclic.power(self._one_throw(n, None), n)))

    def corner_count(self, n: int, mod: int | None = None) -> int:
        """How many n-throw walks end on a corner, or the remainder of that count on division by `mod`.

        >>> Mawari().corner_count(3), Mawari().corner_count(3, mod=1000)  # Lesson 03 derives (41**n + 7) / 8.
        (8616, 616)
        """
        n = whole("n", n)
        mod = None if mod is None else whole("mod", mod, 1)
        return cyclic.corner_count(self._one_throw(n, mod), n, mod)

    def generating_function(self, z: "Expr") -> "Expr":
        """The sum of corner_count(n) * z**n, as a fraction in lowest terms.

        >>> from sympy import Symbol
        >>> Mawari().generating_function(Symbol("z"))
        (1 - 36*z)/((1 - 41*z)*(1 - z))
        """
        from . import series  # It needs SymPy, which is slow to load.

        self._check_formula("z", z)
        return series.generating_function(self.residue_counts(), z)

    def closed_form(self, n: "Expr") -> "Expr":
        """A sum of n-th powers that equals corner_count(n) for every n >= 0. A term 0**n counts only at n = 0.

        >>> from sympy import Symbol
        >>> Mawari().closed_form(Symbol("n"))
        41**n/8 + 7/8
        """
        from . import series

        self._check_formula("n", n)
        return series.closed_form(self.residue_counts(), n)

    def _check_formula(self, name: str, symbol: object) -> None:
        from sympy import Expr

        if not isinstance(symbol, Expr):
            raise TypeError(f'{name} must be a SymPy symbol such as Symbol("{name}"), not {shown(symbol)}.')
        if self.board > LARGEST_FORMULA_SIDE:
            raise ValueError(
                f"board must be at most {LARGEST_FORMULA_SIDE} for a formula, not {self.board}; "
                "use corner_count."
            )
