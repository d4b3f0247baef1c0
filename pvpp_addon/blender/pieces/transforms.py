"""Between an object's float32 transform and an exact pose in the hall."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ...model import Floats, Message, Pose, PvppError, as_point
from .animation import hold_still

_POSE = "pvpp_pose"
# The part of an object's rotation that belongs to its shape, as Euler angles in degrees.
_TILT = "pvpp_tilt"
_ORIGIN = (0.0, 0.0, 0.0)

# Above float32's noise, and below the step to which new poses are rounded.
_SAME_PLACE = 2e-5
_FLOAT32 = 2e-7
_SAME_SIZE = 1e-4
_STRETCH_DECIMALS = 5

UNSTRETCHED: Floats = np.eye(3)


def world_matrix(obj: Object) -> Floats:
    """An object's world matrix, from its parents where possible: a hidden one's own is stale."""
    if follows_its_scene(obj):
        return np.array(obj.matrix_world, dtype=np.float64)
    return world_matrix(obj.parent) @ _local(obj) if obj.parent else _basis(obj)


def hall_matrix(obj: Object, root: Object) -> Floats:
    """The matrix from an object's coordinates to the hall's, avoiding the root's if possible."""
    if obj == root:
        return np.eye(4)
    if obj.parent is None or follows_its_scene(obj):
        return np.linalg.pinv(world_matrix(root)) @ world_matrix(obj)
    return _local(obj) if obj.parent == root else hall_matrix(obj.parent, root) @ _local(obj)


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


@dataclass(frozen=True, eq=False)
class ObjectPose:
    """An object's pose and stretch. It `is_exact` if the pose is as it was given, not rounded.

    The stretch is all that comes before the pose: scale, shear, and the tilt that stands it up.
    """

    pose: Pose
    stretch: Floats
    is_exact: bool


def pose_of(obj: Object, root: Object) -> ObjectPose:
    matrix = hall_matrix(obj, root)
    if not np.isfinite(matrix).all():
        raise PvppError(Message("The transform of “{name}” is not a number", name=obj.name))
    return _pose_and_stretch(
        matrix.tobytes(), tuple(obj.get(_POSE) or ()), tuple(obj.get(_TILT) or ())
    )


def take_tilt_as_upright(obj: Object, root: Object) -> None:
    """Make the way up that the object has its upright, without changing the object's transform."""
    obj.pop(_TILT, None)
    obj.pop(_POSE, None)
    x, y, _ = pose_of(obj, root).pose.rotation
    if x or y:
        obj[_TILT] = [float(x), float(y), 0.0]


@lru_cache(maxsize=1024)  # In a drag, all pieces but one stay as they were.
def _pose_and_stretch(
    packed: bytes, given: tuple[float, ...], tilt: tuple[float, ...]
) -> ObjectPose:
    matrix = np.frombuffer(packed).reshape(4, 4)
    location, (rotation, stretch) = matrix[:3, 3], split(matrix)
    pose = Pose(*map(as_point, np.reshape(given, (2, 3)))) if len(given) == 6 else None
    if len(tilt) == 3:
        tilting = Pose(_ORIGIN, as_point(np.array(tilt))).matrix
        was_put_so = pose is not None and _are_same(rotation, pose.matrix @ tilting)
        # Apply Rotation moves the tilt into the mesh, and leaves the object unturned.
        if was_put_so or not _are_same(rotation, UNSTRETCHED):
            rotation, stretch = rotation @ tilting.T, tilting @ stretch
    if pose:
        # Far from the origin, float32's steps outgrow a fixed tolerance.
        in_place = np.allclose(location, pose.location, rtol=_FLOAT32, atol=_SAME_PLACE)
        if in_place and _are_same(rotation, pose.matrix):
            return ObjectPose(pose, stretch, is_exact=True)
    return ObjectPose(Pose.from_matrix(location, rotation).rounded(), stretch, is_exact=False)


def _are_same(first: Floats, second: Floats) -> bool:
    return bool(np.abs(first - second).max() < _SAME_PLACE)


def place(obj: Object, root: Object, pose: Pose, stretch: Floats, *, parked: bool) -> None:
    """Hang the object from the root at this pose, whatever the user had done to its transform."""
    if obj.parent != root or obj.parent_type != "OBJECT":
        obj.parent, obj.parent_type = root, "OBJECT"
    hold_still(obj)
    obj.rotation_mode = "XYZ"
    obj.delta_location = obj.delta_rotation_euler = (0, 0, 0)
    obj.delta_scale = (1, 1, 1)
    turned = pose
    tilting, untilted = split(stretch)
    if np.abs(tilting - UNSTRETCHED).max() < _SAME_SIZE:
        obj.pop(_TILT, None)
    else:
        tilt, stretch = Pose.from_matrix(np.zeros(3), tilting).rounded(), untilted
        obj[_TILT] = [float(angle) for angle in tilt.rotation]
        turned = Pose.from_matrix(np.zeros(3), pose.matrix @ tilt.matrix)
    scale = np.diag(stretch)
    obj.location, obj.scale = pose.location, scale.tolist()
    obj.rotation_euler = np.radians(turned.rotation).tolist()
    shear = np.eye(4)
    if (stretch != np.diag(scale)).any():  # Only the parent inverse can hold a shear.
        obj.scale = (1, 1, 1)
        shear[:3, :3] = turned.matrix @ stretch @ turned.matrix.T
        shear[:3, 3] = pose.location - shear[:3, :3] @ pose.location
    obj.matrix_parent_inverse = Matrix(shear.tolist())
    if parked:  # A spot beside the board is no pose of the piece's.
        obj.pop(_POSE, None)
    else:
        obj[_POSE] = [float(value) for value in (*pose.location, *pose.rotation)]


def set_matrix(obj: Object, matrix: Floats) -> None:
    """Give an object any matrix under its parent. Only the parent inverse can hold a shear."""
    obj.delta_location = obj.delta_rotation_euler = (0, 0, 0)
    obj.delta_scale, obj.rotation_mode = (1, 1, 1), "XYZ"
    obj.matrix_basis = Matrix(matrix.tolist())
    obj.matrix_parent_inverse.identity()
    if not np.allclose(_basis(obj), matrix, atol=_SAME_PLACE / 10):
        obj.matrix_basis, obj.matrix_parent_inverse = Matrix(), Matrix(matrix.tolist())


def follows_its_scene(obj: Object) -> bool:
    """Whether more than its own transform and its parent's decides where the object is."""
    constrained = any(constraint.enabled for constraint in obj.constraints)
    on_path = obj.parent is not None and obj.parent.type == "CURVE"
    return constrained or on_path or obj.rigid_body is not None or obj.parent_type != "OBJECT"


def _basis(obj: Object) -> Floats:
    return np.array(obj.matrix_basis, dtype=np.float64)


def _local(obj: Object) -> Floats:
    return np.array(obj.matrix_parent_inverse, dtype=np.float64) @ _basis(obj)
