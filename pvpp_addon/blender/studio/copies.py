"""Copies of the user's objects that stand still and depend on no other object."""

from collections.abc import Mapping, Sequence

import bpy
import numpy as np
from bpy.types import Collection, Depsgraph, Modifier, Object
from mathutils import Matrix

from ..surfaces import is_plain
from ..tags import ROLE, has
from ..transforms import hall_matrix, world_matrix


def copy_into(
    collection: Collection, objects: Sequence[Object], depsgraph: Depsgraph
) -> dict[Object, Object]:
    """The copies, by their originals. The first object is the root, whose copy is at the origin.

    They share meshes and materials with their originals.
    """
    root = objects[0]
    scale = abs(np.linalg.det(world_matrix(root)[:3, :3])) ** (1 / 3)
    copies = {obj: _still_copy(obj, depsgraph) for obj in objects}
    for obj in sorted(objects, key=_depth):
        _hang(obj, root, copies)
        _keep_brightness(copies[obj], scale)
        collection.objects.link(copies[obj])
    return copies


def _still_copy(obj: Object, depsgraph: Depsgraph) -> Object:
    copy: Object = obj.copy()
    copy.animation_data_clear()
    copy.constraints.clear()
    # A piece is pictured as the viewport shows it, because that is what sight has judged.
    is_baked = not is_plain(obj) if has(obj, ROLE) else any(map(_uses_objects, obj.modifiers))
    if obj.type == "MESH" and is_baked:
        copy.data = bpy.data.meshes.new_from_object(
            obj.evaluated_get(depsgraph), preserve_all_data_layers=True, depsgraph=depsgraph
        )
        copy.modifiers.clear()
    return copy


def _uses_objects(modifier: Modifier) -> bool:
    values = (getattr(modifier, setting.identifier) for setting in modifier.bl_rna.properties)
    return any(isinstance(value, Object | Collection) for value in values)


def _hang(obj: Object, root: Object, copies: Mapping[Object, Object]) -> None:
    """From the copy of its parent, where that puts it in the same place. Else from the root's."""
    copy = copies[obj]
    parent_inverse = obj.matrix_parent_inverse.copy()
    copy.parent, copy.parent_type = None if obj == root else copies.get(obj.parent), "OBJECT"
    copy.matrix_parent_inverse = parent_inverse
    wanted = hall_matrix(obj, root)
    if copy.parent is None or not np.allclose(hall_matrix(copy, copies[root]), wanted, atol=1e-5):
        copy.parent = None if obj == root else copies[root]
        copy.delta_location = copy.delta_rotation_euler = (0, 0, 0)
        copy.delta_scale = (1, 1, 1)
        copy.matrix_basis = Matrix(wanted.tolist())
        shear = wanted @ np.linalg.pinv(np.array(copy.matrix_basis))
        copy.matrix_parent_inverse = Matrix(shear.tolist())


def _keep_brightness(copy: Object, scale: float) -> None:
    """An artist's own light was set for the size that the hall has in their scene."""
    is_own_lamp = copy.type == "LIGHT" and not has(copy, ROLE) and copy.data.type != "SUN"  # type: ignore[union-attr]
    if is_own_lamp and scale and not np.isclose(scale, 1):
        copy.data = copy.data.copy()
        copy.data.energy /= scale**2  # type: ignore[union-attr]


def _depth(obj: Object) -> int:
    return 1 + _depth(obj.parent) if obj.parent else 0
