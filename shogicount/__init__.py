"""The helper package of the shogicount course. Pictures and tables are in `shogicount.show`."""

from .board.position import Position
from .board.variant import DOBUTSU, JUDKINS, MINISHOGI, SHOGI, Variant
from .counting.formula import count_labelled
from .counting.positions import count_positions
from .course.exercises import check_answer
from .mawari.game import Mawari
from .mawari.odds import Odds

__all__ = [
    "DOBUTSU",
    "JUDKINS",
    "MINISHOGI",
    "SHOGI",
    "Mawari",
    "Odds",
    "Position",
    "Variant",
    "check_answer",
    "count_labelled",
    "count_positions",
]
