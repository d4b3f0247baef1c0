"""A lighter copy of a model."""

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Matrix

from ..pieces.parts import model_parts, shown_objects
from ..pieces.traits import set_traits, traits_of
from ..pieces.transforms import set_matrix, world_matrix
from ..scene.snapshot import evaluated

_SAME_VERTEX = 1e-6  # Of the model's size.


def simplified_copy(scene: Scene, model: Object, triangles: int) -> Object:
    """One new object in the model's place, with its materials, UVs and about so many triangles."""
    joined = _joined(scene, model)
    copy = bpy.data.objects.new(f"{model.name} simplified", joined)
    scene.collection.objects.link(copy)
    set_matrix(copy, world_matrix(model))
    set_traits(copy, traits_of(model))
    count = len(joined.loops) - 2 * len(joined.polygons)
    if count > triangles:
        decimate = copy.modifiers.new("Decimate", "DECIMATE")
        assert isinstance(decimate, bpy.types.DecimateModifier)
        decimate.ratio = triangles / count
        copy.data = data = bpy.data.meshes.new_from_object(copy.evaluated_get(evaluated(scene)))
        copy.modifiers.clear()
        bpy.data.meshes.remove(joined)
        data.name = copy.name
    return copy


def _joined(scene: Scene, model: Object) -> bpy.types.Mesh:
    """All that the model shows, as one mesh in its own coordinates."""
    whole = bmesh.new()
    materials: dict[Material | None, int] = {}
    try:
        for data, slots in _surfaces(scene, model):
            numbers = np.array([materials.setdefault(each, len(materials)) for each in slots])
            indices = np.zeros(len(data.polygons), dtype=np.int32)
            data.polygons.foreach_get("material_index", indices)
            data.polygons.foreach_set(
                "material_index", numbers.take(indices, mode="clip").astype(np.int32)
            )
            if len(data.uv_layers) == 1 and whole.loops.layers.uv.active:  # Layers join by name.
                data.uv_layers[0].name = whole.loops.layers.uv.active.name
            whole.from_mesh(data)
            bpy.data.meshes.remove(data)
        # An import splits a mesh at its seams, which would crack open.
        size = max((vertex.co.length for vertex in whole.verts), default=0.0)
        bmesh.ops.remove_doubles(whole, verts=list(whole.verts), dist=size * _SAME_VERTEX)
        joined = bpy.data.meshes.new(model.name)
        whole.to_mesh(joined)
    finally:
        whole.free()
    for material in materials if any(materials) else ():
        joined.materials.append(material)
    if joined.color_attributes:
        joined.color_attributes.active_color_index = joined.color_attributes.render_color_index = 0
    return joined


def _surfaces(scene: Scene, model: Object) -> list[tuple[bpy.types.Mesh, list[Material | None]]]:
    """A new mesh for each surface, in the model's coordinates, with the materials of its slots."""
    surfaces = []
    for shown, matrix in shown_objects(model, evaluated(scene), model_parts(model)):
        data = bpy.data.meshes.new_from_object(shown)
        data.transform(Matrix(matrix.tolist()))
        if np.linalg.det(matrix) < 0:
            data.flip_normals()
        slots = [slot.material and slot.material.original for slot in shown.material_slots]
        surfaces.append((data, slots or [None]))
    return surfaces
