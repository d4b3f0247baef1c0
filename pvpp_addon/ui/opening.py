"""Putting a document in the scene, as every operator that opens one does."""

from bpy.types import Context

from ..blender.door_rig import aim
from ..blender.hall import build_hall
from ..blender.tags import find_root
from ..model.document import Document
from . import keyhole_view, viewport, watch, work
from .doors import chosen_door


def open_document(context: Context, document: Document, *, solving: bool = False) -> None:
    """Replace the hall. A new one is framed; otherwise the user's view stays as they have it."""
    is_new = find_root(context.scene) is None
    build_hall(context.scene, document, solving=solving)
    work.stop()
    reading = watch.required(context)
    aim(context.scene, chosen_door(reading))
    keyhole_view.leave_all()
    if is_new:
        viewport.frame_hall(context, reading)
