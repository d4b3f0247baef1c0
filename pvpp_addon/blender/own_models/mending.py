"""Giving a user's own piece the game's shape again, so that no copy has to take its place."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...model import Floats, Furniture, Layout, Message
from ...shapes.catalogue import shape_of
from ..pieces.cloth import cover
from ..pieces.parts import SOLID_TYPES, label_parts, parts_of
from ..pieces.piece_data import data_for
from ..pieces.piece_snapshot import read_piece
from ..pieces.shelf import shelve
from ..pieces.surfaces import Surfaces
from ..pieces.transforms import UNSTRETCHED, place, pose_of, set_matrix
from ..scene.snapshot import evaluated
from ..scene.tags import ROLE, hall_root
from ..scene.transaction import once_committed, tell
from .backup import backup_of, forget_backup, objects_of
from .copying import relink
from .matching import stretch_as
from .reverting import Reverter


def mend(scene: Scene, obj: Object, piece: Furniture, layout: Layout) -> Floats | None:
    """Undo what has reshaped a model, and give its stretch. An edit is shelved as a copy.

    None if even a mesh of the shape can't be read back as it, and the model must make way.
    """
    root = hall_root(scene)

    def stretch_now() -> Floats | None:
        found = read_piece(piece.id, obj, root, layout, Surfaces(evaluated(scene)))
        return stretch_as(found.shape, found.stretch, shape_of(layout, piece))

    standing = pose_of(obj, root)
    if np.linalg.matrix_rank(standing.stretch) < 3:  # Scaled flat, it shows nothing of its shape.
        place(obj, root, standing.pose, UNSTRETCHED, parked=True)
        if (stretch := stretch_now()) is not None:
            return stretch
    members = backup_of(obj)
    found = [obj, *(it.find(scene, obj) for it in members[1:])] if members else objects_of(obj)
    added = _added(obj, found)
    copies = _copies([each for each in found if each], added)
    if members:
        reverter = Reverter(scene, members, found)
        reverter.revert_hierarchy()
        if not added and (stretch := stretch_now()) is not None:  # Nothing was made, only moved.
            bpy.data.batch_remove(list(copies.values()))
            return stretch
        reverter.revert_surfaces()
    is_reverted = (stretch := stretch_now()) is not None
    if not is_reverted:
        _show_plain_mesh(scene, obj, piece, layout)
        stretch = stretch_now()
    name = _shelve_copies(scene, obj, copies).name
    if stretch is None:
        said = Message("A stand-in plays for “{piece}”, which is on the shelf", piece=piece.id)
    elif is_reverted:
        said = Message(
            "“{piece}” has its shape again. Your edit is on the shelf, as “{name}”",
            piece=piece.id,
            name=name,
        )
    else:
        said = Message(
            "“{piece}” has its shape again, but as a plain mesh. "
            "The model as you left it is on the shelf, as “{name}”",
            piece=piece.id,
            name=name,
        )
    tell(scene, said)
    return stretch


def _added(piece: Object, known: list[Any]) -> list[Object]:
    """The objects that were hung from the model since its backup, and bring it parts."""
    parts = set(parts_of(piece)).difference(known)
    new = (obj for obj in objects_of(piece) if obj not in known and obj.parent in known)
    return [obj for obj in new if not parts.isdisjoint((obj, *obj.children_recursive))]


def _copies(objects: list[Object], added: list[Object]) -> dict[Object, Object]:
    """The model as it is now, in no scene yet. What was added to it moves to this copy."""
    copies = {obj: obj.copy() for obj in objects}
    for obj in (*copies.values(), *added):
        relink(obj, copies)
    return copies


def _shelve_copies(scene: Scene, piece: Object, copies: dict[Object, Object]) -> Object:
    forget_backup(copies[piece])
    for original, copy in copies.items():
        copy.name = f"{original.name} edited"
        if copy.data and copy.data == original.data:  # Or editing one would edit the other.
            copy.data = copy.data.copy()
        piece.users_collection[0].objects.link(copy)
    shelve(scene, copies[piece], hall_root(scene))
    return copies[piece]


def _show_plain_mesh(scene: Scene, obj: Object, piece: Furniture, layout: Layout) -> None:
    """Hide all that the model shows, and give it the stored shape: as its mesh, or as a part."""
    root = hall_root(scene)
    data, standing = data_for(root, piece, layout), pose_of(obj, root)
    cover(obj, False)
    for part in parts_of(obj):
        part.pop(ROLE, None)
        part.hide_render = part.hide_viewport = True
    obj.instance_type = "NONE"
    for modifier in obj.modifiers:
        modifier.show_viewport = False
    once_committed(scene, obj.modifiers.clear)
    if obj.type == "MESH":
        obj.data = data
        place(obj, root, standing.pose, UNSTRETCHED, parked=True)
        return
    if obj.type in SOLID_TYPES:
        obj.data = _empty_data(obj)
    part = bpy.data.objects.new(f"{obj.name} shape", data)
    obj.users_collection[0].objects.link(part)
    part.parent, unstretching = obj, np.eye(4)
    unstretching[:3, :3] = np.linalg.inv(standing.stretch)
    set_matrix(part, unstretching)
    label_parts(obj, [part])


def _empty_data(obj: Any) -> Any:
    if obj.type == "META":
        return bpy.data.metaballs.new(obj.name)
    data: Any = bpy.data.curves.new(obj.name, obj.type)
    if obj.type == "FONT":
        data.body = ""
    return data
