"""What lies over the hall in the play view: buttons, cards and captions are all tiles."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from bpy.types import Context

from ...model import Layout, Message, Size
from ..overlay.sketch import Ink
from .icons import Icon
from .stage import Peek
from .zones import Rect

_STATURES = {Size.LARGE: 1.0, Size.MEDIUM: 0.8, Size.SMALL: 0.62}


@dataclass(frozen=True)
class Portrait:
    """One piece of a layout by itself, on a clear ground."""

    layout: Layout
    piece: str


def to_scale(rect: Rect, size: Size) -> Rect:
    """The part of a rectangle for a ghost's portrait, so that the three sizes can be told apart."""
    width, height = rect.width * _STATURES[size], rect.height * _STATURES[size]
    return Rect(rect.centre[0] - width / 2, rect.bottom - height, width, height)


@dataclass(frozen=True)
class DieFace:
    number: int

    @property
    def pips(self) -> list[complex]:
        """Their places, as x + yj from -1 to 1."""
        pairs = (1 + 1j, 1 - 1j, 1 + 0j)[: self.number // 2]
        return [*pairs, *(-pip for pip in pairs), *[0j] * (self.number % 2)]


@dataclass(frozen=True)
class Ring:
    """A thin circle in the tile's ink, which points out what lies under it."""


Picture: TypeAlias = Icon | Portrait | DieFace | Ring | Peek


@dataclass(frozen=True)
class Run:
    """An operator, by its name after "pvpp.". Its tile is dim while it is refused."""

    operator: str
    properties: Mapping[str, object] = field(default_factory=dict)


#: What a click does: run an operator, or change only what is on show, which is no undo step.
Action: TypeAlias = Run | Callable[[Context], None]


class Style(Enum):
    BARE = auto()  # Only its picture and its text.
    FLAT = auto()  # A plain patch of its ink: part of a diagram.
    CARD = auto()
    BUTTON = auto()
    MAIN = auto()
    SHEET = auto()  # Dims all that lies under it, and takes its clicks.


@dataclass(frozen=True)
class Tile:
    """A picture, a text or both, fitted into a rectangle. Later tiles lie over earlier ones."""

    rect: Rect
    picture: Picture | None = None
    text: Message | None = None
    style: Style = Style.BARE
    action: Action | None = None
    #: Shown while the mouse is on it. A tile with an action and no text needs one.
    tip: Message | None = None
    #: The colour of its ground, or of a bare tile's icon and text. None is the style's own.
    ink: Ink | None = None
    text_size: float = 18.0
    glows: bool = False
    opacity: float = 1.0
    #: Degrees by which the picture is turned, anticlockwise.
    turn: float = 0.0
