"""Use as Furniture."""

import bpy
import numpy as np
from bpy.types import Context, Object, Scene
from mathutils import Matrix

from .....blender.pieces.arrange import adopt, move_pieces
from .....blender.pieces.parts import SOLID_TYPES, may_instance
from .....blender.pieces.surfaces import triangles_of
from .....blender.pieces.transforms import hall_matrix, place, pose_of, transformed
from .....blender.pointers import not_none, scene_of
from .....blender.scene.snapshot import evaluated
from .....blender.scene.tags import ROLE, hall_root, has
from .....blender.scene.transaction import once_committed
from .....model import Floats, Message, Pose
from .....rules.placement import upright
from ....core import watch
from .. import editing
from ..pieces import Adding

_SAME_SURFACE = 1e-4


class PVPP_OT_use_as_furniture(Adding):
    """Make the selected object a piece of furniture, as it shows with its modifiers"""

    bl_idname, bl_label = "pvpp.use_as_furniture", "Use as Furniture"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        obj = context.active_object
        if obj is None or obj.type not in SOLID_TYPES or has(obj, ROLE):
            return Message("Select a mesh of your own first")
        return None

    def run(self, context: Context) -> Message:
        scene, obj = scene_of(context), not_none(context.active_object)
        if watch.required(context).stored.puzzle:  # A deleted piece's id may still be listed.
            editing.change(context, editing.current(context))
        piece_id = adopt(scene, obj)
        if not _take_tilt_as_upright(scene, obj):
            tilted = Message(
                "“{name}” is tilted, and will turn over when it snaps: apply its rotation to "
                "keep it this way up",
                name=obj.name,
            )
            self.warn(tilted)
        snapshot = watch.required(context)
        if snapshot.layout.piece(piece_id).pose is None:
            move_pieces(scene, snapshot.layout, {piece_id: None})
            if snapshot.stored.puzzle:
                free = snapshot.document.required_puzzle.free
                editing.change_puzzle(context, free=(*free, piece_id))
        return Message("“{name}” is furniture now", name=obj.name)


def _take_tilt_as_upright(scene: Scene, obj: Object) -> bool:
    """Put the object's tilt into its mesh, unless that would show. Gives whether it is upright.

    A plane that was turned on edge is meant to stand so, and not to lie flat on the grid.
    """
    root, data = hall_root(scene), obj.data
    standing = pose_of(obj, root)
    if upright(standing.pose):
        return True
    if not isinstance(data, bpy.types.Mesh) or obj.children or obj.constraints or may_instance(obj):
        return False
    x, y, z = standing.pose.rotation
    tilt, before = Pose(standing.pose.location, (x, y, 0.0)).matrix, _surface(scene, obj)
    turned = data.copy()
    turned.transform(Matrix(tilt.tolist()).to_4x4(), shape_keys=True)
    obj.data = turned
    level = Pose(standing.pose.location, (0.0, 0.0, z))
    place(obj, root, level, (tilt @ standing.stretch @ tilt.T).round(6), parked=True)
    after = _surface(scene, obj)
    if before.shape != after.shape or np.abs(before - after).max() > _SAME_SURFACE:
        obj.data = data
        place(obj, root, standing.pose, standing.stretch, parked=True)
        bpy.data.meshes.remove(turned)
        return False
    once_committed(scene, lambda: _give_way(data, turned))
    return True


def _give_way(data: bpy.types.Mesh, successor: bpy.types.Mesh) -> None:
    if not data.users:
        name = data.name
        bpy.data.meshes.remove(data)
        successor.name = name


def _surface(scene: Scene, obj: Object) -> Floats:
    """The coordinates of its vertices in the hall, sorted, since a modifier may reorder them."""
    corners = np.unique(triangles_of(obj.evaluated_get(evaluated(scene))).reshape(-1, 3), axis=0)
    return np.sort(transformed(hall_matrix(obj, hall_root(scene)), corners), axis=0)
