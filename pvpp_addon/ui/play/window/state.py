"""What the play view remembers from one frame to the next. It is part of the session."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..timeline import Timeline

if TYPE_CHECKING:
    from ....model import Floats, Message
    from ..screen import Screen


@dataclass(frozen=True, eq=False)
class Cue:
    """A gentle answer to a wrong click. Each is a motion of its own, whatever it says."""

    text: Message


@dataclass
class LastClick:
    """The last click that changed something, in units. See `clicks.is_echo`."""

    x: float
    y: float
    #: When its result was first on screen.
    shown_at: float | None = None


@dataclass
class PlayState:
    #: The workspaces that are play views, by `session_uid`.
    workspaces: set[int] = field(default_factory=set)
    #: The workspace to go back to, by `session_uid`, should it be renamed meanwhile.
    came_from: int | None = None
    #: The size in pixels for which each view was last framed, by the address of its area.
    framed_sizes: dict[int, tuple[int, int]] = field(default_factory=dict)
    #: The last frame's timeline, and the last frame that was drawn.
    timeline: Timeline = field(default_factory=lambda: Timeline(0.0))
    drawn: Screen | None = None
    #: Where the mouse was at the last event, in units, and whether we have seen its moves since.
    mouse: tuple[float, float] = (-1.0, -1.0)
    is_mouse_followed: bool = False
    last_click: LastClick | None = None
    #: Where the piece that is about to be taken was clicked, in the hall.
    clicked_point: Floats | None = None
    cue: Cue | None = None
    is_menu_open: bool = False
