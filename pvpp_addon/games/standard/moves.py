"""The phases of a round, and their moves. `settled` and `caught` are None until judged."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from ...model import Colour, Move, Placement, Pose, Side
from ..common.walking import Path


class Phase(StrEnum):
    FURNITURE = "furniture"
    GHOSTS = "ghosts"
    ROLL_OFF = "roll-off"
    LOOK = "look"
    OVER = "over"


@dataclass(frozen=True)
class StandardMove(Move):
    player: Colour
    phase = Phase.FURNITURE


@dataclass(frozen=True)
class MoveFurniture(StandardMove):
    placement: Placement
    settled: tuple[Placement, ...] | None = None

    def without_consequences(self) -> Self:
        return replace(self, settled=None)


@dataclass(frozen=True)
class Pass(StandardMove):
    pass


@dataclass(frozen=True)
class Route:
    """One ghost's part of a walk. It ends at `pose`, or without one it leaves the hall."""

    ghost: str
    path: Path
    pose: Pose | None

    @property
    def steps(self) -> int:
        return len(self.path) + (self.pose is None)


@dataclass(frozen=True)
class Walk(StandardMove):
    """With `more`, the turn goes on, and the steps that are left are for the other ghosts."""

    routes: tuple[Route, ...] = ()
    more: bool = False
    settled: tuple[Placement, ...] | None = None
    phase = Phase.GHOSTS

    def without_consequences(self) -> Self:
        return replace(self, settled=None)


@dataclass(frozen=True)
class RollOff(StandardMove):
    """One player's die, in a roll-off `among` these players."""

    number: int
    among: tuple[Colour, ...]
    phase = Phase.ROLL_OFF

    @property
    def continues(self) -> bool:
        return self.player != self.among[0]


@dataclass(frozen=True)
class ChooseSide(StandardMove):
    side: Side
    phase = Phase.LOOK


@dataclass(frozen=True)
class Roll(StandardMove):
    number: int
    caught: tuple[str, ...] | None = None
    settled: tuple[Placement, ...] | None = None
    phase = Phase.LOOK

    @property
    def continues(self) -> bool:
        return True

    def without_consequences(self) -> Self:
        return replace(self, caught=None, settled=None)
