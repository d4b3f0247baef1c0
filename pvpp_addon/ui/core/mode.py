"""A mode: what the hall is being used for, and all that the interface does differently for it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bpy.types import Context

from ...blender.scene.snapshot import HallSnapshot
from ...model import Message

if TYPE_CHECKING:
    from ..overlay.sketch import Sketch
    from ..placing.handling import Handling
    from ..play.screen import Screen


@dataclass(frozen=True)
class LeaveButton:
    """The button that leaves a mode. One that `replaces_hall` asks first, if that loses work."""

    label: Message
    leave: Callable[[Context], None]
    replaces_hall: bool = True


@dataclass(frozen=True, eq=False)
class Mode:
    name: str
    #: Whether a hall is in this mode. The first of `MODES` that applies wins.
    applies: Callable[[HallSnapshot], bool]
    #: The panels of the tab, by their names after PVPP_PT_.
    panels: Collection[str]
    #: Those of them that wait behind More Tools.
    folded: Collection[str] = ()
    #: Its operators, by their names after "pvpp.". One that no mode lists works in all.
    operators: Collection[str] = ()
    #: Why another mode's operator is refused.
    refusal: Message | None = None
    #: What is sketched over the hall at each redraw, in order. A layer only reads.
    layers: tuple[Callable[[Sketch, Context, HallSnapshot], None], ...] = ()
    #: What fills a frame of the play view, which only a mode with one has. It only reads.
    screen: Callable[[Screen, Context, HallSnapshot], None] | None = None
    #: What a click may pick up, and where it lands. With None, a click selects as usual.
    handling: Callable[[HallSnapshot], Handling] | None = None
    #: Whether it may be told who is seen. Judging by eye is the point of playing.
    shows_sight: Callable[[HallSnapshot], bool] = lambda _: True
    #: Whether a view at the keyhole may stay there after an undo.
    stays_at_keyhole: Callable[[HallSnapshot], bool] = lambda _: True
    leave_button: LeaveButton | None = None


def mode_of(snapshot: HallSnapshot | None) -> Mode:
    from ..modes.hall.mode import NO_HALL
    from ..modes.mode_list import MODES

    return next(mode for mode in MODES if mode.applies(snapshot)) if snapshot else NO_HALL


def operator_refusal(snapshot: HallSnapshot, name: str) -> Message | None:
    from ..modes.mode_list import MODES

    mode = mode_of(snapshot)
    is_foreign = name not in mode.operators and any(name in other.operators for other in MODES)
    return mode.refusal if is_foreign else None


def allows_sight(snapshot: HallSnapshot) -> bool:
    return mode_of(snapshot).shows_sight(snapshot)
