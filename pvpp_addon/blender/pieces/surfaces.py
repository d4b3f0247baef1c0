"""An object's surface as Blender shows it: modifiers, instances and Edit Mode included.

Copying a mesh's arrays and hashing them is far cheaper than making a `Mesh` of them, so each
snapshot takes a fingerprint, and a `Mesh` is made only for one that is new.
"""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import bpy
import numpy as np
from bpy.types import Depsgraph, Object
from numpy.typing import NDArray

from ...model import Bools, Floats, Mesh
from ..pointers import not_none
from ..scene.mesh_cache import MeshCache
from .cloth import is_glass
from .parts import is_simple, shown_objects, surface_key

Value = TypeVar("Value")
# Of one mesh: its vertices, its triangles, and which of those are mirrors.
_Arrays: TypeAlias = tuple[NDArray[Any], NDArray[Any], Bools]

_VERTEX_DECIMALS = 6
# In cells. Blender gives an instance's place in the world, so it jitters as its piece moves.
JITTER = 1e-4
_recent = MeshCache()


class Surfaces:
    """Reads the objects of one scene, at one moment."""

    def __init__(self, depsgraph: Depsgraph) -> None:
        self._depsgraph = depsgraph
        self._fingerprints: dict[object, str] = {}

    def fingerprint(self, obj: Object) -> str:
        """A hash of all the surfaces that an object shows; empty if it has no faces."""
        as_its_data = is_simple(obj) and all(slot.link == "DATA" for slot in obj.material_slots)
        key = obj.data if as_its_data else obj  # Ghosts share their meshes.
        if key not in self._fingerprints:
            prints, matrices = self._read(obj, fingerprint)
            if len(prints) > 1 or not (matrices == np.eye(4)).all():
                whole = hashlib.sha256("".join(prints).encode()).hexdigest()
                prints = [whole + hashlib.sha256(_steady(whole, matrices).data).hexdigest()]
            self._fingerprints[key] = "".join(prints)
        return self._fingerprints[key]

    def mesh(self, obj: Object, known_as: str, stretch: Floats) -> Mesh:
        """The triangles that Blender renders. `known_as` is the object's fingerprint."""
        return _recent.get(
            (known_as, stretch.tobytes()), lambda: _joined(*self._read(obj, _arrays), stretch)
        )

    def _read(
        self, obj: Object, read: Callable[[bpy.types.Mesh, Bools], Value]
    ) -> tuple[list[Value], Floats]:
        """What `read` makes of each surface that has faces, and their matrices."""
        values, matrices = [], []
        known: dict[object, Value] = {}  # Instances share their meshes.
        for shown, matrix in shown_objects(obj, self._depsgraph):
            glass = np.array([is_glass(slot.material) for slot in shown.material_slots], dtype=bool)
            key = surface_key(shown), glass.tobytes()
            with _mesh_data(shown) as data:
                if data and data.polygons:
                    if key not in known:
                        known[key] = read(data, glass)
                    values.append(known[key])
                    matrices.append(matrix)
        return values, np.array(matrices).reshape(-1, 4, 4)


@contextmanager
def _mesh_data(shown: Object) -> Iterator[bpy.types.Mesh | None]:
    if isinstance(shown.data, bpy.types.Mesh) and not is_being_edited(not_none(shown.original)):
        yield shown.data
        return
    try:
        yield shown.to_mesh()
    finally:
        shown.to_mesh_clear()


def _steady(surfaces: str, matrices: Floats) -> Floats:
    """The matrices, or earlier ones of these surfaces that differ only by Blender's rounding."""
    earlier = _earlier_matrices(surfaces)
    for known in earlier:
        if np.abs(known - matrices).max() < JITTER:
            return known
    earlier.append(matrices)
    return matrices


@lru_cache(maxsize=64)
def _earlier_matrices(surfaces: str) -> deque[Floats]:
    return deque(maxlen=8)


def is_evaluated(obj: Object, depsgraph: Depsgraph) -> bool:
    """Whether Blender evaluates the object: not if it or its collection is off in viewports."""
    return obj.evaluated_get(depsgraph).is_evaluated and not obj.hide_viewport


def is_being_edited(obj: Object) -> bool:
    return isinstance(obj.data, bpy.types.Mesh) and obj.data.is_editmode


def fingerprint(data: bpy.types.Mesh, glass_slots: Bools) -> str:
    """A hash of all that sight depends on in a mesh, which leaves out paint."""
    if not data.polygons:
        return ""
    digest = hashlib.sha256(_positions(data).data)
    digest.update(_array(data.attributes[".corner_vert"].data, "value", np.int32).data)  # type: ignore[attr-defined]
    if len(data.loops) != 3 * len(data.polygons):
        digest.update(_array(data.polygons, "loop_start", np.int32).data)
    digest.update(np.flatnonzero(glass_faces(data, glass_slots)).astype(np.int32).data)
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


def _arrays(data: bpy.types.Mesh, glass_slots: Bools) -> _Arrays:
    faces = _array(data.loop_triangle_polygons, "value", np.int32)
    return _positions(data).reshape(-1, 3), _triangles(data), glass_faces(data, glass_slots)[faces]


def _joined(surfaces: list[_Arrays], matrices: Floats, stretch: Floats) -> Mesh:
    vertices, triangles, count = [np.empty((0, 3))], [np.empty((0, 3), dtype=np.intp)], 0
    for (positions, corners, _), matrix in zip(surfaces, matrices, strict=True):
        linear = stretch @ matrix[:3, :3]
        vertices.append(positions @ linear.T + stretch @ matrix[:3, 3])
        # Blender keeps a mirrored face's front on its outside.
        triangles.append(count + (corners[:, ::-1] if np.linalg.det(linear) < 0 else corners))
        count += len(positions)
    points = np.concatenate(vertices).round(_VERTEX_DECIMALS)
    if not surfaces or not np.isfinite(points).all():
        return Mesh([], [])
    glass = np.flatnonzero(np.concatenate([is_mirror for _, _, is_mirror in surfaces]))
    return Mesh(points, np.concatenate(triangles).tolist(), glass.tolist())


def _positions(data: bpy.types.Mesh) -> NDArray[Any]:
    return _array(data.attributes["position"].data, "vector", np.float32, 3)  # type: ignore[attr-defined]


def _triangles(data: bpy.types.Mesh) -> NDArray[Any]:
    return _array(data.loop_triangles, "vertices", np.int32, 3).reshape(-1, 3)


def glass_faces(data: bpy.types.Mesh, glass_slots: Bools) -> Bools:
    slots: Any = data.attributes.get("material_index")
    if slots is None or not glass_slots.any():
        return np.full(len(data.polygons), glass_slots[:1].any())
    return glass_slots.take(_array(slots.data, "value", np.int32), mode="clip")


def _array(items: Any, name: str, dtype: type, width: int = 1) -> NDArray[Any]:
    values: NDArray[Any] = np.empty(len(items) * width, dtype=dtype)
    items.foreach_get(name, values)
    return values
