"""Putting a document in the scene, as every operator that opens one does."""

from bpy.types import Context

from ...blender.pointers import scene_of
from ...blender.scene.build import build_hall
from ...blender.scene.tags import find_root
from ...blender.scenery.door_rig import aim_camera, hide_keyhole
from ...games.replay import state_of
from ...model import Document
from ..modes.hall import borrowed
from ..play.window import framing
from ..sight import keyhole_view
from ..sight.doors import chosen_door
from . import sidebar, viewport, watch, work


def open_document(context: Context, document: Document, *, solving: bool = False) -> None:
    """Replace the hall. A new one is framed; otherwise the user's view stays as they have it."""
    is_new = find_root(scene_of(context)) is None
    if is_new:
        borrowed.note_arrival(context)
    build_hall(scene_of(context), document, solving=solving, opening=True)
    if not (solving or document.game):
        borrowed.keep(context)
    work.stop()
    snapshot = watch.required(context)
    aim_camera(scene_of(context), chosen_door(snapshot))
    keyhole_view.leave_all()
    if document.game and not state_of(document).is_side_known:
        hide_keyhole(scene_of(context))
    viewport.show_textures(document.layout)
    sidebar.show_the_top()
    framing.go_home(context)
    if is_new:
        viewport.frame_hall(context, snapshot)
