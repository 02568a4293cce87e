"""The helper package of the shogicount course. Pictures and tables are in `shogicount.show`.

Importing it loads the core alone. The names that lessons 07 to 11 need load when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .exercises.checker import check_answer
from .exercises.parameters import check_parameters, check_value
from .inputs import make_exact
from .mawari.game import Mawari
from .positions.choose import choose_variant
from .positions.count import count_positions
from .positions.formula import count_labelled
from .positions.variant import DOBUTSU, JUDKINS, MINISHOGI, SHOGI, Variant

__version__ = "1.2.0"

_FURTHER = {  # each name, and its module under further/
    "Odds": "odds",
    "Position": "board.position",
    "count_check_free": "check_free",
    "sample_positions": "reachable.sampling",
    "History": "reachable.history",
    "find_history": "reachable.history",
    "take_back": "reachable.history",
    "Estimate": "reachable.estimate",
    "estimate_reachable": "reachable.estimate",
    "Game": "reachable.game",
    "find_game": "reachable.game",
}

if TYPE_CHECKING:  # Type checkers and editors read the same names here.
    from .further.board.position import Position
    from .further.check_free import count_check_free
    from .further.odds import Odds
    from .further.reachable.estimate import Estimate, estimate_reachable
    from .further.reachable.game import Game, find_game
    from .further.reachable.history import History, find_history, take_back
    from .further.reachable.sampling import sample_positions
else:

    def __getattr__(name: str) -> object:
        if name not in _FURTHER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".further.{_FURTHER[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_FURTHER})


__all__ = [
    "DOBUTSU",
    "JUDKINS",
    "MINISHOGI",
    "SHOGI",
    "Estimate",
    "Game",
    "History",
    "Mawari",
    "Odds",
    "Position",
    "Variant",
    "check_answer",
    "check_parameters",
    "check_value",
    "choose_variant",
    "count_check_free",
    "count_labelled",
    "count_positions",
    "estimate_reachable",
    "find_game",
    "find_history",
    "make_exact",
    "sample_positions",
    "take_back",
]
