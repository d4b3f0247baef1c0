"""A program for a second Blender, which joins a model's surfaces into one lighter mesh.

Decimate is one long call that nothing can stop. This runs outside the package, so it imports none
of it.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

import bpy  # Outside Blender, bmesh loads only after it.

# isort: split
import bmesh
import numpy as np
from bpy.types import Mesh
from mathutils import Matrix

ORDER, SURFACES, RESULT = "order.json", "surfaces.blend", "simple.blend"

_SAME_VERTEX = 1e-6  # Of the model's size.


def main(folder: Path) -> None:
    order = json.loads((folder / ORDER).read_text(encoding="UTF-8"))
    libraries: Any = bpy.data.libraries
    with libraries.load(str(folder / SURFACES)) as (_, wanted):
        wanted.meshes = list(order["slots"])
    surfaces = dict(zip(order["slots"], wanted.meshes, strict=True))
    for name, slots in order["slots"].items():
        _renumber_materials(surfaces[name], slots)
    joined = _joined([(surfaces[name], Matrix(matrix)) for name, matrix in order["places"]])
    for _ in range(order["materials"]):  # A face keeps its number only if there is such a slot.
        joined.materials.append(None)
    libraries.write(str(folder / RESULT), {_decimated(joined, order["triangles"])})


def _renumber_materials(data: Mesh, numbers: list[int]) -> None:
    indices = np.zeros(len(data.polygons), dtype=np.int32)
    data.polygons.foreach_get("material_index", indices)
    renumbered = np.take(numbers, indices, mode="clip").astype(np.int32)
    data.polygons.foreach_set("material_index", renumbered)


def _joined(places: list[tuple[Mesh, Matrix]]) -> Mesh:
    whole = bmesh.new()
    for surface, matrix in places:
        data = surface.copy()
        data.transform(matrix)
        if matrix.is_negative:
            data.flip_normals()
        if len(data.uv_layers) == 1 and whole.loops.layers.uv.active:  # Layers join by name.
            data.uv_layers[0].name = whole.loops.layers.uv.active.name
        whole.from_mesh(data)
        bpy.data.meshes.remove(data)
    # An import splits a mesh at its seams, which would crack open.
    size = max((vertex.co.length for vertex in whole.verts), default=0.0)
    bmesh.ops.remove_doubles(whole, verts=list(whole.verts), dist=size * _SAME_VERTEX)
    joined = bpy.data.meshes.new("Joined")
    whole.to_mesh(joined)
    whole.free()
    if joined.color_attributes:
        joined.color_attributes.active_color_index = joined.color_attributes.render_color_index = 0
    return joined


def _decimated(data: Mesh, triangles: int) -> Mesh:
    count = len(data.loops) - 2 * len(data.polygons)
    if count <= triangles:
        return data
    context: Any = bpy.context
    obj: Any = bpy.data.objects.new("Joined", data)
    context.scene.collection.objects.link(obj)
    obj.modifiers.new("Decimate", "DECIMATE").ratio = triangles / count
    return bpy.data.meshes.new_from_object(obj.evaluated_get(context.evaluated_depsgraph_get()))


if __name__ == "__main__":
    main(Path(sys.argv[-1]))
    os._exit(0)
