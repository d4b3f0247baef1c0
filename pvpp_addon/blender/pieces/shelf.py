"""Where the user's own models wait while they are in no puzzle: a row north of the hall.

A shelved model hangs from no hall, and is neither a piece nor decor.
"""

from itertools import product

import numpy as np
from bpy.types import Object, Scene

from ...model import Floats, Pose
from ..scene.snapshot import evaluated
from ..scene.tags import ID, ROLE, Role, has
from .cloth import cover
from .identity import SHAPE, unlabel
from .parts import parts_of, shown_objects
from .transforms import hall_matrix, place, pose_of, set_matrix, transformed, world_matrix

USERS_OWN = "pvpp_users_own"
_SHELVED = "pvpp_shelved"
_BOX = "pvpp_shelf_box"  # In the model's own coordinates. Blender can't measure a hidden one.
# In hall coordinates: where the row starts, beyond the lobby and the trays.
_WEST, _SOUTH = -1.0, 9.0
_GAP = 0.4


def shelve(scene: Scene, obj: Object, root: Object) -> None:
    """Stand a model in the row's first gap, with all that it carries. It is never deleted."""
    _leave_pieces_behind(obj, root)
    for member in (obj, *parts_of(obj)):
        cover(member, False)
        member.hide_render = False
    obj[_SHELVED], obj[_BOX] = True, _own_box(scene, obj).ravel().tolist()
    others = (o for o in scene.objects if o != obj and has(o, _BOX) and not has(o, ROLE))
    taken = [_moved_box(other, hall_matrix(other, root)) for other in others]
    in_hall, stretch = np.eye(4), pose_of(obj, root).stretch
    in_hall[:3, :3] = stretch
    low, high = _moved_box(obj, in_hall)
    in_hall[:3, 3] = (_first_gap(high - low, taken), _SOUTH, 0.0) - low
    place(obj, root, Pose((0.0, 0.0, 0.0)), stretch, parked=True)  # Stops whatever moves it.
    obj.parent = None
    set_matrix(obj, world_matrix(root) @ in_hall)
    for name in (ROLE, ID, SHAPE):
        obj.pop(name, None)
    obj.update_tag()


def unshelve(obj: Object) -> None:
    """Let a shelved model become a piece again."""
    obj.pop(_SHELVED, None)


def release(obj: Object) -> None:
    """Make a shelved model an ordinary object, where it stands. The row keeps clear of it."""
    for part in parts_of(obj):
        unlabel(part)
    unshelve(obj)
    obj.update_tag()


def is_users_own(piece: Object) -> bool:
    """Whether the piece goes on the shelf when it leaves the hall."""
    return has(piece, USERS_OWN)


def shelved_models(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if _is_shelved_model(obj)]


def is_shelved(obj: Object | None) -> bool:
    """Whether the object is a shelved model, or hangs from one."""
    if obj is None or obj.get(ROLE) not in (None, Role.PART):
        return False
    return _is_shelved_model(obj) or is_shelved(obj.parent)


def _is_shelved_model(obj: Object) -> bool:
    return has(obj, _SHELVED) and not has(obj, ROLE)


def _leave_pieces_behind(obj: Object, root: Object) -> None:
    """Hang from the root whatever of the hall's the user has parented to the model."""
    for child in obj.children:
        if child.get(ROLE) in (None, Role.PART):
            _leave_pieces_behind(child, root)
        else:
            in_hall = hall_matrix(child, root)
            child.parent, child.parent_type = root, "OBJECT"
            set_matrix(child, in_hall)


def _own_box(scene: Scene, obj: Object) -> Floats:
    surfaces = shown_objects(obj, evaluated(scene))
    corners = [transformed(matrix, np.array(shown.bound_box)) for shown, matrix in surfaces]
    return _box(np.concatenate(corners) if corners else np.zeros((1, 3)))


def _moved_box(obj: Object, matrix: Floats) -> Floats:
    corners = np.array(list(product(*np.array(obj[_BOX]).reshape(2, 3).T)))
    return _box(transformed(matrix, corners))


def _box(points: Floats) -> Floats:
    return np.array([points.min(axis=0), points.max(axis=0)])


def _first_gap(size: Floats, taken: list[Floats]) -> float:
    """The westmost x from which a box of this size stands clear of the others."""
    west = _WEST
    for low, high in sorted(box.tolist() for box in taken):
        is_in_row = low[1] < _SOUTH + size[1] and high[1] > _SOUTH
        if is_in_row and low[0] < west + size[0] + _GAP / 2:
            west = max(west, high[0] + _GAP)
    return west
