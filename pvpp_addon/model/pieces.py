"""Furniture and ghosts. A piece without a pose waits beside the board."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, TypeAlias

from .pose import Pose
from .text.message import Message

STOCK_SHAPES = ("piano", "desk", "armchair", "table", "mirror", "trolley")


class Colour(StrEnum):
    RED = "red"
    ORANGE = "orange"
    BLUE = "blue"
    GREEN = "green"

    @property
    def label(self) -> Message:
        return {
            Colour.RED: Message("Red"),
            Colour.ORANGE: Message("Orange"),
            Colour.BLUE: Message("Blue"),
            Colour.GREEN: Message("Green"),
        }[self]


class Size(StrEnum):
    LARGE = "large"
    MEDIUM = "medium"
    SMALL = "small"

    @property
    def label(self) -> Message:
        return {
            Size.LARGE: Message("Large"),
            Size.MEDIUM: Message("Medium"),
            Size.SMALL: Message("Small"),
        }[self]


GHOSTS_PER_COLOUR = {Size.LARGE: 1, Size.MEDIUM: 2, Size.SMALL: 4}


@dataclass(frozen=True)
class Furniture:
    id: str
    shape: str
    pose: Pose | None = None

    def at(self, pose: Pose | None) -> Self:
        return replace(self, pose=pose)


@dataclass(frozen=True)
class Ghost:
    """A ghost is always upright: only the last angle of its pose may differ from zero."""

    id: str
    colour: Colour
    size: Size
    pose: Pose | None = None

    def at(self, pose: Pose | None) -> Self:
        return replace(self, pose=pose)


Piece: TypeAlias = Furniture | Ghost


def ghosts_of(colour: Colour) -> tuple[Ghost, ...]:
    """The seven ghosts of one player, waiting."""
    return tuple(
        Ghost(f"{colour}-{size}-{number}", colour, size)
        for size, count in GHOSTS_PER_COLOUR.items()
        for number in range(1, count + 1)
    )
