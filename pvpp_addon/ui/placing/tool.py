"""Place Piece, which takes a piece into the hand, or places it for a script."""

import math
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatVectorProperty, StringProperty
from bpy.types import Context, Event, UILayout

from ...blender.pointers import window_manager
from ...model import Floats, Message, PvppError
from ..core import viewport, watch
from ..core.command import Outcome
from ..core.mode import mode_of
from ..core.session import session
from ..core.text import button, translated
from ..play.window import status as play_view
from ..sight import keyhole_view
from . import hand
from .carrying import Carrying
from .handling import handling_of
from .pointing import pieces_beside, pieces_in_view

_FARTHEST = 1000.0


class PVPP_OT_place_piece(Carrying):
    """Take this piece: it follows the mouse, and a click puts it down"""

    bl_idname, bl_label = "pvpp.place_piece", "Place Piece"

    piece: StringProperty(
        name="Piece", description="Its id. Empty for the one under the mouse", options={"SKIP_SAVE"}
    )
    location: FloatVectorProperty(
        name="Location",
        description="Where its middle goes, in cells from the south-west corner",
        size=2,
        min=-_FARTHEST,
        max=_FARTHEST,
        options={"SKIP_SAVE"},
    )
    rotation: FloatVectorProperty(
        name="Rotation",
        description="XYZ Euler angles, in degrees",
        min=-360,
        max=360,
        options={"SKIP_SAVE"},
    )
    on_top: BoolProperty(
        name="Lift on Top", description="Stand a ghost on the furniture", options={"SKIP_SAVE"}
    )
    lean: BoolProperty(
        name="Lean on Ghost",
        description="Let furniture rest on ghosts, instead of passing through them",
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        """Place a piece for a script. What it leaves out stays as it is."""
        held = hand.take(context, self.piece)
        try:
            grip = replace(held.grip, on_top=self.on_top, lean=self.lean)
            if self.properties.is_property_set("location"):
                grip = replace(grip, x=self.location[0], y=self.location[1])
            if self.properties.is_property_set("rotation"):
                grip = replace(grip, rotation=self.rotation[:])
            if not all(map(math.isfinite, (grip.x, grip.y, *grip.rotation))):
                raise PvppError(Message("A location and a rotation must be ordinary numbers"))
            held.grip = grip
            hand.drop(context, held)
        finally:
            hand.let_go()

    def invoke(self, context: Context, event: Event) -> Outcome:
        if session.held and not self.piece:  # A click that just missed the navigation gizmo.
            return {"CANCELLED"}
        in_play_view = play_view.is_on(context)
        if in_play_view and not self.piece:  # It does its own picking.
            return {"PASS_THROUGH"}
        piece_id, clicked = (self.piece, None) if self.piece else _clicked(context, event)
        if not piece_id:
            return {"PASS_THROUGH"}
        if event.value == "DOUBLE_CLICK" and not self.piece:  # Its first half put the piece down.
            return {"CANCELLED"}
        if in_play_view:
            clicked = session.play.clicked_point
        try:
            if clicked is None and hand.take_instead(context, piece_id):
                bpy.ops.ed.undo_push(message=translated(Message("Put Back")))
            held = hand.take(context, piece_id, clicked, in_play_view=in_play_view)
        except PvppError as error:
            if clicked is None or in_play_view:
                return self.refuse(error.message)
            self.warn(error.message)
            return {"CANCELLED", "PASS_THROUGH"}
        return self.carry(context, event, held, by_click=clicked is not None)


def take_button(layout: UILayout, piece_id: str, text: Message, **options: Any) -> None:
    """A button that puts a piece in the hand."""
    button(layout, PVPP_OT_place_piece.bl_idname, text, **options).piece = piece_id


def _clicked(context: Context, event: Event) -> tuple[str, Floats | None]:
    """The nearest piece under the mouse, or else beside it. One that may be taken comes first."""
    snapshot = watch.required(context)
    ray = viewport.mouse_ray(context, snapshot, event.mouse_x, event.mouse_y)
    if ray is None or not mode_of(snapshot).handling or keyhole_view.is_on(context):
        return "", None
    under, handling = pieces_in_view(context, snapshot, ray), handling_of(snapshot)
    under = under or pieces_beside(context, snapshot, event.mouse_x, event.mouse_y)
    piece_id = min(under, key=lambda key: handling.refusal(key) is not None, default="")
    return piece_id, under.get(piece_id)


def register(cleanup: ExitStack) -> None:
    """A click on a piece takes it. Any other click passes on to Blender."""
    if keyconfig := window_manager().keyconfigs.addon:
        keys = keyconfig.keymaps.new(name="Object Mode")
        for value in ("PRESS", "DOUBLE_CLICK"):
            item = keys.keymap_items.new(PVPP_OT_place_piece.bl_idname, "LEFTMOUSE", value)
            cleanup.callback(keys.keymap_items.remove, item)
