"""The backward search: take moves back until only the kings are on the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import accumulate, count
from operator import itemgetter
from typing import NamedTuple

from ...inputs import plural, shown, whole
from ...positions.variant import Variant, playable
from ...progress import progress
from ..board.geometry import KING, OTHER, Geometry
from ..board.moves import Move, State, usi
from ..board.position import SIDES, Position
from .retract import Retraction, effort, retractions

BUDGET = 100_000
MOST_SQUARES = 2 * 10**8  # in all the states of one search
STATE_OVERHEAD = 20  # the memory of a state beside its board, in squares


@dataclass(frozen=True)
class History:
    """The verdict on a position. `reachable` is None if the budget ran out first.

    If it is True, `moves` lead from `origin`, where only the kings are on the board, to the position. If it is
    False, `culprits` names the squares to blame, where there are any.
    """

    reachable: bool | None
    reason: str
    origin: Position | None = None
    moves: tuple[str, ...] = ()
    culprits: tuple[str, ...] = ()

    def positions(self) -> list[Position]:
        """The origin, and the position after each move."""
        return list(accumulate(self.moves, Position.play, initial=self.origin)) if self.origin else []


class Search(NamedTuple):
    reachable: bool | None
    onward: dict[State, tuple[Move, State] | None]  # for each state met, the move that leads toward the target
    origin: State | None = None


class Lead(NamedTuple):
    """A state from which the search can go further back. The least comes first."""

    priority: int  # its effort, and one more for each of its retractions that has been tried
    age: int  # lower for a newer lead, and never the same for two
    effort: int
    state: State
    untried: Iterator[Retraction]


def search(rules: Geometry, target: State, budget: int) -> Search:
    """Best-first: always continue from the state that seems nearest to bare kings, the newest among equals."""
    onward: dict[State, tuple[Move, State] | None] = {target: None}
    work = sum(effort(rules, piece, s, "b" if piece.isupper() else "w") for s, piece in enumerate(target[0]))
    if not work:
        return Search(True, onward, target)
    ages = count(0, -1)
    leads = [Lead(work, next(ages), work, target, retractions(rules, target))]
    for _ in progress(range(budget), budget, "Searching"):
        found = None
        while leads and not found:
            lead = heappop(leads)
            found = next((option for option in lead.untried if option.earlier not in onward), None)
        if not found:
            return Search(False, onward)
        move, earlier, change = found
        onward[earlier], work = (move, lead.state), lead.effort + change
        if work == 0:
            return Search(True, onward, earlier)
        heappush(leads, Lead(lead.priority + 1, next(ages), lead.effort, lead.state, lead.untried))
        heappush(leads, Lead(work, next(ages), work, earlier, retractions(rules, earlier)))
    return Search(None, onward)


def checked_budget(budget: int, variant: Variant) -> int:
    return whole("budget", budget, 1, max(MOST_SQUARES // (variant.squares + STATE_OVERHEAD), BUDGET))


def _variant_of(position: Position) -> Variant:
    if not isinstance(position, Position):
        raise TypeError(
            f"position must be a Position, such as Position.from_sfen(text), not {shown(position)}."
        )
    return playable(position.variant, two_kings=True)


def take_back(position: Position) -> list[tuple[str, Position]]:
    """Every legal move that can have been the last, with the position before it. Empty if a rule is broken.

    >>> [move for move, _ in take_back(Position.from_sfen("4k/5/5/5/K4 b 2R2B2G2S2P", "minishogi"))]
    ['1b1a', '2a1a', '2b1a']
    """
    variant, rules = _variant_of(position), position.rules
    options = () if position.faults() else retractions(rules, position.state)
    return sorted(((usi(rules, m), Position(variant, *state)) for m, state, _ in options), key=itemgetter(0))


def find_history(position: Position, *, budget: int = BUDGET) -> History:
    """Decide whether legal moves lead to the position from one with only the kings on the board.

    The search gives up, undecided, after `budget` earlier positions.

    >>> position = Position.from_sfen("2k2/5/2G2/5/2K2 b 2R2BG2S2P", "minishogi")
    >>> history = find_history(position)
    >>> history.reachable, history.origin.play(*history.moves) == position
    (True, True)
    """
    variant, rules = _variant_of(position), position.rules
    budget = checked_budget(budget, variant)
    if faults := position.faults():
        squares = tuple(dict.fromkeys(square for fault in faults for square in fault.squares))
        return History(False, " ".join(fault.sentence for fault in faults), culprits=squares)
    reachable, onward, origin = search(rules, position.state, budget)
    if origin:
        moves = tuple(usi(rules, move) for move in _line(onward, origin))
        reason = f"It arises from two bare kings in {len(moves)} {plural(len(moves), 'move')}."
        return History(True, reason, Position(variant, *origin), moves)
    if reachable is None:
        return History(None, f"Undecided after {budget:,} earlier positions; a larger budget may decide it.")
    mover, checkers = SIDES[OTHER[position.turn]], rules.checkers(position.board, position.turn)
    reason = f"No move by {mover} can have been the last."
    if len(onward) > 1:
        earlier = f"{len(onward) - 1:,} earlier {plural(len(onward) - 1, 'position')}"
        reason = f"Taking moves back leads to {earlier} in all, and never to two bare kings."
    if checkers:
        reason += f" {SIDES[position.turn]}'s king is in check from {position.describe(checkers)}."
        checkers.insert(0, position.board.index(KING[position.turn]))
    return History(False, reason, culprits=tuple(rules.names[square] for square in checkers))


def _line(onward: dict[State, tuple[Move, State] | None], state: State) -> Iterator[Move]:
    while link := onward[state]:
        move, state = link
        yield move
