"""The layers of the overlay, and their place in the viewport's drawing."""

from collections.abc import Callable
from typing import TypeAlias

import bpy
from bpy.types import Context, SpaceView3D

from ...blender.reading import Reading
from ...blender.tags import ROLE, has
from .. import watch
from .draw_flat import draw_flat
from .draw_hall import draw_in_hall
from .sketch import Sketch

Layer: TypeAlias = Callable[[Sketch, Context, Reading], None]

_layers: list[Layer] = []
_handles: list[object] = []
# Sketched once for the two passes of a redraw.
_pending: list[tuple[Sketch, Reading]] = []


def layer(function: Layer) -> Layer:
    """A decorator: call this at each redraw of a hall. It only reads, and caches what is slow."""
    _layers.append(function)
    return function


def sketch_of(context: Context) -> Sketch:
    sketch = Sketch()
    if reading := watch.current(context):
        for function in _layers:
            function(sketch, context, reading)
    return sketch


def _first_pass() -> None:
    context = bpy.context
    _pending.clear()
    reading = watch.current(context)
    if reading and _shows_hall(context):
        _pending.append((sketch_of(context), reading))
        draw_in_hall(context, *_pending[0])


def _shows_hall(context: Context) -> bool:
    space = context.space_data
    if not (isinstance(space, SpaceView3D) and space.overlay.show_overlays):
        return False
    return any(has(obj, ROLE) for obj in context.visible_objects)


def _second_pass() -> None:
    if _pending:
        draw_flat(bpy.context, *_pending.pop())


def register() -> None:
    _handles.append(SpaceView3D.draw_handler_add(_first_pass, (), "WINDOW", "POST_VIEW"))
    _handles.append(SpaceView3D.draw_handler_add(_second_pass, (), "WINDOW", "POST_PIXEL"))


def unregister() -> None:
    while _handles:
        SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
