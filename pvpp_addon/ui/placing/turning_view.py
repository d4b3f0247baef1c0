"""Walking round the hall with one mouse button."""

import math

import numpy as np
from bpy.props import FloatProperty
from bpy.types import Context, UILayout
from mathutils import Quaternion, Vector

from ...blender.pieces.transforms import transformed
from ...model import CENTRE, Message, PvppError
from ..core import viewport, watch
from ..core.command import Command
from ..core.text import label
from ..play.window import framing
from ..play.window import status as play_view
from ..sight import keyhole_view

STEP = 45.0


def turn_view(context: Context, degrees: float) -> None:
    """Turn the view about the hall's centre, which stays put on screen. Positive is rightward."""
    keyhole_view.leave(context)
    if play_view.is_on(context):  # Only from a side does the floor fill its place.
        framing.frame(context, int(np.sign(degrees)))
    elif area := viewport.view_area(context):
        to_world, view = watch.required(context).to_world, viewport.view_of(viewport.space_of(area))
        centre = Vector(transformed(to_world, np.array(CENTRE)).tolist())
        turn = Quaternion(to_world[:3, 2].tolist(), math.radians(degrees))
        view.view_location = centre + turn @ (view.view_location - centre)
        view.view_rotation = turn @ view.view_rotation


class PVPP_OT_turn_view(Command):
    """Walk round the hall, to see it from another side"""

    bl_idname, bl_label, bl_options = "pvpp.turn_view", "Turn View", set()
    repeats = True
    needs_object_mode = False

    degrees: FloatProperty(
        name="Degrees",
        description="How far to go to the right",
        default=STEP,
        min=-360,
        max=360,
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        if math.isnan(self.degrees):  # Blender clamps all other values.
            raise PvppError(Message("An angle must be an ordinary number"))
        turn_view(context, self.degrees)


def view_buttons(layout: UILayout) -> None:
    """Draw the row of buttons that turn the view and frame the hall."""
    row, turn = layout.row(align=True), PVPP_OT_turn_view.bl_idname
    label(row, Message("View"))
    row.operator(turn, text="", icon="TRIA_LEFT").degrees = -STEP
    row.operator("pvpp.frame_hall", text="", icon="HOME")
    row.operator(turn, text="", icon="TRIA_RIGHT").degrees = STEP
