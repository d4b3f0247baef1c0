"""Pins: the pieces and doors that Finish My Puzzle leaves alone."""

from bpy.props import StringProperty
from bpy.types import Context, UILayout

from .....model import Door, Message, PvppError
from .....puzzle.finishing.pins import Pins
from ....core import watch
from ....core.command import Command
from ....sight.doors import door_property
from .. import editing


class PVPP_OT_toggle_piece_pin(Command):
    """Finish My Puzzle leaves a pinned piece as it is: free, or locked where it stands"""

    bl_idname, bl_label = "pvpp.toggle_piece_pin", "Pin or Unpin Piece"

    piece: StringProperty(name="Piece", description="The id of the piece", options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        snapshot = watch.required(context)
        pins, chosen = editing.pins_of(snapshot), snapshot.layout.piece(self.piece).id
        editing.set_pins(context, Pins(pins.pieces ^ {chosen}, pins.doors))


class PVPP_OT_toggle_door_pin(Command):
    """Finish My Puzzle keeps a pinned door watching"""

    bl_idname, bl_label = "pvpp.toggle_door_pin", "Pin or Unpin Door"

    door: door_property()

    def run(self, context: Context) -> None:
        pins, door = editing.pins_of(watch.required(context)), Door.named(self.door)
        if door not in editing.current(context).puzzle.doors:
            raise PvppError(Message("Door {door} doesn't watch", door=door.name))
        editing.set_pins(context, Pins(pins.pieces, pins.doors ^ {door}))


def draw_pin(layout: UILayout, pins: Pins, what: Door | str) -> None:
    """The button that pins a door, or the piece with that id."""
    is_pinned = what in pins.doors or what in pins.pieces
    button = layout.operator(
        (PVPP_OT_toggle_door_pin if isinstance(what, Door) else PVPP_OT_toggle_piece_pin).bl_idname,
        text=what.name if isinstance(what, Door) else "",
        icon="PINNED" if is_pinned else "UNPINNED",
        depress=is_pinned,
        translate=False,
    )
    if isinstance(what, Door):
        button.door = what.name
    else:
        button.piece = what
