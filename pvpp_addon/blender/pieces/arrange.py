"""Making the objects show a layout. Nothing here changes the stored document."""

from collections.abc import Collection, Iterable, Mapping

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from ...model import Furniture, Ghost, Layout, Message, Piece, Pose, PvppError
from ...shapes.catalogue import mesh_of, shape_of, shape_set
from ..scene import stored
from ..scene.snapshot import HallSnapshot, evaluated, read_hall
from ..scene.tags import ROLE, hall_root, has
from ..scene.transaction import delete, once_committed
from .cloth import cover
from .identity import free_id, keep_id, label, piece_objects
from .parking import parking_poses
from .parts import parts_of
from .piece_data import data_for, forget_unused, is_painted_as
from .piece_snapshot import PieceSnapshot, read_piece
from .reach import reaches_hall
from .shelf import shelve
from .surfaces import Surfaces, is_being_edited
from .traits import set_traits
from .transforms import UNSTRETCHED, hall_matrix, place, pose_of

_USERS_OWN = "pvpp_users_own"


def show(scene: Scene, layout: Layout, only: Collection[str] | None = None) -> None:
    """Add, remove, mend and move pieces until they are the layout's: all, or `only` these ids.

    An object that already has the right shape is kept, with its materials and modifiers.
    """
    root = hall_root(scene)
    stored.require_local(root)
    objects, spots = piece_objects(scene, root), parking_poses(layout)
    _leave_edit_mode(objects.values())
    surfaces = Surfaces(evaluated(scene))
    wanted = {piece.id: piece for piece in layout.pieces if only is None or piece.id in only}
    chosen = {key: obj for key, obj in objects.items() if only is None or key in only}
    snapshots = {key: read_piece(key, obj, root, layout, surfaces) for key, obj in chosen.items()}
    common = chosen.keys() & wanted.keys()
    right = {key for key in common if _matches(chosen[key], snapshots[key], wanted[key], layout)}
    for key in chosen.keys() - right:
        if key not in wanted or has(chosen[key], _USERS_OWN) or chosen[key].type != "MESH":
            _remove(scene, objects.pop(key), root)
    for key, piece in wanted.items():
        obj = objects[key] if key in right else _built(scene, objects.get(key), piece, layout)
        stretch = snapshots[key].stretch if key in right else UNSTRETCHED
        keep_id(obj, key)
        set_traits(obj, shape_of(layout, piece).traits)
        place(obj, root, piece.pose or spots[key], stretch, parked=piece.pose is None)
        cover(obj, layout.covered_mirror)
        _render_if_placed(obj, layout, piece)
    once_committed(scene, lambda: forget_unused(root, shape_set(layout.shape_set)))


def move_pieces(scene: Scene, layout: Layout, poses: Mapping[str, Pose | None]) -> None:
    """Move some of the layout's pieces, or send them beside the board. Cheap enough for a drag."""
    root = hall_root(scene)
    stored.require_local(root)
    objects = piece_objects(scene, root)
    if deleted := tuple(piece_id for piece_id in poses if piece_id not in objects):
        raise PvppError(Message("These pieces were deleted: {ids}", ids=deleted))
    for piece_id, pose in poses.items():
        obj, piece = objects[piece_id], layout.piece(piece_id)
        stretch = UNSTRETCHED if isinstance(piece, Ghost) else pose_of(obj, root).stretch
        place(obj, root, pose or parking_poses(layout)[piece_id], stretch, parked=pose is None)
        _render_if_placed(obj, layout, piece.at(pose))


def tidy(scene: Scene, snapshot: HallSnapshot) -> None:
    """Follows the user's edits: copies keep their new ids, and only placed pieces render."""
    objects = piece_objects(scene, hall_root(scene))
    for piece in snapshot.layout.pieces:
        if objects[piece.id].library is None:
            keep_id(objects[piece.id], piece.id)
            _render_if_placed(objects[piece.id], snapshot.layout, piece)


def adopt(scene: Scene, obj: Object) -> str:
    """Make one of the user's objects a piece of furniture, where it stands, and give its id."""
    root = hall_root(scene)
    stored.require_local(root)
    if has(obj, ROLE):
        raise PvppError(Message("“{name}” is part of a hall already", name=obj.name))
    if obj.library or root in obj.children_recursive:
        raise PvppError(
            Message("“{name}” is linked or carries the hall: use a copy", name=obj.name)
        )
    if not Surfaces(evaluated(scene)).fingerprint(obj):
        raise PvppError(Message("“{name}” has no faces, so it can't be furniture", name=obj.name))
    piece_id = free_id(obj.name.strip().lower() or "furniture", piece_objects(scene, root))
    hang(obj, root)
    label(obj, Furniture(piece_id, piece_id))
    obj[_USERS_OWN] = True
    cover(obj, stored.load(root).layout.covered_mirror)
    tidy(scene, read_hall(scene))
    return piece_id


def _matches(obj: Object, found: PieceSnapshot, piece: Piece, layout: Layout) -> bool:
    """Whether the object is this piece already, wherever it stands."""
    if isinstance(piece, Ghost):
        return not found.altered and found.piece.at(None) == piece.at(None)
    built_so = found.piece.at(None) == piece.at(None) and is_painted_as(obj, piece, layout)
    return (found.altered or built_so) and found.shape.mesh == mesh_of(layout, piece)


def _built(scene: Scene, obj: Object | None, piece: Piece, layout: Layout) -> Object:
    root = hall_root(scene)
    data = data_for(root, piece, layout)
    if obj is None:
        obj = bpy.data.objects.new(piece.id, data)
        root.users_collection[0].objects.link(obj)
    _strip(scene, obj)
    if obj.data != data:
        cover(obj, False)
        obj.data = data
    upright = isinstance(piece, Ghost)
    obj.lock_rotation = (upright, upright, False)
    label(obj, piece)
    return obj


def _strip(scene: Scene, obj: Object) -> None:
    """Leave the object nothing to show but its own mesh."""
    obj.instance_type = "NONE"
    for part in parts_of(obj):
        delete(scene, part)
    for modifier in obj.modifiers:
        modifier.show_viewport = False
    if obj.modifiers:
        once_committed(scene, obj.modifiers.clear)


def _remove(scene: Scene, obj: Object, root: Object) -> None:
    """Deletes a piece. A user's own object is never deleted: it goes on the shelf."""
    if has(obj, _USERS_OWN):
        shelve(scene, obj, root)
        return
    for part in parts_of(obj):
        delete(scene, part)
    for child in obj.children:
        hang(child, root)
    delete(scene, obj)


def hang(obj: Object, root: Object) -> None:
    """Parent the object to the root without moving it."""
    if obj.parent != root:
        parent_matrix = hall_matrix(obj, root) @ np.linalg.pinv(np.array(obj.matrix_basis))
        obj.parent, obj.parent_type = root, "OBJECT"
        obj.matrix_parent_inverse = Matrix(parent_matrix.tolist())


def _render_if_placed(obj: Object, layout: Layout, piece: Piece) -> None:
    waits = piece.pose is None or not reaches_hall(mesh_of(layout, piece), piece.pose)
    for member in (obj, *parts_of(obj)):
        if member.hide_render != waits:
            member.hide_render = waits


def _leave_edit_mode(objects: Iterable[Object]) -> None:
    """An object's mesh can't be replaced while it is being edited."""
    if any(map(is_being_edited, objects)) and bpy.context.mode == "EDIT_MESH":
        bpy.ops.object.mode_set(mode="OBJECT")
