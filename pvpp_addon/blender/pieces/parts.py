"""All the meshes that one object shows: its own, its instances, and those of its parts.

Sight and the studio both take them from here, so that a verdict and a picture can't differ.
"""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from bpy.types import Depsgraph, Object

from ...model import Floats
from ..pointers import not_none
from ..scene.tags import ROLE, Role, has
from .transforms import hall_matrix

SOLID_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}

_HAS_PARTS = "pvpp_has_parts"  # Only a piece with this flag is searched for children.
_NUMBER = "pvpp_part"
_FACELESS_TYPES = {"CURVES", "POINTCLOUD", "VOLUME", "GPENCIL", "GREASEPENCIL"}
_ITSELF: Floats = np.eye(4)


def parts_of(piece: Object) -> list[Object]:
    """The objects that hang from a piece, and count as some of its shape."""
    if not has(piece, _HAS_PARTS):
        return []
    parts = (child for child in piece.children if child.get(ROLE) == Role.PART)
    return sorted(parts, key=lambda part: (part.get(_NUMBER, 0), part.name))


def label_parts(piece: Object, parts: list[Object]) -> None:
    for number, part in enumerate(parts):
        piece[_HAS_PARTS], part[ROLE], part[_NUMBER] = True, Role.PART.value, number


def shown_objects(obj: Object, depsgraph: Depsgraph) -> Iterator[tuple[Object, Floats]]:
    """Each evaluated surface, with its matrix into the object's own coordinates.

    An instance's object is valid only until the next one is asked for.
    """
    for member in (obj, *parts_of(obj)):
        matrix = _ITSELF if member == obj else hall_matrix(member, obj)
        is_listed = may_instance(member) and not hides_instances(member, depsgraph)
        # Blender lists the mesh that it makes of a curve among that curve's instances.
        if member.type == "MESH" or (member.type in SOLID_TYPES and not is_listed):
            yield member if is_plain(member) else member.evaluated_get(depsgraph), matrix
        for instance, relative in _instances(member, depsgraph) if is_listed else ():
            if instance.type == "MESH":
                yield instance, matrix @ relative


def surface_key(shown: Any) -> tuple[int, int]:
    """A key that is equal for all instances of one surface."""
    return shown.data.as_pointer(), shown.original.as_pointer()


def is_plain(obj: Object) -> bool:
    """Whether the object's own surface is its mesh data, just as it is."""
    data = obj.data
    if not isinstance(data, bpy.types.Mesh) or obj.parent_type in ("ARMATURE", "LATTICE"):
        return False
    return not (obj.modifiers or data.shape_keys or data.is_editmode)


def is_simple(obj: Object) -> bool:
    """Whether the object shows its mesh data, and nothing else."""
    return is_plain(obj) and not may_instance(obj) and not has(obj, _HAS_PARTS)


def may_instance(obj: Object) -> bool:
    makers = (modifier.type in ("NODES", "PARTICLE_SYSTEM") for modifier in obj.modifiers)
    return obj.instance_type != "NONE" or any(makers)


def hides_instances(obj: Object, depsgraph: Depsgraph) -> bool:
    """Whether its instances can't be read: Blender lists none for an object that is hidden."""
    return may_instance(obj) and not obj.visible_get(view_layer=depsgraph.view_layer)


def shows_more_than_faces(obj: Object, depsgraph: Depsgraph) -> bool:
    """Whether it also shows hair, points, a volume or the like, which sight can't judge."""
    if not may_instance(obj):
        return False
    kinds = ((each.settings.type, each.settings.render_type) for each in obj.particle_systems)
    instances = (instance.type for instance, _ in _instances(obj, depsgraph))
    return ("HAIR", "PATH") in kinds or not _FACELESS_TYPES.isdisjoint(instances)


def _instances(obj: Object, depsgraph: Depsgraph) -> Iterator[tuple[Object, Floats]]:
    to_own = np.linalg.pinv(np.array(obj.evaluated_get(depsgraph).matrix_world, dtype=np.float64))
    for instance in depsgraph.object_instances:
        if instance.parent and instance.parent.original == obj:
            to_world = np.array(instance.matrix_world, dtype=np.float64)
            yield not_none(instance.object), to_own @ to_world
