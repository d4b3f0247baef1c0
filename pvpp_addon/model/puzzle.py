"""The part of a document that makes its hall a puzzle."""

from dataclasses import dataclass
from enum import StrEnum

from .hall import Door

LEVELS = (1, 2, 3, 4)


class PuzzleKind(StrEnum):
    GRID = "grid"
    FREE_HAND = "free-hand"


@dataclass(frozen=True)
class Puzzle:
    """The watching doors, and the ids of the pieces to place.

    A free piece's pose in the layout is the author's solution. `note` is shown to the player.
    """

    doors: tuple[Door, ...] = ()
    free: tuple[str, ...] = ()
    kind: PuzzleKind = PuzzleKind.GRID
    level: int | None = None
    note: str = ""
    #: Whether a free-hand puzzle takes over the grid's rule against plugging a door.
    bars_doors: bool = False

    @property
    def keeps_doors_clear(self) -> bool:
        """Whether free furniture must keep off the cell just inside each watching door."""
        return self.kind is PuzzleKind.GRID or self.bars_doors
