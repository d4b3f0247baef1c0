"""Making the objects show a layout. Nothing here changes the stored document."""

from collections.abc import Collection, Iterable, Mapping

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from ...model import Floats, Furniture, Ghost, Layout, Message, Piece, Pose, PvppError
from ...shapes.catalogue import mesh_of, shape_of, shape_set
from ..own_models.backup import follow_play, forget_backup, is_in_play
from ..own_models.matching import stretch_as
from ..own_models.mending import mend
from ..scene import stored
from ..scene.snapshot import HallSnapshot, evaluated, read_hall
from ..scene.tags import ROLE, hall_root, has
from ..scene.transaction import delete, once_committed
from .cloth import cover
from .identity import free_id, keep_id, label, piece_objects
from .look import is_see_through
from .parking import parking_poses
from .parts import follow_parts, gather_parts, members_of, parts_of, triangle_count
from .piece_data import data_for, forget_see_through, forget_unused, is_painted_as
from .piece_snapshot import PieceSnapshot, read_piece
from .reach import reaches_hall
from .shelf import USERS_OWN, is_users_own, shelve, shelved_models, unshelve
from .surfaces import Surfaces, is_being_edited
from .traits import set_traits, traits_of
from .transforms import UNSTRETCHED, hall_matrix, place, pose_of, take_tilt_as_upright


def show(
    scene: Scene, layout: Layout, only: Collection[str] | None = None, *, opening: bool = False
) -> None:
    """Add, remove, mend and move pieces until they are the layout's: all, or `only` these ids.

    An object that already has the right shape is kept, with its materials and modifiers. So is a
    user's own that can be mended. When `opening` a document, it must also have that one's look.
    """
    root = hall_root(scene)
    stored.require_local(root)
    objects, spots = piece_objects(scene, root), parking_poses(layout)
    _leave_edit_mode(objects.values())
    if opening:
        forget_see_through(root)
    surfaces = Surfaces(evaluated(scene))
    wanted = {piece.id: piece for piece in layout.pieces if only is None or piece.id in only}
    chosen = {key: obj for key, obj in objects.items() if only is None or key in only}
    snapshots = {key: read_piece(key, obj, root, layout, surfaces) for key, obj in chosen.items()}
    stretches: dict[str, Floats] = {}  # Of the objects that are kept.
    for key in sorted(chosen.keys() & wanted.keys()):
        obj, found, piece = chosen[key], snapshots[key], wanted[key]
        if is_users_own(obj) and isinstance(piece, Furniture):
            shape = shape_of(layout, piece)
            stretch = stretch_as(found.shape, found.stretch, shape, with_look=opening)
            if stretch is None and not opening:
                stretch = mend(scene, obj, piece, layout)
        else:
            stretch = found.stretch if _matches(obj, found, piece, layout) else None
        if stretch is not None:
            stretches[key] = stretch
    for key in sorted(chosen.keys() - stretches.keys()):
        if key not in wanted or is_users_own(chosen[key]) or chosen[key].type != "MESH":
            _remove(scene, objects.pop(key), root)
    for key, piece in wanted.items():
        if opening and key not in objects and (own := _take_from_shelf(scene, piece, layout)):
            objects[key], stretches[key] = own
        obj = objects[key] if key in stretches else _built(scene, objects.get(key), piece, layout)
        if opening and key not in stretches:
            _drop_see_through_overrides(obj)
        stretch = stretches.get(key, UNSTRETCHED)
        keep_id(obj, key)
        set_traits(obj, shape_of(layout, piece).traits)
        place(obj, root, piece.pose or spots[key], stretch, parked=piece.pose is None)
        cover(obj, layout.covered_mirror)
        _render_if_placed(obj, layout, piece)
    if opening or not is_in_play(root):
        follow_play(scene)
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
    for freed in follow_parts(scene, objects.values()):
        freed.hide_render = False
        cover(freed, False)
    for piece in snapshot.layout.pieces:
        if objects[piece.id].library is None:
            keep_id(objects[piece.id], piece.id)
            _render_if_placed(objects[piece.id], snapshot.layout, piece)


def adopt(scene: Scene, obj: Object) -> str:
    """Make one of the user's objects a piece of furniture, where it stands, and give its id.

    All that hangs from it and shows belongs to the piece. It keeps any traits that it has.
    """
    root = hall_root(scene)
    stored.require_local(root)
    if has(obj, ROLE):
        raise PvppError(Message("“{name}” is part of a hall already", name=obj.name))
    if obj.library or root in obj.children_recursive:
        raise PvppError(
            Message("“{name}” is linked or carries the hall: use a copy", name=obj.name)
        )
    if not triangle_count(obj, evaluated(scene)):
        raise PvppError(Message("“{name}” has no faces, so it can't be furniture", name=obj.name))
    piece_id = free_id(obj.name.strip().lower() or "furniture", piece_objects(scene, root))
    _enrol(obj, root, piece_id)
    cover(obj, stored.load(root).layout.covered_mirror)
    tidy(scene, read_hall(scene))
    return piece_id


def _enrol(obj: Object, root: Object, piece_id: str) -> None:
    unshelve(obj)
    hang(obj, root)
    take_tilt_as_upright(obj, root)
    label(obj, Furniture(piece_id, piece_id))
    gather_parts(obj)
    obj[USERS_OWN] = True


def _take_from_shelf(scene: Scene, piece: Piece, layout: Layout) -> tuple[Object, Floats] | None:
    """Make the shelved model that has the piece's shape that piece. Gives it, and its stretch."""
    shape = layout.shapes.get(piece.shape) if isinstance(piece, Furniture) else None
    if shape is None:
        return None
    root = hall_root(scene)
    for obj in shelved_models(scene):
        if not obj.library and traits_of(obj).name == shape.traits.name:
            stretch = pose_of(obj, root).stretch
            found = Surfaces(evaluated(scene)).read(obj, stretch).shape
            fitting = stretch_as(found, stretch, shape, with_look=True)
            if fitting is not None and obj.visible_get():
                _enrol(obj, root, piece.id)
                return obj, fitting
    return None


def _matches(obj: Object, found: PieceSnapshot, piece: Piece, layout: Layout) -> bool:
    """Whether the object is this piece already, wherever it stands."""
    if isinstance(piece, Ghost):
        return not found.altered and found.piece.at(None) == piece.at(None)
    if found.altered:
        own = layout.shapes.get(piece.shape)
        has_look = own is None or found.shape.appearance == own.appearance
    else:
        has_look = found.piece.at(None) == piece.at(None) and is_painted_as(obj, piece, layout)
    return has_look and found.shape.mesh == mesh_of(layout, piece)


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


def _drop_see_through_overrides(obj: Object) -> None:
    """A material that is linked to the object outlasts its mesh."""
    for slot in obj.material_slots:
        if slot.link == "OBJECT" and is_see_through(slot.material):
            slot.link = "DATA"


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
    if is_users_own(obj):
        forget_backup(obj)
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
    for member in members_of(obj):
        if member.hide_render != waits:
            member.hide_render = waits


def _leave_edit_mode(objects: Iterable[Object]) -> None:
    """An object's mesh can't be replaced while it is being edited."""
    members = (member for obj in objects for member in members_of(obj))
    if any(map(is_being_edited, members)) and bpy.context.mode == "EDIT_MESH":
        bpy.ops.object.mode_set(mode="OBJECT")
