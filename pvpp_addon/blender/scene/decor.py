"""The user's own objects. They render, but never block sight."""

from collections.abc import Iterator

import numpy as np
from bpy.types import Depsgraph, Object, Scene

from ...geometry.body import HALL_BOUNDS
from ...geometry.clipping import clip
from ...model import Floats
from ..pieces.parts import SOLID_TYPES
from ..pieces.shelf import is_shelved
from ..pieces.surfaces import triangles_of
from ..pieces.transforms import transformed, world_matrix
from ..pointers import not_none
from .snapshot import evaluated
from .tags import ROLE, hall_root, has

# A rug or a picture lies on the hall's bounds without standing in anyone's way.
_INSIDE = HALL_BOUNDS + np.array([[0.01], [-0.01]])


def decor_inside(scene: Scene) -> tuple[str, ...]:
    """The names of the objects that stand in the hall and are neither pieces nor shelved."""
    to_hall = np.linalg.pinv(world_matrix(hall_root(scene)))
    names: set[str] = set()
    for obj, matrix, owner in decor_surfaces(evaluated(scene)):
        is_decor = not (owner.hide_render or is_shelved(owner))
        if is_decor and owner.name not in names and _enters(obj, to_hall @ matrix):
            names.add(owner.name)
    return tuple(sorted(names))


def decor_surfaces(depsgraph: Depsgraph) -> Iterator[tuple[Object, Floats, Object]]:
    """Each evaluated surface of the user's, its world matrix, and the object that puts it there.

    An instance's object is valid only until the next one is asked for.
    """
    for instance in depsgraph.object_instances:
        obj = not_none(instance.object)
        owner = not_none((instance.parent or obj).original)
        if obj.type in SOLID_TYPES and not has(owner, ROLE):
            yield obj, np.array(instance.matrix_world, dtype=np.float64), owner


def _enters(obj: Object, to_hall: Floats) -> bool:
    low, high = _INSIDE
    box = transformed(to_hall, np.array(obj.bound_box))
    if (box.max(axis=0) < low).any() or (box.min(axis=0) > high).any():
        return False
    inside = transformed(to_hall, triangles_of(obj))
    for axis, start, end in zip(np.eye(3), low, high, strict=True):
        inside = clip(clip(inside, axis, start), -axis, -end)
    return len(inside) > 0
