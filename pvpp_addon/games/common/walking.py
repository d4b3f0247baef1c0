"""Cards and steps, for rule sets whose pieces walk from cell to cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ...model import Cell, Move

#: The cells stepped onto, in order. Each costs a step.
Path: TypeAlias = tuple[Cell, ...]


@dataclass(frozen=True, order=True)
class Card:
    """A card: a number of steps, and the ids of the furniture that it lets its player move."""

    steps: int
    furniture: tuple[str, ...] = ()


@dataclass(frozen=True)
class WayOut:
    """How a piece can leave the hall: along `path`, then a step outside. `move` does it."""

    path: Path
    move: Move
    points: int

    @property
    def steps(self) -> int:
        return len(self.path) + 1


@dataclass(frozen=True)
class Reach:
    """Where a piece can walk with the steps that the other pieces leave it."""

    #: The shortest path to each cell that it may be put down in.
    paths: Mapping[Cell, Path]
    way_out: WayOut | None = None
