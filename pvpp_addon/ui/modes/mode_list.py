"""The list of modes. A new one is a package with a `mode.py`, and an entry here."""

from .design.mode import DESIGN, TEST_PLAY
from .game.mode import GAME, REVIEW
from .hall.mode import HALL, NO_HALL
from .solve.mode import SOLVE

__all__ = ["MODES", "NO_HALL"]

MODES = (GAME, REVIEW, TEST_PLAY, SOLVE, DESIGN, HALL)
