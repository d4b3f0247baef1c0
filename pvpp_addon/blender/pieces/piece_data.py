"""The mesh data of pieces. The root keeps each, so an artist's materials outlast the piece."""

import bpy
import numpy as np
from bpy.types import Object

from ...model import Ghost, Layout, Mesh, Piece, Shape
from ...shapes.catalogue import shape_of, shape_set
from ...shapes.shape_set import ShapeSet
from ..appearance import meshes
from ..pointers import not_none
from ..scene.stored import group, mesh_key
from ..scene.tags import has
from .cloth import is_glass
from .look import RULINGS, is_see_through, look_key
from .mesh_arrays import face_numbers
from .surfaces import Surfaces, fingerprint

_KEPT = "pvpp_meshes"
_BUILT_AS = "pvpp_built_as"
_PAINTED_AS = "pvpp_painted_as"
_LOOK_AS = "pvpp_look_as"


def data_for(root: Object, piece: Piece, layout: Layout) -> bpy.types.Mesh:
    """The Blender mesh for a piece: the root's kept one, or a new one if that was reshaped."""
    shape, paint = shape_of(layout, piece), _paint_key(piece, layout)
    mesh, kept = shape.mesh, group(root, _KEPT)
    key = mesh_key(mesh) + (f"-{piece.colour}" if isinstance(piece, Ghost) else paint)
    data = kept.get(key)
    if isinstance(data, bpy.types.Mesh) and _is_intact(data, mesh):
        return data
    if isinstance(piece, Ghost):
        data = meshes.ghost_data(mesh, piece.colour)
    else:
        data = meshes.mesh_data(shape, piece.shape)
    data[_BUILT_AS], data[_PAINTED_AS] = mesh_key(mesh) + _fingerprint(data), paint
    if not shape.appearance.is_only_paint or mesh.clear_faces:
        data[_LOOK_AS] = look_key(data, data.materials[:])
    kept[key] = data
    return data


def is_painted_as(obj: Object, piece: Piece, layout: Layout) -> bool:
    """Whether a mesh that we built was given this piece's appearance."""
    return obj.data is not None and obj.data.get(_PAINTED_AS, "") == _paint_key(piece, layout)


def _paint_key(piece: Piece, layout: Layout) -> str:
    """A suffix for the piece's appearance; empty if that is a stock shape's own, or unpainted."""
    shape, stock = shape_of(layout, piece), shape_set(layout.shape_set).furniture.values()
    usual = next((each for each in stock if each.mesh == shape.mesh), Shape(shape.mesh))
    return "" if shape.appearance == usual.appearance else f"-{shape.appearance.digest[:16]}"


def is_built_as(obj: Object, its_fingerprint: str, mesh: Mesh) -> bool:
    """Whether an object with this fingerprint is `mesh`, as it was built."""
    return obj.data is not None and obj.data.get(_BUILT_AS) == mesh_key(mesh) + its_fingerprint


def looks_as_built(obj: Object, surfaces: Surfaces, *, is_stock: bool) -> bool:
    """Whether a mesh that we built still has its look. Stock furniture may get any that hides."""
    if built_as := not_none(obj.data).get(_LOOK_AS):
        return bool(built_as == surfaces.look_key(obj))
    return not surfaces.is_see_through(obj) and (is_stock or not surfaces.materials(obj))


def was_built(obj: Object) -> bool:
    """Whether its mesh began as one of ours."""
    return obj.data is not None and has(obj.data, _BUILT_AS)


def forget_unused(root: Object, stock: ShapeSet) -> None:
    """Let go of the designer's shapes that no piece has any more: they may be large."""
    kept, furniture = group(root, _KEPT), (shape.mesh for shape in stock.furniture.values())
    stock_keys = set(map(mesh_key, (*furniture, *stock.ghosts.values())))
    used = {obj.data for obj in root.children_recursive}  # An export's root is a copy.
    for key, data in list(kept.items()):
        if data is None or (key.partition("-")[0] not in stock_keys and data not in used):
            del kept[key]
            if data and not data.users:
                bpy.data.meshes.remove(data)


def forget_see_through(root: Object) -> None:
    """Let go of the meshes that an artist has made see-through: the next hall's must hide."""
    kept = group(root, _KEPT)
    for key, data in list(kept.items()):
        is_painted = isinstance(data, bpy.types.Mesh) and not has(data, _LOOK_AS)
        if is_painted and (
            face_numbers(data, RULINGS).any() or any(map(is_see_through, data.materials))
        ):
            del kept[key]


def _is_intact(data: bpy.types.Mesh, mesh: Mesh) -> bool:
    if has(data, _LOOK_AS) and data[_LOOK_AS] != look_key(data, data.materials[:]):
        return False
    return not data.shape_keys and data.get(_BUILT_AS) == mesh_key(mesh) + _fingerprint(data)


def _fingerprint(data: bpy.types.Mesh) -> str:
    return fingerprint(data, np.array([is_glass(paint) for paint in data.materials], dtype=bool))
