"""The rules by name, and a breach of one."""

from dataclasses import dataclass
from enum import StrEnum

from ..model.message import Message, PvppError


class Rule(StrEnum):
    """The values are printed by the command line, so they never change."""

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
    ONE_PIECE = "one-piece"
    ONCE_A_ROUND = "once-a-round"
    FROM_RESERVE = "from-reserve"
    LARGE_OR_TWO = "large-or-two"
    DIE = "die"
    RECORD = "record"


@dataclass(frozen=True)
class Problem:
    """A broken rule, the ids of the pieces that break it, and what to do about it."""

    rule: Rule
    pieces: tuple[str, ...]
    message: Message


class RuleError(PvppError):
    """A move or a set-up that the rules refuse."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


def refusal(rule: Rule, message: Message, *pieces: str) -> RuleError:
    return RuleError(Problem(rule, pieces, message))
