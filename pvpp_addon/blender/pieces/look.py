"""How one Blender mesh looks, triangle by triangle: its paints, materials, UVs and normals."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from bpy.types import Material as BlenderMaterial

from ...model import Floats, Ints, Material
from ...shapes.paints import PAINTS, PLAIN
from ..appearance.materials import PAINT_KEY, was_made_see_through
from ..appearance.reading.material import ReadMaterial, material_key, read_material
from .cloth import is_glass
from .mesh_arrays import array_of, corner_vertices, face_numbers

#: The attribute of faces that holds the designer's `Ruling`.
RULINGS = "pvpp_clear"

Slots: TypeAlias = Sequence[BlenderMaterial | None]


@dataclass(frozen=True)
class MeshLook:
    """`coats` has each slot's material, or its paint's name. Corners are (triangles, 3, width)."""

    coats: list[Material | str]
    slots: Ints
    rulings: Ints
    uvs: Floats
    colours: Floats
    normals: Floats


def own_materials(slots: Slots) -> list[BlenderMaterial]:
    """The materials that are neither a paint of ours nor a mirror."""
    return [each for each in slots if each and _paint(each) is None]


def is_see_through(material: BlenderMaterial | None) -> bool:
    """Whether it is the user's own, or changed by them, and lets any sight through."""
    return any(read_material(each).is_see_through for each in own_materials([material]))


def look_key(data: Any, slots: Slots) -> str:
    """A hash of all that `read_look` reads. Normals count by which faces and edges are sharp."""
    coats = [material_key(it) if it and _paint(it) is None else _paint(it) for it in slots]
    arrays = [face_numbers(data, "material_index"), face_numbers(data, RULINGS)]
    for name in ("sharp_face", "sharp_edge"):
        if sharp := data.attributes.get(name):
            arrays.append(array_of(sharp.data, "value", np.bool_))
    if own_materials(slots):
        arrays += [array_of(layer.uv, "vector", np.float32, 2) for layer in data.uv_layers]
        arrays += [array_of(it.data, "color", np.float32, 4) for it in data.color_attributes]
    chosen = (_uv_layer(data, "") or data).name if data.uv_layers else "", data.has_custom_normals
    sums = [zlib.crc32(array.data) for array in arrays]
    return hashlib.sha256(ascii((coats, chosen, sums)).encode()).hexdigest()


def read_look(data: Any, slots: Slots) -> MeshLook:
    corners = array_of(data.loop_triangles, "loops", np.int32, 3)
    faces = array_of(data.loop_triangle_polygons, "value", np.int32)
    slots = slots or [None]
    chosen = face_numbers(data, "material_index")[faces].clip(0, len(slots) - 1)
    uvs, colours = np.zeros((len(faces), 3, 2)), np.ones((len(faces), 3, 3))
    coats: list[Material | str] = []
    for number, slot in enumerate(slots):
        here = chosen == number
        if (paint := _paint(slot)) is not None or not here.any():
            coats.append(paint or "")
            continue
        read = read_material(slot)
        coats.append(read.material)
        if read.material.texture or read.material.emission_texture:
            uvs[here] = _uvs(data, read)[corners[here]]
        if read.material.vertex_colours:
            colours[here] = _colours(data, read.colour_layer)[corners[here]]
    normals = array_of(data.corner_normals, "vector", np.float32, 3)[corners].astype(np.float64)
    return MeshLook(coats, chosen, face_numbers(data, RULINGS)[faces], uvs, colours, normals)


def _paint(material: BlenderMaterial | None) -> str | None:
    """The name of a material's paint, "" for a plain face or a mirror, or else None."""
    if material is None or is_glass(material):
        return ""
    name = str(material.get(PAINT_KEY))
    if name not in PAINTS or was_made_see_through(material):
        return None
    return "" if name == PLAIN else name


def _uv_layer(data: Any, name: str) -> Any:
    return data.uv_layers.get(name) or next((it for it in data.uv_layers if it.active_render), None)


def _uvs(data: Any, read: ReadMaterial) -> Floats:
    layer, matrix = _uv_layer(data, read.mapping.uv_map), np.reshape(read.mapping.matrix, (2, 3))
    uvs = array_of(layer.uv, "vector", np.float32, 2) if layer else np.zeros((len(data.loops), 2))
    return np.asarray(np.nan_to_num(uvs @ matrix[:, :2].T + matrix[:, 2]).clip(-1e6, 1e6))


def _colours(data: Any, name: str) -> Floats:
    layers = data.color_attributes
    layer = layers.get(name or layers.default_color_name)
    if layer is None:
        return np.ones((len(data.loops), 3))
    values = np.nan_to_num(array_of(layer.data, "color", np.float32, 4)[:, :3]).clip(0, 1)
    return np.asarray(values[corner_vertices(data)] if layer.domain == "POINT" else values)
