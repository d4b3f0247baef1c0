"""The pictures that a page asks for. Equal ones are rendered once."""

from dataclasses import dataclass, replace
from typing import ClassVar, TypeAlias

from ...model import Door, Ghost, Layout, Piece


@dataclass(frozen=True)
class ShotOf:
    layout: Layout
    door: Door
    annotated: bool = False
    file_format: ClassVar[str] = "JPEG"


@dataclass(frozen=True)
class BoardOf:
    """A picture of the board from above, to lie under a plan."""

    layout: Layout
    file_format: ClassVar[str] = "JPEG"


@dataclass(frozen=True)
class PortraitOf:
    """A picture of the layout's only piece, on a clear ground."""

    layout: Layout
    file_format: ClassVar[str] = "PNG"

    @staticmethod
    def piece(layout: Layout, piece: Piece) -> "PortraitOf":
        if isinstance(piece, Ghost):
            like = Ghost(f"{piece.colour}-{piece.size}", piece.colour, piece.size)
            return PortraitOf(replace(layout, furniture=(), ghosts=(like,)))
        return PortraitOf(replace(layout, furniture=(piece.at(None),), ghosts=()))


Picture: TypeAlias = ShotOf | BoardOf | PortraitOf
