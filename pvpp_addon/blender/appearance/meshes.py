"""Our meshes as Blender's."""

import math
from typing import Any

import bpy
import numpy as np

from ...geometry.structure import unit
from ...model import Colour, Keyhole, Mesh, Shape
from ...shapes.paints import GLASS, PLAIN
from ...shapes.plate import plate
from .ghost_paint import painted_ghost
from .materials import LIFT, SHADE_ATTRIBUTE, Visibility, paint_material

# An edge that bends more than this is a crease. Chamfers, at 45°, stay crisp.
_CREASE = math.radians(40)


def mesh_data(
    shape: Shape, name: str, visibility: Visibility = Visibility.ALWAYS
) -> bpy.types.Mesh:
    """A shape as a Blender mesh: exactly the triangles that sight uses, in their order."""
    mesh = shape.mesh
    drawn = _with_glass_apart(shape) if _has_backed_glass(mesh) else shape
    data = _flat_data(drawn, name, visibility)
    data.set_sharp_from_angle(angle=_CREASE)
    # Glass must be flat to reflect as sight says.
    data.polygons.foreach_set("use_smooth", ~mesh.glass)
    return data


def ghost_data(mesh: Mesh, colour: Colour) -> bpy.types.Mesh:
    """The ghost's own surface with its face cut into it. The mesh's vertices come first."""
    painted, normals = painted_ghost(mesh, colour)
    # A sheet hides the base of a ghost that stands on it, so the two must not flicker together.
    raised = np.maximum(painted.mesh.vertices, (-np.inf, -np.inf, LIFT))
    painted = Shape.painted(raised, painted.mesh.faces, painted.paints)
    data = _flat_data(painted, f"Ghost {colour}", Visibility.ALWAYS)
    data.shade_smooth()
    data.normals_split_custom_set(normals.tolist())
    return data


def plate_data(keyhole: Keyhole) -> bpy.types.Mesh:
    """The keyhole's plate, in the eye's camera space. It is self-lit, and must cast no shadow."""
    shape, shades = plate(keyhole)
    data = _flat_data(shape, "Keyhole", Visibility.ALWAYS)
    attribute: Any = data.attributes.new(SHADE_ATTRIBUTE, "FLOAT", "POINT")
    attribute.data.foreach_set("value", shades.astype(np.float32))
    return data


def _has_backed_glass(mesh: Mesh) -> bool:
    """Whether some other face lies flat on the very corners of the glass."""
    if not mesh.mirror_faces:
        return False
    a, b, c = mesh.vertices[mesh.triangles.T]
    normals, fronts = unit(np.cross(b - a, c - a)), np.zeros_like(mesh.vertices)
    fronts[mesh.triangles[mesh.glass]] = normals[mesh.glass, None]
    facing = (fronts[mesh.triangles] * normals[:, None]).sum(axis=2)
    is_flat_on_glass = (np.abs(facing) > 0.999).all(axis=1)
    return bool((is_flat_on_glass & (~mesh.glass | (facing < 0).any(axis=1))).any())


def _with_glass_apart(shape: Shape) -> Shape:
    """The shape with separate vertices for its glass, or a render would lift the backing too."""
    mesh, triangles = shape.mesh, shape.mesh.triangles.copy()
    corners = mesh.vertices[triangles[mesh.glass]].reshape(-1, 3)
    triangles[mesh.glass] = len(mesh.vertices) + np.arange(len(corners)).reshape(-1, 3)
    paints = [shape.paints[face] for face in mesh.triangle_faces] if shape.paints else []
    glass = np.flatnonzero(mesh.glass).tolist()
    return Shape.painted(np.vstack([mesh.vertices, corners]), triangles.tolist(), paints, glass)


def _flat_data(shape: Shape, name: str, visibility: Visibility) -> bpy.types.Mesh:
    data, mesh = bpy.data.meshes.new(name), shape.mesh
    count = len(mesh.triangles)
    data.vertices.add(len(mesh.vertices))
    data.loops.add(3 * count)
    data.polygons.add(count)
    data.vertices.foreach_set("co", mesh.vertices.astype(np.float32).ravel())
    data.loops.foreach_set("vertex_index", mesh.triangles.astype(np.int32).ravel())
    data.polygons.foreach_set("loop_start", np.arange(0, 3 * count, 3, dtype=np.int32))

    paints = np.array(shape.paints)[mesh.triangle_faces] if shape.paints else np.full(count, PLAIN)
    names, slots = np.unique(np.where(mesh.glass, GLASS, paints), return_inverse=True)
    for paint in names.tolist():
        data.materials.append(paint_material(paint, visibility))
    data.polygons.foreach_set("material_index", slots.astype(np.int32))
    data.update(calc_edges=True)
    data.shade_flat()
    return data
