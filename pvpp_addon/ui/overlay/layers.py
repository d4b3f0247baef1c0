"""The layers of the overlay, and their place in the viewport's drawing."""

from contextlib import ExitStack

import bpy
from bpy.types import Context, SpaceView3D

from ...blender.scene.tags import ROLE, has
from ..core import watch
from ..core.handlers import add_drawing
from ..core.mode import mode_of
from ..core.session import session
from .draw_flat import draw_flat
from .draw_hall import draw_in_hall
from .sketch import Sketch


def sketch_of(context: Context) -> Sketch:
    sketch = Sketch()
    if snapshot := watch.current(context):
        for function in mode_of(snapshot).layers:
            function(sketch, context, snapshot)
    return sketch


def _first_pass() -> None:
    context = bpy.context
    session.sketch_being_drawn = None
    snapshot = watch.current(context)
    if snapshot and _shows_hall(context):
        session.sketch_being_drawn = sketch_of(context), snapshot  # Once, for both passes.
        draw_in_hall(*session.sketch_being_drawn)


def _shows_hall(context: Context) -> bool:
    space = context.space_data
    if not (isinstance(space, SpaceView3D) and space.overlay.show_overlays):
        return False
    return any(has(obj, ROLE) for obj in context.visible_objects)


def _second_pass() -> None:
    if session.sketch_being_drawn:
        draw_flat(bpy.context, *session.sketch_being_drawn)


def register(cleanup: ExitStack) -> None:
    add_drawing(cleanup, _first_pass, "WINDOW", "POST_VIEW")
    add_drawing(cleanup, _second_pass, "WINDOW", "POST_PIXEL")
