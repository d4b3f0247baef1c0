"""Our meshes as Blender's."""

from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...geometry.structure import unit
from ...model import Colour, Floats, Ints, Keyhole, Material, Mesh, Shape
from ...model.appearance.appearance import CREASE, PAINTED
from ...model.arrays import int_range
from ...model.garbage import collector_paused
from ...shapes.ghost_paint import painted_ghost
from ...shapes.paints import GLASS, PAINTS, PLAIN
from ...shapes.plate import plate
from .materials import LIFT, PAINT_KEY, SHADE_ATTRIBUTE, Visibility, paint_material
from .own_materials import COLOUR_LAYER, own_material

# An edge that bends more than this is a crease. Chamfers, at 45°, stay crisp.


@collector_paused()
def mesh_data(
    shape: Shape, name: str, visibility: Visibility = Visibility.ALWAYS
) -> bpy.types.Mesh:
    """A shape as a Blender mesh: exactly the triangles that sight uses, in their order."""
    mesh = shape.mesh
    drawn = _with_glass_apart(shape) if _has_backed_glass(mesh) else shape
    data = _flat_data(drawn, name, visibility)
    look = shape.appearance
    if not len(look.normals):
        data.set_sharp_from_angle(angle=CREASE)
    # Glass must be flat to reflect as sight says.
    _set_flat(data, mesh.glass)
    if look.materials or mesh.clear_faces:
        _add_own_materials(data, shape, name)
    if not look.is_only_paint:
        _add_corners(data, shape)
    return data


def _add_own_materials(data: bpy.types.Mesh, shape: Shape, name: str) -> None:
    """Give a material to each face that has one, or that is clear and so can't keep its paint."""
    mesh, look = shape.mesh, shape.appearance
    slots = np.empty(len(data.polygons), dtype=np.int32)
    data.polygons.foreach_get("material_index", slots)
    paints = [PAINTS[material[PAINT_KEY]] for material in data.materials]  # type: ignore[index]
    coats = [*(Material(paint.linear, roughness=1.0) for paint in paints), *look.materials]
    own = look.slots[mesh.triangle_faces] if look.materials else np.full(len(slots), PAINTED)
    has_own = (own != PAINTED) & ~mesh.glass
    kinds = 2 * np.where(has_own, len(paints) + own.astype(np.intp), slots) + mesh.clear
    used, slots[:] = np.unique(kinds, return_inverse=True)
    painted = list(data.materials)
    data.materials.clear()
    for coat, is_clear in (divmod(kind, 2) for kind in used.tolist()):
        is_paint = coat < len(paints) and not is_clear
        data.materials.append(
            painted[coat] if is_paint else own_material(coats[coat], name, is_clear=bool(is_clear))
        )
    data.polygons.foreach_set("material_index", slots)


def _add_corners(data: Any, shape: Shape) -> None:
    look, corners = shape.appearance, shape.mesh.triangle_corners.ravel()
    if len(look.uvs):
        data.uv_layers.new().uv.foreach_set("vector", look.uvs[corners].ravel())
    if len(look.colours):
        layer = data.color_attributes.new(COLOUR_LAYER, "FLOAT_COLOR", "CORNER")
        colours = np.insert(look.colours[corners].astype(np.float32), 3, 1, axis=1)
        layer.data.foreach_set("color", colours.ravel())
        data.color_attributes.active_color_name = COLOUR_LAYER
        data.color_attributes.default_color_name = COLOUR_LAYER
    if len(look.normals):
        normals = unit(look.normals[corners].astype(np.float64))
        normals[np.repeat(shape.mesh.glass, 3)] = 0  # Blender takes that for the face's own.
        data.normals_split_custom_set(normals.tolist())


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


def _with_corners_apart(mesh: Mesh) -> tuple[Floats, Ints]:
    """A vertex that a triangle has twice is copied: an edge with only one end crashes Blender."""
    triangles = mesh.triangles.copy()
    is_repeat = triangles == np.roll(triangles, 1, axis=1)
    copies = mesh.vertices[triangles[is_repeat]]
    triangles[is_repeat] = len(mesh.vertices) + int_range(len(copies))
    return np.vstack([mesh.vertices, copies]), triangles


def _flat_data(shape: Shape, name: str, visibility: Visibility) -> bpy.types.Mesh:
    data, mesh = bpy.data.meshes.new(name), shape.mesh
    count = len(mesh.triangles)
    vertices, triangles = _with_corners_apart(mesh)
    data.vertices.add(len(vertices))
    data.loops.add(3 * count)
    data.polygons.add(count)
    _fill(data, "position", "vector", vertices.astype(np.float32))
    _fill(data, ".corner_vert", "value", triangles.astype(np.int32))
    data.polygons.foreach_set("loop_start", np.arange(0, 3 * count, 3, dtype=np.int32))

    names = sorted(PAINTS)  # A slot for each unknown name could be more than Blender can count.
    numbers = dict.fromkeys(shape.paints, names.index(PLAIN))
    numbers |= {name: number for number, name in enumerate(names)}
    by_face = np.fromiter(map(numbers.get, shape.paints or [PLAIN] * len(mesh.faces)), np.intp)
    paints = np.where(mesh.glass, numbers[GLASS], by_face[mesh.triangle_faces])
    used, slots = np.unique(paints, return_inverse=True)
    for number in used.tolist():
        data.materials.append(paint_material(names[number], visibility))
    data.attributes.new("material_index", "INT", "FACE")
    _fill(data, "material_index", "value", slots.astype(np.int32))
    data.update(calc_edges=True)
    _set_flat(data, np.ones(count, dtype=bool))
    return data


def _set_flat(data: bpy.types.Mesh, faces: NDArray[np.bool_]) -> None:
    if "sharp_face" not in data.attributes:
        data.attributes.new("sharp_face", "BOOLEAN", "FACE")
    _fill(data, "sharp_face", "value", faces)


def _fill(data: Any, attribute: str, field: str, values: NDArray[Any]) -> None:
    """Sets an attribute at one go. Through `polygons` or `loops`, Blender sets it item by item."""
    if values.size:
        data.attributes[attribute].data.foreach_set(field, values.ravel())
