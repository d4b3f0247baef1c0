"""Building a document in a scene."""

import math
from collections.abc import Callable
from collections.abc import Collection as Ids
from functools import partial

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene

from ...model import HEIGHT, Document, Floats, Mesh, Message, Progress, Work
from ...model.garbage import collector_paused
from ...shapes.catalogue import mesh_of, shape_set
from ...shapes.ghost_paint import painted_ghost
from ...shapes.plate import plate
from ..pieces.arrange import show
from ..pieces.transforms import transformed
from ..scenery.door_rig import aim_camera
from ..scenery.lobby import build_scenery, scenery_parts
from . import stored
from .decor import decor_surfaces
from .snapshot import evaluated, opening_layout, read_hall
from .status import HallStatus, set_status, update_status
from .tags import ID, ROLE, Role, find_root, hall_root, has

# All that hangs from the root, the trays of waiting pieces included, in hall coordinates.
EXTENT: Floats = np.array([[-4.6, -1.9, -0.5], [10.6, 7.9, HEIGHT]])

_MANY_FACES = 20_000
_NAME = "Pas vu pas pris"
_SCENERY_ROLES: tuple[object, ...] = (Role.SCENERY, Role.LIGHT)


@collector_paused()
def build_hall(
    scene: Scene, document: Document, *, solving: bool = False, opening: bool = False
) -> Object:
    """Make the scene's hall show the document, and give its root.

    A hall that is there already is reused, with what an artist has done to it. With `solving`,
    a puzzle's free pieces wait beside the board. With `opening`, the user's own models are used
    only if they have the document's look, and may come from the shelf. A document that is refused
    changes nothing.
    """
    layout = opening_layout(document, solving=solving)
    for piece in layout.pieces:
        mesh_of(layout, piece)
    stored.check(document)
    earlier = find_root(scene)
    root = earlier or _new_root(scene, layout.shape_set)
    stored.store(root, document)
    set_status(root, HallStatus(solving=solving or None))
    show(scene, layout, opening=opening)
    if earlier is None:
        aim_camera(scene)
    mark_saved(scene)
    return root


def made_ready(document: Document) -> Work[Document]:
    """For a heavy document, work out beforehand and step by step what `build_hall` will need."""
    shapes = document.layout.shapes.values()
    textures = [it.texture for shape in shapes for it in shape.appearance.materials if it.texture]
    if not textures and sum(len(shape.mesh.faces) for shape in shapes) < _MANY_FACES:
        return document
    steps: list[Callable[[], object]] = [partial(_study, shape.mesh) for shape in shapes]
    steps += [partial(getattr, texture, "pixels") for texture in textures]
    stock = shape_set(document.layout.shape_set)
    steps += [partial(scenery_parts, stock), partial(plate, stock.keyhole)]
    for ghost in document.layout.ghosts:
        steps.append(partial(painted_ghost, mesh_of(document.layout, ghost), ghost.colour))
    for done, step in enumerate(steps):
        yield Progress(Message("Preparing the hall"), done / len(steps))
        step()
    yield Progress(Message("Preparing the hall"), 1.0)
    return document


def _study(mesh: Mesh) -> object:
    return mesh.digest, mesh.used_vertices, mesh.triangle_corners


def mark_saved(scene: Scene) -> None:
    """Notes that the hall is saved as it stands, so it may be replaced without asking."""
    root = hall_root(scene)
    if root.library is None:
        update_status(root, saved=read_hall(scene).digest)


def restore(scene: Scene, ids: Ids[str]) -> None:
    """Mend these pieces where they stand. One that was deleted comes back as it is stored."""
    snapshot = read_hall(scene)
    standing = {piece.id: piece.pose for piece in snapshot.layout.pieces}
    layout = opening_layout(snapshot.stored, solving=snapshot.is_being_solved)
    known = {piece.id for piece in layout.pieces}
    poses = {key: standing[key] for key in ids if key in standing and key in known}
    show(scene, layout.with_poses(poses), only=known.intersection(ids))
    show(scene, snapshot.layout, only=(standing.keys() & ids) - known)


def _new_root(scene: Scene, shape_set_name: str) -> Object:
    root = bpy.data.objects.new("Hall", None)
    root[ROLE], root[ID] = Role.HALL.value, Role.HALL.value
    root.empty_display_size = 0.3
    if collection := _collection_without_root(scene):
        for obj in collection.all_objects:
            if obj.parent is None and has(obj, ROLE):
                obj.parent = root
    else:
        collection = bpy.data.collections.new(_NAME)
        collection[ROLE] = Role.HALL.value
        scene.collection.children.link(collection)
    root.location.x = _clear_of_others(scene)
    has_scenery = any(obj.get(ROLE) in _SCENERY_ROLES for obj in root.children)
    collection.objects.link(root)
    if not has_scenery:
        build_scenery(collection, root, shape_set(shape_set_name))
    for view_layer in scene.view_layers:  # Or Blender rules a dashed line to it from each piece.
        view_layer.update()
        if root.name in view_layer.objects:
            root.hide_set(True, view_layer=view_layer)
    return root


def _collection_without_root(scene: Scene) -> Collection | None:
    """What is left of a hall whose root the user has deleted."""
    collections: list[Collection] = list(scene.collection.children_recursive)
    return next((c for c in collections if c.get(ROLE) == Role.HALL and not c.library), None)


def _clear_of_others(scene: Scene) -> float:
    """How far east the hall must go to touch none of the user's objects."""
    surfaces = decor_surfaces(evaluated(scene))
    boxes = [transformed(matrix, np.array(obj.bound_box)) for obj, matrix, _ in surfaces]
    east = 0.0
    for low, high in sorted((box.min(axis=0).tolist(), box.max(axis=0).tolist()) for box in boxes):
        start, end = EXTENT + (east, 0, 0)  # noqa: RUF005
        if (low <= end).all() and (high >= start).all():
            east = math.ceil(high[0] + 1 - EXTENT[0, 0])
    return east
