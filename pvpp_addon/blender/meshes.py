"""Our meshes as Blender's."""

import math
from typing import Any

import bpy
import numpy as np

from ..geometry.anatomy import unit
from ..model.keyhole import Keyhole
from ..model.mesh import Mesh
from ..model.pieces import Colour
from ..shapes.paints import GLASS, PLAIN
from ..shapes.plate import plate
from .ghost_paint import painted_ghost
from .materials import LIFT, SHADE_ATTRIBUTE, Shown, paint_material

# An edge that bends more than this is a crease. Chamfers, at 45°, stay crisp.
_CREASE = math.radians(40)


def mesh_data(mesh: Mesh, name: str, shown: Shown = Shown.ALWAYS) -> bpy.types.Mesh:
    """Exactly the triangles that sight uses, in their order."""
    data = _flat_data(_with_glass_apart(mesh) if _has_backed_glass(mesh) else mesh, name, shown)
    data.set_sharp_from_angle(angle=_CREASE)
    # Glass must be flat to reflect as sight says.
    data.polygons.foreach_set("use_smooth", ~mesh.glass)
    return data


def ghost_data(mesh: Mesh, colour: Colour) -> bpy.types.Mesh:
    """The ghost's own surface with its face cut into it. The mesh's vertices come first."""
    painted, normals = painted_ghost(mesh, colour)
    # A sheet hides the base of a ghost that stands on it, so the two must not flicker together.
    raised = np.maximum(painted.vertices, (-np.inf, -np.inf, LIFT))
    painted = Mesh(raised, painted.faces, paints=painted.paints)
    data = _flat_data(painted, f"Ghost {colour}", Shown.ALWAYS)
    data.shade_smooth()
    data.normals_split_custom_set(normals.tolist())
    return data


def plate_data(keyhole: Keyhole) -> bpy.types.Mesh:
    """In the space of a camera at the eye. It is self-lit; its object should cast no shadow."""
    mesh, shades = plate(keyhole)
    data = _flat_data(mesh, "Keyhole", Shown.ALWAYS)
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


def _with_glass_apart(mesh: Mesh) -> Mesh:
    """The glass on corners of its own, or the renderer would lift its backing along with it."""
    triangles = mesh.triangles.copy()
    corners = mesh.vertices[triangles[mesh.glass]].reshape(-1, 3)
    triangles[mesh.glass] = len(mesh.vertices) + np.arange(len(corners)).reshape(-1, 3)
    paints = [mesh.paints[face] for face in mesh.triangle_faces] if mesh.paints else []
    glass = np.flatnonzero(mesh.glass).tolist()
    return Mesh(np.concatenate([mesh.vertices, corners]), triangles.tolist(), glass, paints)


def _flat_data(mesh: Mesh, name: str, shown: Shown) -> bpy.types.Mesh:
    data = bpy.data.meshes.new(name)
    count = len(mesh.triangles)
    data.vertices.add(len(mesh.vertices))
    data.loops.add(3 * count)
    data.polygons.add(count)
    data.vertices.foreach_set("co", mesh.vertices.astype(np.float32).ravel())
    data.loops.foreach_set("vertex_index", mesh.triangles.astype(np.int32).ravel())
    data.polygons.foreach_set("loop_start", np.arange(0, 3 * count, 3, dtype=np.int32))

    paints = np.array(mesh.paints)[mesh.triangle_faces] if mesh.paints else np.full(count, PLAIN)
    names, slots = np.unique(np.where(mesh.glass, GLASS, paints), return_inverse=True)
    for paint in names.tolist():
        data.materials.append(paint_material(paint, shown))
    data.polygons.foreach_set("material_index", slots.astype(np.int32))
    data.update(calc_edges=True)
    data.shade_flat()
    return data
