"""The helper package of the shogicount course. Pictures and tables are in `shogicount.show`."""

from .board.position import Position
from .board.variant import DOBUTSU, JUDKINS, MINISHOGI, SHOGI, Variant
from .counting.check_free import count_check_free
from .counting.formula import count_labelled
from .counting.positions import count_positions
from .course.exercises import check_answer
from .course.parameters import check_parameters, choose_variant
from .mawari.game import Mawari
from .mawari.odds import Odds
from .reachable.estimate import Estimate, estimate_reachable
from .reachable.game import Game, find_game
from .reachable.history import History, find_history, take_back
from .reachable.sampling import sample_positions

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
    "choose_variant",
    "count_check_free",
    "count_labelled",
    "count_positions",
    "estimate_reachable",
    "find_game",
    "find_history",
    "sample_positions",
    "take_back",
]
