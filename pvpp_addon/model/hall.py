"""The hall's measures, cells, sides and doors.

One unit is one cell. The origin is the south-west corner; x runs east, y north and z up.
"""

from dataclasses import dataclass
from enum import StrEnum

from .arrays import Point
from .text.message import Message, PvppError

WIDTH = 6
HEIGHT = 3
CENTRE: Point = (WIDTH / 2, WIDTH / 2, 0.0)


@dataclass(frozen=True, order=True)
class Cell:
    """A square of the floor. Column and row count from 0 at the south-west corner, `a1`."""

    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    @property
    def centre(self) -> Point:
        return (self.column + 0.5, self.row + 0.5, 0.0)

    @staticmethod
    def under(point: Point) -> "Cell":
        """The cell below a point, or the nearest one."""
        return Cell(*(min(max(int(along), 0), WIDTH - 1) for along in point[:2]))

    @staticmethod
    def named(name: str) -> "Cell":
        for cell in CELLS:
            if cell.name == name.strip().lower():
                return cell
        raise PvppError(Message("There is no cell “{name}”: cells run from a1 to f6", name=name))


class Side(StrEnum):
    """A side of the hall. They are listed clockwise."""

    SOUTH = "S"
    WEST = "W"
    NORTH = "N"
    EAST = "E"

    @property
    def label(self) -> Message:
        return {
            Side.SOUTH: Message("South"),
            Side.WEST: Message("West"),
            Side.NORTH: Message("North"),
            Side.EAST: Message("East"),
        }[self]

    @property
    def inward(self) -> Point:
        """The way that someone at this side faces to look in."""
        return {"S": (0, 1, 0), "W": (1, 0, 0), "N": (0, -1, 0), "E": (-1, 0, 0)}[self.value]

    @property
    def rightward(self) -> Point:
        x, y, _ = self.inward
        return (y, -x, 0)

    @property
    def doors(self) -> tuple["Door", ...]:
        return tuple(Door(self, number) for number in range(1, WIDTH + 1))

    def clockwise(self, steps: int = 1) -> "Side":
        sides = list(Side)
        return sides[(sides.index(self) + steps) % len(sides)]


@dataclass(frozen=True)
class Door:
    """A door of a side, numbered from 1, left to right, by someone outside looking in."""

    side: Side
    number: int

    @property
    def name(self) -> str:
        return f"{self.side.value}{self.number}"

    @property
    def threshold(self) -> Point:
        """Where the door's centre line meets the hall's edge, on the floor."""
        along = self.number - 0.5 - WIDTH / 2
        right, inward = self.side.rightward, self.side.inward
        x, y = (CENTRE[i] + along * right[i] - WIDTH / 2 * inward[i] for i in (0, 1))
        return (x, y, 0.0)

    @property
    def cell(self) -> Cell:
        """The cell just inside the door."""
        column, row = (int(self.threshold[i] + self.side.inward[i] / 2) for i in (0, 1))
        return Cell(column, row)

    @staticmethod
    def named(name: str) -> "Door":
        for door in DOORS:
            if door.name == name.strip().upper():
                return door
        raise PvppError(
            Message("There is no door “{name}”: a door is S, W, N or E, then 1 to 6", name=name)
        )


CELLS = tuple(Cell(column, row) for row in range(WIDTH) for column in range(WIDTH))
DOORS = tuple(door for side in Side for door in side.doors)
