"""Between an object's float32 transform and an exact pose in the hall."""

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ..model.arrays import Floats
from ..model.pose import Pose

_POSE = "pvpp_pose"
_WAITING = "pvpp_waiting"

# Above float32's noise, and below the step to which new poses are rounded.
_SAME_PLACE = 2e-5
_SAME_SIZE = 1e-4
_STRETCH_DECIMALS = 5

UNSTRETCHED: Floats = np.eye(3)


def world_matrix(obj: Object) -> Floats:
    """Worked out from the parents where it can be, as a hidden object's `matrix_world` is stale."""
    if _is_evaluated(obj):
        return np.array(obj.matrix_world, dtype=np.float64)
    return world_matrix(obj.parent) @ _local(obj) if obj.parent else _basis(obj)


def hall_matrix(obj: Object, root: Object) -> Floats:
    """From the object's coordinates to the hall's, past the root's transform where possible."""
    if obj == root:
        return np.eye(4)
    if obj.parent is None or _is_evaluated(obj):
        return np.linalg.pinv(world_matrix(root)) @ world_matrix(obj)
    return hall_matrix(obj.parent, root) @ _local(obj)


def to_world(root: Object, points: Floats) -> Floats:
    return transformed(world_matrix(root), points)


def to_hall(root: Object, points: Floats) -> Floats:
    return transformed(np.linalg.pinv(world_matrix(root)), points)


def transformed(matrix: Floats, points: Floats) -> Floats:
    moved: Floats = points @ matrix[:3, :3].T + matrix[:3, 3]
    return moved


def split(matrix: Floats) -> tuple[Floats, Floats]:
    """A rotation, and the stretch (scale, shear, mirroring) that comes before it."""
    linear = matrix[:3, :3]
    if np.abs(linear.T @ linear - UNSTRETCHED).max() < _SAME_PLACE and np.linalg.det(linear) > 0:
        return linear, UNSTRETCHED
    unmirrored = linear * (-1, 1, 1) if np.linalg.det(linear) < 0 else linear
    left, _, right = np.linalg.svd(unmirrored)
    left[:, 2] *= np.sign(np.linalg.det(left @ right))  # Matters only for a piece scaled flat.
    rotation = left @ right
    stretch = rotation.T @ linear
    if np.abs(stretch - UNSTRETCHED).max() < _SAME_SIZE:
        return rotation, UNSTRETCHED
    return rotation, stretch.round(_STRETCH_DECIMALS) + 0.0


def recorded_pose(obj: Object, location: Floats, rotation: Floats) -> Pose | None:
    """The exact pose that the object was given, if it still stands there."""
    if _POSE not in obj:
        return None
    x, y, z, turn_x, turn_y, turn_z = obj[_POSE]
    pose = Pose((x, y, z), (turn_x, turn_y, turn_z))
    drift = np.abs(location - pose.location).max() / max(1.0, abs(x) / 8, abs(y) / 8, abs(z) / 8)
    return pose if max(drift, np.abs(rotation - pose.matrix).max()) < _SAME_PLACE else None


def was_parked(obj: Object) -> bool:
    """Whether its recorded pose is only a spot beside the board."""
    return bool(obj.get(_WAITING))


def place(obj: Object, root: Object, pose: Pose, stretch: Floats, *, parked: bool) -> None:
    """Hang the object from the root at this pose, whatever the user had done to its transform."""
    if obj.parent != root or obj.parent_type != "OBJECT":
        obj.parent, obj.parent_type = root, "OBJECT"
    for constraint in obj.constraints:
        constraint.enabled = False
    obj.rotation_mode = "XYZ"
    obj.delta_location = obj.delta_rotation_euler = (0, 0, 0)
    obj.delta_scale = (1, 1, 1)
    scale = np.diag(stretch)
    obj.location, obj.scale = pose.location, scale.tolist()
    obj.rotation_euler = np.radians(pose.rotation).tolist()
    shear = np.eye(4)
    if (stretch != np.diag(scale)).any():  # Only the parent inverse can hold a shear.
        obj.scale = (1, 1, 1)
        shear[:3, :3] = pose.matrix @ stretch @ pose.matrix.T
        shear[:3, 3] = pose.location - shear[:3, :3] @ pose.location
    obj.matrix_parent_inverse = Matrix(shear.tolist())
    obj[_POSE] = [float(value) for value in (*pose.location, *pose.rotation)]
    obj[_WAITING] = parked


def _is_evaluated(obj: Object) -> bool:
    """Whether only Blender can say where the object is."""
    constrained = any(constraint.enabled for constraint in obj.constraints)
    return constrained or obj.rigid_body is not None or obj.parent_type != "OBJECT"


def _basis(obj: Object) -> Floats:
    return np.array(obj.matrix_basis, dtype=np.float64)


def _local(obj: Object) -> Floats:
    return np.array(obj.matrix_parent_inverse, dtype=np.float64) @ _basis(obj)
