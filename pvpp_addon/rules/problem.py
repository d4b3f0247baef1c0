"""The names of the rules, and the `Problem` that reports a broken one."""

from dataclasses import dataclass
from enum import StrEnum

from ..model import Message, PvppError


class Rule(StrEnum):
    """The rules of placement and of every game. The command line prints them: they never change."""

    INSIDE_HALL = "inside-hall"
    NOT_SUNK = "not-sunk"
    RESTING = "resting"
    GHOST_UPRIGHT = "ghost-upright"
    GHOST_STANDING = "ghost-standing"
    GHOSTS_APART = "ghosts-apart"

    SET_UP = "set-up"
    GAME_OVER = "game-over"
    TURN_ORDER = "turn-order"
    PHASE = "phase"
    OWN_PIECES = "own-pieces"
    DIE = "die"
    RECORD = "record"


@dataclass(frozen=True)
class Problem:
    """A broken rule, the ids of the pieces that break it, and what to do about it."""

    rule: StrEnum
    pieces: tuple[str, ...]
    message: Message

    def error(self) -> "RuleError":
        return RuleError(self.rule, self.message, *self.pieces)


class RuleError(PvppError):
    """A move or a set-up that the rules refuse."""

    def __init__(self, rule: StrEnum, message: Message, *pieces: str) -> None:
        super().__init__(message)
        self.problem = Problem(rule, pieces, message)
