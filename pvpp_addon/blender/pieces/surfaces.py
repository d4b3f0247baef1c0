"""An object's surface as Blender shows it: modifiers, instances and Edit Mode included.

Copying a mesh's arrays and hashing them is far cheaper than making a `Shape` of them, so each
snapshot takes a fingerprint, and a `Shape` is made only for one that is new.
"""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias, TypeVar, cast

import bpy
import numpy as np
from bpy.types import Depsgraph, Material, Object

from ...model import Bools, Floats, Ints, Mesh, Shape
from ...shapes.clear_faces import with_clear_faces
from ..appearance.reading.material import read_material
from ..pointers import not_none
from ..scene.mesh_cache import FaceCache
from .cloth import is_glass
from .joining import Surface, joined
from .look import RULINGS, Slots, look_key, own_materials, read_look
from .mesh_arrays import array_of, corner_vertices, face_numbers, glass_faces, positions_of
from .parts import is_simple, shown_objects, surface_key

Value = TypeVar("Value")

# In cells. Blender gives an instance's place in the world, so it jitters as its piece moves.
JITTER = 1e-4


@dataclass(frozen=True)
class ReadShape:
    """An object's shape, its mesh with no face cut or clear, and the resolution of its cuts."""

    shape: Shape
    uncut: Mesh
    resolution: float = 0.0


#: By topic, and the `session_uid` of the mesh or the object that each is about.
SceneFacts: TypeAlias = dict[tuple[str, int], object]

# Quoted, or typing's cache would keep bpy alive, and a script that imports this would never end.
_recent: "FaceCache[ReadShape]" = FaceCache(lambda read: read.shape.mesh)


class Surfaces:
    """Reads the objects of one scene, at one moment.

    `facts` holds what it finds out. While objects only move, all stay true but those about them.
    """

    def __init__(self, depsgraph: Depsgraph, facts: SceneFacts | None = None) -> None:
        self._depsgraph = depsgraph
        self._facts = {} if facts is None else facts
        self._passing_facts: SceneFacts = {}
        self._is_own = cache(lambda material: bool(own_materials([material])))  # Many share paints.

    def fingerprint(self, obj: Object) -> str:
        """A hash of all the surfaces that an object shows; empty if it has no faces."""

        def afresh() -> str:
            prints, matrices = self._read(obj, _fingerprint)
            if len(prints) > 1 or not (matrices == np.eye(4)).all():
                whole = hashlib.sha256("".join(prints).encode()).hexdigest()
                return whole + hashlib.sha256(_steady(whole, matrices).data).hexdigest()
            return "".join(prints)

        return self.fact("fingerprint", obj, afresh)

    def own_fingerprints(self, obj: Object) -> tuple[list[str], Floats]:
        """A hash of each surface that an object shows without its parts, and their matrices."""
        return self._read(obj, _fingerprint, parts=[])

    def look_key(self, obj: Object) -> str:
        """A hash of how those surfaces look."""
        return "".join(dict.fromkeys(self._read(obj, look_key)[0]))

    def materials(self, obj: Object) -> list[Material]:
        """The user's own materials on its faces."""
        lists = self._read(obj, self._used_materials)[0]
        return list(dict.fromkeys(material for some in lists for material in some))

    def is_see_through(self, obj: Object) -> bool:
        """Whether a material lets any sight through, or the designer has ruled on any face."""

        def lets_sight_through(data: bpy.types.Mesh, slots: Slots) -> bool:
            used = map(read_material, self._used_materials(data, slots))
            return bool(face_numbers(data, RULINGS).any()) or any(it.is_see_through for it in used)

        return self.fact("see-through", obj, lambda: any(self._read(obj, lets_sight_through)[0]))

    def read(self, obj: Object, stretch: Floats) -> ReadShape:
        """The shape that Blender renders."""

        def afresh() -> ReadShape:
            whole, rulings = joined(*self._read(obj, _surface), stretch)
            shape, resolution = with_clear_faces(whole, rulings) if len(rulings) else (whole, 0.0)
            return ReadShape(shape, whole.mesh, resolution)

        return _recent.get((self.fingerprint(obj), self.look_key(obj), stretch.tobytes()), afresh)

    def fact(
        self, topic: str, obj: Object, afresh: Callable[[], Value], *, until_moved: bool = False
    ) -> Value:
        """It is kept with the object's mesh, which ghosts share, if that is all that it shows."""
        as_its_data = is_simple(obj) and all(slot.link == "DATA" for slot in obj.material_slots)
        # Blender reports no change to what it doesn't evaluate.
        lasts = as_its_data and is_evaluated(obj, self._depsgraph)
        facts = self._facts if lasts else self._passing_facts
        key = topic, not_none(obj.data if as_its_data and not until_moved else obj).session_uid
        if key not in facts:
            facts[key] = afresh()
        return cast(Value, facts[key])

    def _used_materials(self, data: bpy.types.Mesh, slots: Slots) -> list[Material]:
        if not any(map(self._is_own, slots)):
            return []
        used = np.bincount(face_numbers(data, "material_index").clip(0, len(slots) - 1))
        return own_materials([slots[number] for number in np.flatnonzero(used)])

    def _read(
        self,
        obj: Object,
        read: Callable[[bpy.types.Mesh, Slots], Value],
        parts: list[Object] | None = None,
    ) -> tuple[list[Value], Floats]:
        """What `read` makes of each surface that has faces, and their matrices."""
        values, matrices = [], []
        known: dict[object, Value] = {}  # Instances share their meshes.
        for shown, matrix in shown_objects(obj, self._depsgraph, parts):
            slots = [slot.material and slot.material.original for slot in shown.material_slots]
            key = surface_key(shown), *slots
            with _mesh_data(shown) as data:
                if data and data.polygons:
                    if key not in known:
                        known[key] = read(data, slots)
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
    digest = hashlib.sha256(positions_of(data).data)
    digest.update(corner_vertices(data).data)
    if len(data.loops) != 3 * len(data.polygons):
        digest.update(array_of(data.polygons, "loop_start", np.int32).data)
    digest.update(np.flatnonzero(glass_faces(data, glass_slots)).astype(np.int32).data)
    return digest.hexdigest()


def triangles_of(evaluated: Object) -> Floats:
    """The corners of each triangle, in the object's own coordinates: (n, 3, 3)."""
    try:
        data = evaluated.to_mesh()
        if data is None or not data.polygons:
            return np.empty((0, 3, 3))
        return positions_of(data).astype(np.float64).take(_triangles(data), axis=0)
    finally:
        evaluated.to_mesh_clear()


def _fingerprint(data: bpy.types.Mesh, slots: Slots) -> str:
    return fingerprint(data, _glass(slots))


def _surface(data: bpy.types.Mesh, slots: Slots) -> Surface:
    faces = array_of(data.loop_triangle_polygons, "value", np.int32)
    glass = glass_faces(data, _glass(slots))[faces]
    return Surface(positions_of(data), _triangles(data), glass, read_look(data, slots))


def _glass(slots: Slots) -> Bools:
    return np.array([is_glass(material) for material in slots], dtype=bool)


def _triangles(data: bpy.types.Mesh) -> Ints:
    return array_of(data.loop_triangles, "vertices", np.int32, 3)
