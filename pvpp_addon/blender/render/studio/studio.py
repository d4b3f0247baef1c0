"""Building a document in a temporary scene, in the style that an artist gave their hall."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import bpy
from bpy.types import Object, Scene

from ....model import Document, Message, PvppError
from ...pieces.shelf import shelved_models
from ...pieces.surfaces import Surfaces
from ...scene.build import build_hall
from ...scene.scratch import leaving_nothing
from ...scene.snapshot import evaluated
from ...scene.tags import ROLE, Role, find_root
from ...scenery.lobby import night_world, show_overhead
from .contents import hall_objects, loose_decor, outsiders
from .copies import copy_into

_NAME = "Pas vu pas pris"


def require_studio(style: Scene | None) -> None:
    """Refuses if Blender is rendering or `style` is gone, as may happen between two steps."""
    if bpy.app.is_job_running("RENDER"):  # Changing data under a render crashes it.
        raise PvppError(Message("Blender is rendering: try again when it has finished"))
    if style is not None and style not in list(bpy.data.scenes):
        raise PvppError(Message("Stopped, because the hall's scene was deleted"))


@contextmanager
def picture_studio(
    document: Document, style: Scene | None, *, with_its_settings: bool = False
) -> Iterator[Scene]:
    """A scene to render, with copies of the hall and decor of `style`, if that has a hall.

    With its settings come its world, and all of its objects, however far off they stand.
    """
    with leaving_nothing():
        scene = _emptied_copy(style) if style and with_its_settings else _new_scene(style)
        if style and find_root(style):
            others = outsiders(style) if with_its_settings else loose_decor(style)
            _copy(scene, style, [*hall_objects(style, document), *others])
        build_hall(scene, document)
        yield scene


@contextmanager
def export_studio(
    document: Document, style: Scene | None, *, solving: bool
) -> Iterator[tuple[Scene, dict[str, str]]]:
    """A scene to export, with only what hangs from the root, and each copy's original name."""
    require_studio(style)
    with leaving_nothing():
        scene = _new_scene(style)
        names = {}
        if style and find_root(style):
            copies = _copy(scene, style, hall_objects(style, document))
            names = {copy.name: original.name for original, copy in copies.items()}
        root = build_hall(scene, document, solving=solving)
        for edit in shelved_models(scene):  # Of a model that a player has reshaped.
            bpy.data.batch_remove([edit, *edit.children_recursive])
        show_overhead(root, False)
        root.pop("pvpp_ceiling_shown", None)
        root.hide_set(True, view_layer=scene.view_layers[0])
        yield scene, names


def _new_scene(style: Scene | None) -> Scene:
    scene = bpy.data.scenes.new(_NAME)
    if style:  # Animated materials and lights are shared, and show what the user sees.
        scene.frame_current = style.frame_current
    scene.world = night_world()
    return scene


def _emptied_copy(source: Scene) -> Scene:
    scene: Scene = source.copy()
    scene.animation_data_clear()
    scene.timeline_markers.clear()  # They could switch the camera.
    for child in list(scene.collection.children):
        scene.collection.children.unlink(child)
    for obj in list(scene.collection.objects):
        scene.collection.objects.unlink(obj)
    for layer in list(scene.view_layers)[1:]:
        scene.view_layers.remove(layer)
    layer = scene.view_layers[0]
    layer.use = layer.use_solid = True
    layer.material_override = None  # It would blind the mirror, and make ghosts hide each other.
    return scene


def _copy(scene: Scene, source: Scene, objects: Sequence[Object]) -> Mapping[Object, Object]:
    """Copies all but the furniture that can be seen through, which is then built from its shape.

    The user's glass would bend rays and their cut-outs are finer, so those would belie sight.
    """
    surfaces = Surfaces(evaluated(source))
    furniture = (obj for obj in objects if obj.get(ROLE) == Role.FURNITURE)
    built = {
        o for it in filter(surfaces.is_see_through, furniture) for o in (it, *it.children_recursive)
    }
    objects = [obj for obj in objects if obj not in built]
    collection = bpy.data.collections.new("Hall")
    collection[ROLE] = Role.HALL.value
    scene.collection.children.link(collection)
    return copy_into(collection, objects, evaluated(source))
