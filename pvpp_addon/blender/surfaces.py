"""An object's surface as Blender shows it: modifiers, shape keys and Edit Mode included.

Copying a mesh's arrays and hashing them is far cheaper than making a `Mesh` of them, so each
reading takes a fingerprint, and a `Mesh` is made only for one that is new.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.types import Depsgraph, Object
from numpy.typing import NDArray

from ..model.arrays import Bools, Floats
from ..model.mesh import Mesh
from .cloth import is_glass
from .recent import RecentMeshes

SOLID_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}

_VERTEX_DECIMALS = 6
_recent = RecentMeshes()


class Surfaces:
    """Reads the objects of one scene, at one moment."""

    def __init__(self, depsgraph: Depsgraph) -> None:
        self._depsgraph = depsgraph
        self._fingerprints: dict[bpy.types.ID, str] = {}

    def fingerprint(self, obj: Object) -> str:
        """Empty for an object without faces."""
        as_its_data = is_plain(obj) and all(slot.link == "DATA" for slot in obj.material_slots)
        key = obj.data if as_its_data else obj  # Ghosts share their meshes.
        if key not in self._fingerprints:
            with self._shown(obj) as (data, glass):
                self._fingerprints[key] = fingerprint(data, glass) if data else ""
        return self._fingerprints[key]

    def mesh(self, obj: Object, known_as: str, stretch: Floats) -> Mesh:
        """The triangles that Blender renders. `known_as` is the object's fingerprint."""

        def make() -> Mesh:
            with self._shown(obj) as (data, glass):
                return _mesh(data, glass, stretch) if data else Mesh([], [])

        return _recent.get((known_as, stretch.tobytes()), make)

    @contextmanager
    def _shown(self, obj: Object) -> Iterator[tuple[bpy.types.Mesh | None, Bools]]:
        shown = obj if is_plain(obj) else obj.evaluated_get(self._depsgraph)
        glass = np.array([is_glass(slot.material) for slot in shown.material_slots], dtype=bool)
        if isinstance(shown.data, bpy.types.Mesh) and not is_being_edited(obj):
            yield shown.data, glass
        elif obj.type in SOLID_TYPES:
            try:
                yield shown.to_mesh(), glass
            finally:
                shown.to_mesh_clear()
        else:
            yield None, glass


def is_plain(obj: Object) -> bool:
    """Whether the object shows its mesh data just as it is."""
    data = obj.data
    if not isinstance(data, bpy.types.Mesh):
        return False
    return not (obj.modifiers or data.shape_keys or data.is_editmode)


def is_evaluated(obj: Object, depsgraph: Depsgraph) -> bool:
    """Not if it is disabled in viewports, itself or through its collection."""
    return obj.evaluated_get(depsgraph).is_evaluated and not obj.hide_viewport


def is_being_edited(obj: Object) -> bool:
    return isinstance(obj.data, bpy.types.Mesh) and obj.data.is_editmode


def fingerprint(data: bpy.types.Mesh, glass_slots: Bools) -> str:
    """Changes with all that sight depends on, and not with paint."""
    if not data.polygons:
        return ""
    digest = hashlib.sha256(_positions(data).data)
    digest.update(_array(data.attributes[".corner_vert"].data, "value", np.int32).data)  # type: ignore[attr-defined]
    if len(data.loops) != 3 * len(data.polygons):
        digest.update(_array(data.polygons, "loop_start", np.int32).data)
    digest.update(np.flatnonzero(_glass_faces(data, glass_slots)).astype(np.int32).data)
    return digest.hexdigest()


def triangles_of(evaluated: Object) -> Floats:
    """The corners of each triangle, in the object's own coordinates: (n, 3, 3)."""
    try:
        data = evaluated.to_mesh()
        if data is None or not data.polygons:
            return np.empty((0, 3, 3))
        return _positions(data).reshape(-1, 3).astype(np.float64).take(_triangles(data), axis=0)
    finally:
        evaluated.to_mesh_clear()


def _mesh(data: bpy.types.Mesh, glass_slots: Bools, stretch: Floats) -> Mesh:
    if not data.polygons:
        return Mesh([], [])
    vertices = (_positions(data).reshape(-1, 3) @ stretch.T).round(_VERTEX_DECIMALS)
    if not np.isfinite(vertices).all():
        return Mesh([], [])
    triangles = _triangles(data)
    if np.linalg.det(stretch) < 0:  # Blender keeps a mirrored face's front on its outside.
        triangles = triangles[:, ::-1]
    faces = _array(data.loop_triangle_polygons, "value", np.int32)
    glass = np.flatnonzero(_glass_faces(data, glass_slots)[faces])
    return Mesh(vertices, triangles.tolist(), glass.tolist())


def _positions(data: bpy.types.Mesh) -> NDArray[Any]:
    return _array(data.attributes["position"].data, "vector", np.float32, 3)  # type: ignore[attr-defined]


def _triangles(data: bpy.types.Mesh) -> NDArray[Any]:
    return _array(data.loop_triangles, "vertices", np.int32, 3).reshape(-1, 3)


def _glass_faces(data: bpy.types.Mesh, glass_slots: Bools) -> Bools:
    slots: Any = data.attributes.get("material_index")
    if slots is None or not glass_slots.any():
        return np.full(len(data.polygons), glass_slots[:1].any())
    return glass_slots.take(_array(slots.data, "value", np.int32), mode="clip")


def _array(items: Any, name: str, dtype: type, width: int = 1) -> NDArray[Any]:
    values: NDArray[Any] = np.empty(len(items) * width, dtype=dtype)
    items.foreach_get(name, values)
    return values
