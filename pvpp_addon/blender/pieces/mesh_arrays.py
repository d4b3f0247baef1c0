"""A Blender mesh's data, as arrays."""

from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...model import Bools


def array_of(items: Any, name: str, dtype: type, width: int = 1) -> NDArray[Any]:
    values: NDArray[Any] = np.empty(len(items) * width, dtype=dtype)
    items.foreach_get(name, values)
    return values.reshape(-1, width) if width > 1 else values


def positions_of(data: bpy.types.Mesh) -> NDArray[Any]:
    return array_of(data.attributes["position"].data, "vector", np.float32, 3)  # type: ignore[attr-defined]


def corner_vertices(data: bpy.types.Mesh) -> NDArray[Any]:
    return array_of(data.attributes[".corner_vert"].data, "value", np.int32)  # type: ignore[attr-defined]


def face_numbers(data: bpy.types.Mesh, name: str) -> NDArray[Any]:
    """An integer attribute of the faces, which is 0 where there is none."""
    attribute: Any = data.attributes.get(name)
    if attribute is None or (attribute.domain, attribute.data_type) != ("FACE", "INT"):
        return np.zeros(len(data.polygons), dtype=np.int32)
    return array_of(attribute.data, "value", np.int32)


def glass_faces(data: bpy.types.Mesh, glass_slots: Bools) -> Bools:
    if not glass_slots.any():
        return np.zeros(len(data.polygons), dtype=bool)
    return glass_slots.take(face_numbers(data, "material_index"), mode="clip")
