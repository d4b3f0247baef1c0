"""All that the interface keeps outside the .blend file. `lifetime.py` says when it is reset.

It holds only plain values, never Blender's own data, which undo and load would free.
"""

from __future__ import annotations  # Typing's cache would keep bpy alive, to hang at exit.

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import bpy

from ..play.window.state import PlayState

if TYPE_CHECKING:
    from ...blender.scene.snapshot import HallSnapshot
    from ...model import Layout
    from ...model.text.message import Message
    from ...puzzle.analysis.hint import Hint
    from ...puzzle.analysis.review import Check, Review
    from ...puzzle.grid.attempt import Attempt
    from ...puzzle.grid.draft import Draft
    from ..modes.design.advice.finishing import Finishing
    from ..modes.design.background import Background
    from ..modes.design.packs import CheckedPack
    from ..modes.design.shelf.entries import ShelfEntry
    from ..modes.hall.borrowed import Arrival
    from ..modes.solve.showing import Showing
    from ..overlay.sketch import Sketch
    from ..placing.hand import Held
    from ..sight.keyhole_view import EarlierView
    from ..sight.result import LookResult
    from .watch import KnownHall
    from .work import Job


@dataclass
class Session:
    # Dropped before an undo, a redo or a load.
    halls: dict[int, KnownHall] = field(default_factory=dict)  # By scene.
    job: Job | None = None
    background: dict[object, Background[Any]] = field(default_factory=dict)
    last_judged: Layout | None = None  # By live sight.
    held: Held | None = None
    opacities: dict[str, float] = field(default_factory=dict)  # Of faded materials, by name.
    display_types: dict[str, Any] = field(default_factory=dict)  # Of faded objects, by name.
    timers: set[Callable[[], float | None]] = field(default_factory=set)

    # Kept through an undo, each with the hall that it is true of.
    refused_piece: tuple[HallSnapshot, Message] | None = None
    dropped_in_passing: tuple[HallSnapshot, Held] | None = None
    look: LookResult | None = None
    verdict: tuple[HallSnapshot, Attempt] | None = None
    hint: tuple[HallSnapshot, Hint, int] | None = None  # And how many pages are still to come.
    showing: Showing | None = None  # Of a puzzle.
    trail: tuple[HallSnapshot, ...] = ()  # The positions of an attempt, up to the present one.
    reviews: dict[object, Review] = field(default_factory=dict)
    unfinished_check: tuple[object, Check] | None = None  # Only the latest: it may be large.
    step_on_show: tuple[Draft, int] | None = None
    finishing: Finishing | None = None
    shelf: tuple[HallSnapshot, tuple[ShelfEntry, ...]] | None = None
    checked_pack: CheckedPack | None = None
    heavy_models: set[str] = field(default_factory=set)  # As found on adopting them, by name.

    shows_more: bool = False  # Whether the panels that a mode folds away are out.
    last_command_repeats: bool = False  # Whether a double click's second half would count.
    last_browsed: str = ""  # The file that was last chosen in any of our file browsers.
    has_real_die: bool = False  # Whether the play view offers its numbers.

    # Of the windows, by the address of a view or an area.
    play: PlayState = field(default_factory=PlayState)
    arrival: Arrival | None = None
    earlier_views: dict[int, EarlierView] = field(default_factory=dict)
    enabled_buttons: set[tuple[int, str]] = field(default_factory=set)
    sidebar_modes: dict[int, str] = field(default_factory=dict)  # As last drawn.
    sidebar_being_drawn: int | None = None
    sketch_being_drawn: tuple[Sketch, HallSnapshot] | None = None

    # Of the play view's sounds, and the preferences where Blender has no place for them.
    sound_keys: set[object] = field(default_factory=set)  # As last played.
    lacks_sound_device: bool = False
    preferences: dict[str, Any] = field(default_factory=dict)

    def start_timer(self, function: Callable[[], float | None], delay: float = 0.0) -> None:
        """Register a timer, unless it is running already."""
        if not bpy.app.timers.is_registered(function):
            self.timers.add(function)
            bpy.app.timers.register(function, first_interval=delay)

    def stop_timers(self) -> None:
        for function in filter(bpy.app.timers.is_registered, self.timers):
            bpy.app.timers.unregister(function)
        self.timers.clear()

    def clear(self) -> None:
        vars(self).update(vars(Session()))


session = Session()
