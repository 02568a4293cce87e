"""Mawari shogi with chances: how likely a corner is, rather than how many walks reach one."""

import math
import numbers
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..inputs import sequence, shown, whole
from ..mawari import cyclic
from ..mawari.game import Mawari
from ..progress import progress

MOST_ADDITIONS = 2 * 10**7  # for one throw; fewer than for the distances, since these add long integers
MOST_BITS = 5 * 10**5  # in one exact chance; reducing a longer fraction takes Python seconds
MOST_BITS_TOGETHER = 10**7  # in the chances of all residues


def _chance(name: str, value: Any) -> Fraction:
    """`value` as an exact fraction. The float 0.1 is read as 1/10, and 1/3 as a third."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number from 0 to 1 such as 0.25, not {shown(value)}.")
    if value < 0 or not value <= 1:  # The second test also catches NaN.
        raise ValueError(f"{name} must be from 0 to 1, not {shown(value)}.")
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    simple = Fraction(float(value)).limit_denominator(10**6)
    return simple if math.isclose(simple, value, rel_tol=1e-12) else Fraction(str(float(value)))


@dataclass(frozen=True)
class Odds:
    """A game with a chance for each face of a gold, and one for a void throw. Results are exact fractions.

    >>> odds = Odds(Mawari(), face_chances=[0.2] * 5, void_chance=0)
    >>> odds.corner_chance(1), odds.expected_throws()
    (Fraction(77, 625), Fraction(48, 1))
    """

    game: Mawari
    face_chances: Sequence[Fraction | float]
    void_chance: Fraction | float = 0

    def __post_init__(self) -> None:
        game = self.game
        if not isinstance(game, Mawari):
            raise TypeError(f"game must be a set of rules such as Mawari(), not {shown(game)}.")
        given = sequence("face_chances", self.face_chances, "(0.5, 0.5)")
        if len(given) != len(game.faces):
            raise ValueError(f"face_chances must hold {len(game.faces)} chances, one a face, not {len(given)}.")
        chances = [_chance(f"face_chances[{i}]", chance) for i, chance in enumerate(given)]
        total, void = sum(chances, Fraction(0)), _chance("void_chance", self.void_chance)
        if abs(total - 1) > 1e-12:  # Floats may miss by their rounding.
            raise ValueError(f"face_chances must add up to 1, not to {float(total):.13g}.")
        if void and not game.void_throw:
            raise ValueError(f"void_chance must be 0 in a game with no void throw, not {float(void):g}.")
        if game.golds * len(game.faces) * game.most_sums > MOST_ADDITIONS:
            raise ValueError(f"game has too many totals for exact chances with {game.golds} golds; use fewer.")
        vars(self).update(face_chances=tuple(chance / total for chance in chances), void_chance=void)

    @cached_property
    def _weights(self) -> dict[int, int]:
        """Whole numbers in proportion to the chances of the distances."""
        game, chances, void = self.game, [Fraction(c) for c in self.face_chances], Fraction(self.void_chance)
        scale = math.lcm(*(chance.denominator for chance in chances))
        weights = [int(chance * scale) for chance in chances]
        sums = Counter({0: void.denominator - void.numerator})
        for _ in progress(range(game.golds), game.golds, "Adding golds"):
            before, sums = sums, Counter()
            for face, weight in zip(game.faces, weights):
                sums.update({total + face: ways * weight for total, ways in before.items()})
        if game.all_face_down is not None:
            moved = (void.denominator - void.numerator) * weights[0] ** game.golds
            sums[game.golds * game.faces[0]] -= moved
            sums[game.all_face_down] += moved
        sums[0] += void.numerator * scale**game.golds
        common = math.gcd(*sums.values())
        return {distance: weight // common for distance, weight in sorted(sums.items()) if weight}

    def distance_chances(self) -> dict[int, Fraction]:
        """The chance of each distance that can occur in one throw.

        >>> Odds(Mawari(1, (0, 1), void_throw=False), [0.75, 0.25]).distance_chances()  # Face down is worth 8.
        {1: Fraction(1, 4), 8: Fraction(3, 4)}
        """
        total = sum(self._weights.values())
        return {distance: Fraction(weight, total) for distance, weight in self._weights.items()}

    def _walks(self, n: int) -> tuple[list[int], int]:
        """The weight of the n-throw walks for each residue, and of them all."""
        n, period, total = whole("n", n), self.game.period, sum(self._weights.values())
        room = min(MOST_BITS, MOST_BITS_TOGETHER // period)
        if total > 1 and n > (most := int(room / math.log2(total))):
            raise ValueError(
                f"n must be at most {most:,} for these exact chances, not {shown(n)}; "
                "use fewer throws, or chances with fewer decimal places."
            )
        return cyclic.power(cyclic.fold(self._weights.items(), period), n), total**n

    def residue_chances(self, n: int = 1) -> tuple[Fraction, ...]:
        """The chances of standing 0, 1, 2, … steps past a corner after n throws.

        >>> Odds(Mawari(1, (0, 1), board=3), [0.75, 0.25]).residue_chances(2)
        (Fraction(5, 8), Fraction(3, 8))
        """
        weights, total = self._walks(n)
        return tuple(Fraction(int(weight), total) for weight in progress(weights, len(weights), "Reducing"))

    def corner_chance(self, n: int) -> Fraction:
        """The chance of standing on a corner after n throws.

        >>> Odds(Mawari(1, (0, 1), board=3), [0.75, 0.25]).corner_chance(2)  # 3/4 * 3/4 + 1/4 * 1/4
        Fraction(5, 8)
        """
        weights, total = self._walks(n)
        return Fraction(int(weights[0]), total)

    def expected_throws(self, promotions: int = 6) -> Fraction:
        """The mean number of throws to land on a corner that often. Six landings turn a pawn into a king.

        A throw of distance 0 lands nowhere. Lesson 07 derives the formula.

        >>> Odds(Mawari(), [0.2] * 5, void_chance=0.1).expected_throws(promotions=1)  # 8 / 0.9
        Fraction(80, 9)
        """
        promotions = whole("promotions", promotions)
        moving = 1 - self.distance_chances().get(0, Fraction(0))
        if not moving:
            raise ValueError("face_chances and void_chance never let the piece move; give a distance a chance.")
        return promotions * (self.game.period // math.gcd(self.game.period, *self._weights)) / moving
