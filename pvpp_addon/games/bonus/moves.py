"""The phases of a round, and their moves. `settled` and `caught` are None until judged."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from ...model import Colour, Move, Placement


class Phase(StrEnum):
    FURNITURE = "furniture"
    GHOSTS = "ghosts"
    LOOK = "look"
    OVER = "over"


@dataclass(frozen=True)
class BonusMove(Move):
    player: Colour
    phase = Phase.FURNITURE


@dataclass(frozen=True)
class MoveFurniture(BonusMove):
    placement: Placement
    settled: tuple[Placement, ...] | None = None

    def without_consequences(self) -> Self:
        return replace(self, settled=None)


@dataclass(frozen=True)
class Pass(BonusMove):
    pass


@dataclass(frozen=True)
class Hide(BonusMove):
    placements: tuple[Placement, ...]
    phase = Phase.GHOSTS


@dataclass(frozen=True)
class Roll(BonusMove):
    number: int
    caught: tuple[str, ...] | None = None
    settled: tuple[Placement, ...] | None = None
    phase = Phase.LOOK

    def without_consequences(self) -> Self:
        return replace(self, caught=None, settled=None)
