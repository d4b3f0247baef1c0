"""Copies of the user's objects that stand still and depend on no other object."""

from collections.abc import Mapping, Sequence
from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Depsgraph, Object

from ...pieces.parts import SOLID_TYPES, hides_instances, shows_more_than_faces
from ...pieces.surfaces import is_evaluated
from ...pieces.transforms import follows_its_scene, hall_matrix, set_matrix, world_matrix
from ...scene.tags import ROLE, Role, has
from ...scenery.door_rig import new_rig_object
from .freezing import frozen_decor, frozen_piece

_TRANSFORM = (  # The mode comes first, as setting it converts the rotation.
    *("rotation_mode", "matrix_parent_inverse"),
    *("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale"),
    *("delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale"),
)
_CHANGING_MODIFIERS = {
    *("NODES", "PARTICLE_SYSTEM", "CLOTH", "SOFT_BODY", "DYNAMIC_PAINT", "EXPLODE"),
    *("WAVE", "BUILD", "OCEAN", "MESH_CACHE", "MESH_SEQUENCE_CACHE"),
}


def copy_into(
    collection: Collection, objects: Sequence[Object], depsgraph: Depsgraph
) -> dict[Object, Object]:
    """The copies, by their originals. The first object is the root, whose copy is at the origin.

    They share meshes and materials with their originals.
    """
    root = objects[0]
    scale = abs(np.linalg.det(world_matrix(root)[:3, :3])) ** (1 / 3)
    copies, parts = {}, []
    for obj in objects:
        copies[obj], *instances = _still_copy(obj, root, depsgraph)
        parts += instances
    for obj in sorted(objects, key=_depth):
        _hang(obj, root, copies)
        _keep_brightness(copies[obj], scale)
        _keep_light_links(copies[obj], copies)
    for copy in (*copies.values(), *parts):
        collection.objects.link(copy)
    return copies


def _still_copy(obj: Object, root: Object, depsgraph: Depsgraph) -> list[Object]:
    """The copy, then a child for each instance that it can no longer make itself."""
    role = obj.get(ROLE)
    if role in (Role.FURNITURE, Role.GHOST):
        return frozen_piece(obj, depsgraph)
    if role in (Role.CAMERA, Role.PLATE):
        return [new_rig_object(Role(role), root)]
    can_freeze = is_evaluated(obj, depsgraph) and not hides_instances(obj, depsgraph)
    if can_freeze and _needs_its_scene(obj) and not shows_more_than_faces(obj, depsgraph):
        return frozen_decor(obj, depsgraph)
    copy: Object = obj.copy()
    copy.animation_data_clear()
    copy.constraints.clear()
    return [copy]


def _needs_its_scene(obj: Object) -> bool:
    """Whether what a surface shows may depend on other objects, or on the frame."""
    if obj.type not in SOLID_TYPES or obj.instance_type != "NONE":
        return False
    if obj.rigid_body or obj.parent_type != "OBJECT" or getattr(obj.data, "shape_keys", None):
        return True
    kinds = {modifier.type for modifier in obj.modifiers}
    return bool(kinds & _CHANGING_MODIFIERS) or any(map(_uses_objects, (obj.data, *obj.modifiers)))


def _uses_objects(owner: Any) -> bool:
    pointers = (each for each in owner.bl_rna.properties if each.type == "POINTER")
    return any(
        isinstance(getattr(owner, each.identifier), Object | Collection) for each in pointers
    )


def _hang(obj: Object, root: Object, copies: Mapping[Object, Object]) -> None:
    """Parents a copy to that of its nearest copied ancestor, in the same place in the hall."""
    copy = copies[obj]
    parent = obj.parent
    while parent is not None and (parent not in copies or parent.type == "CURVE"):
        parent = parent.parent
    copy.parent, copy.parent_type = None if obj == root else copies[parent or root], "OBJECT"
    if obj == root or parent is None or parent != obj.parent or follows_its_scene(obj):
        set_matrix(copy, hall_matrix(obj, root if obj == root else parent or root))
    else:
        for name in _TRANSFORM:
            setattr(copy, name, getattr(obj, name))


def _keep_brightness(copy: Object, scale: float) -> None:
    """Rescales the power of an artist's own light, which was set for their hall's scale."""
    lamp: Any = copy.data
    is_own_lamp = copy.type == "LIGHT" and not has(copy, ROLE) and lamp.type != "SUN"
    if is_own_lamp and scale and not np.isclose(scale, 1):
        lamp = copy.data = lamp.copy()
        lamp.energy /= scale**2


def _keep_light_links(copy: Object, copies: Mapping[Object, Object]) -> None:
    """Points a light's links, if it shines on some objects only, at their copies."""
    for name in ("receiver_collection", "blocker_collection"):
        if linked := getattr(copy.light_linking, name):
            twin = bpy.data.collections.new(linked.name)
            for member, state in _link_states(linked).items():
                if member in copies:
                    twin.objects.link(copies[member])
                    twin.collection_objects[-1].light_linking.link_state = state
            setattr(copy.light_linking, name, twin)


def _link_states(linked: Any) -> dict[Object, Any]:
    groups = zip(
        (child.all_objects for child in linked.children), linked.collection_children, strict=True
    )
    singles = zip(([obj] for obj in linked.objects), linked.collection_objects, strict=True)
    return {
        obj: link.light_linking.link_state for some, link in (*groups, *singles) for obj in some
    }


def _depth(obj: Object) -> int:
    return 1 + _depth(obj.parent) if obj.parent else 0
