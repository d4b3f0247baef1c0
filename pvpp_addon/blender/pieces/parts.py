"""All the meshes that one object shows: its own, its instances, and those of its parts.

Sight and the studio both take them from here, so that a verdict and a picture can't differ.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import bpy
import numpy as np
from bpy.types import Depsgraph, Object, Scene

from ...model import Floats
from ..pointers import not_none
from ..scene.tags import ROLE, Role, has
from .transforms import hall_matrix

SOLID_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}

_HAS_PARTS = "pvpp_has_parts"  # Only a piece with this flag is searched for children.
_GATHERS = "pvpp_gathers_parts"  # With this flag, whatever hangs from it and shows is a part.
_PIECE_ROLES: tuple[object, ...] = (Role.FURNITURE, Role.GHOST)
_NUMBER = "pvpp_part"
_FACELESS_TYPES = {"CURVES", "POINTCLOUD", "VOLUME", "GPENCIL", "GREASEPENCIL"}
_ITSELF: Floats = np.eye(4)


def parts_of(piece: Object) -> list[Object]:
    """The objects that hang from a piece, and count as some of its shape."""
    if has(piece, _GATHERS):
        return model_parts(piece)
    return _in_order(filter(_is_labelled, piece.children)) if has(piece, _HAS_PARTS) else []


def model_parts(model: Object) -> list[Object]:
    """The descendants, at any depth, that are the object's parts if it is a piece.

    One that is labelled stays a part while hidden, since we keep waiting pieces from rendering.
    """
    return _in_order(
        obj
        for obj in model.children_recursive
        if _carries(model, obj) and (_is_labelled(obj) or (not has(obj, ROLE) and _shows(obj)))
    )


def members_of(piece: Object) -> list[Object]:
    """The piece's own object, then its parts."""
    return [piece, *parts_of(piece)]


def piece_above(obj: Object) -> Object | None:
    """The nearest piece that the object hangs from, or is."""
    ancestor: Object | None = obj
    while ancestor and ancestor.get(ROLE) not in _PIECE_ROLES:
        ancestor = ancestor.parent
    return ancestor


def label_parts(piece: Object, parts: list[Object]) -> None:
    for number, part in enumerate(parts):
        piece[_HAS_PARTS], part[ROLE], part[_NUMBER] = True, Role.PART.value, number


def gather_parts(piece: Object) -> None:
    """From now on, all that hangs from the piece and shows is a part of it."""
    piece[_GATHERS] = True


def follow_parts(scene: Scene, pieces: Collection[Object]) -> list[Object]:
    """Label the objects that have become parts. Unlabel and return those that are none any more."""
    for piece in pieces:
        parts = parts_of(piece)
        if not all(map(_is_labelled, parts)) and not any(part.library for part in parts):
            label_parts(piece, parts)
    freed = [o for o in scene.objects if _is_labelled(o) and not (o.library or _has_owner(o))]
    for obj in freed:
        del obj[ROLE]
        obj.pop(_NUMBER, None)
    return freed


def _has_owner(part: Object) -> bool:
    above = part.parent
    return above is not None and (
        has(above, _GATHERS) or has(above, _HAS_PARTS) or _has_owner(above)
    )


def _in_order(parts: Iterable[Object]) -> list[Object]:
    """The parts in an order that renaming them doesn't change."""
    return sorted(parts, key=lambda part: (part.get(_NUMBER, math.inf), part.name))


def _is_labelled(obj: Object) -> bool:
    return bool(obj.get(ROLE) == Role.PART)


def _shows(obj: Object) -> bool:
    has_surface = obj.type in SOLID_TYPES or may_instance(obj)
    return has_surface and not obj.hide_render and obj.visible_get()


def _carries(model: Object, obj: Object) -> bool:
    """Whether the object hangs from the model, not by another piece, nor as a template."""
    parent = obj.parent
    if parent is None or parent.instance_type in ("VERTS", "FACES"):
        return False
    is_link = _is_labelled(parent) or not has(parent, ROLE)
    return parent == model or (is_link and _carries(model, parent))


def triangle_count(model: Object, depsgraph: Depsgraph) -> int:
    """How many triangles the object would have as a piece, without reading them."""
    count = 0
    for shown, _ in shown_objects(model, depsgraph, model_parts(model)):
        data = shown.data if isinstance(shown.data, bpy.types.Mesh) else shown.to_mesh()
        count += len(data.loops) - 2 * len(data.polygons) if data else 0
        shown.to_mesh_clear()
    return count


def shown_objects(
    obj: Object, depsgraph: Depsgraph, parts: list[Object] | None = None
) -> Iterator[tuple[Object, Floats]]:
    """Each evaluated surface, with its matrix into the object's own coordinates.

    Give `parts` for a model that is no piece yet. An instance's object is valid only until the next
    one is asked for.
    """
    for member in (obj, *(parts_of(obj) if parts is None else parts)):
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
    return is_plain(obj) and not may_instance(obj) and not parts_of(obj)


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
