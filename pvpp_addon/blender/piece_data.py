"""The mesh data of pieces. The root keeps each, so an artist's materials outlast the piece."""

import bpy
import numpy as np
from bpy.types import Object

from ..model.mesh import Mesh
from ..model.pieces import Ghost, Piece
from . import meshes
from .cloth import is_glass
from .stored import group, mesh_key
from .surfaces import fingerprint

_KEPT = "pvpp_meshes"
_BUILT_AS = "pvpp_built_as"


def data_for(root: Object, piece: Piece, mesh: Mesh) -> bpy.types.Mesh:
    """What the root has kept for such a piece, unless the user has since reshaped it."""
    key = mesh_key(mesh) + (f"-{piece.colour}" if isinstance(piece, Ghost) else "")
    kept = group(root, _KEPT)
    data = kept.get(key)
    if isinstance(data, bpy.types.Mesh) and _is_intact(data, mesh):
        return data
    if isinstance(piece, Ghost):
        data = meshes.ghost_data(mesh, piece.colour)
    else:
        data = meshes.mesh_data(mesh, piece.shape)
    data[_BUILT_AS] = mesh_key(mesh) + _fingerprint(data)
    kept[key] = data
    return data


def shows(obj: Object, seen_as: str, mesh: Mesh) -> bool:
    """Whether an object with the fingerprint `seen_as` is `mesh`, as it was built."""
    return obj.data is not None and obj.data.get(_BUILT_AS) == mesh_key(mesh) + seen_as


def forget_unused(root: Object, stock: set[Mesh]) -> None:
    """Let go of the designer's shapes that no piece has any more: they may be large."""
    kept, stock_keys = group(root, _KEPT), {mesh_key(mesh) for mesh in stock}
    for key, data in list(kept.items()):
        if data is None or (key.partition("-")[0] not in stock_keys and data.users == 1):
            del kept[key]
            if data and not data.users:
                bpy.data.meshes.remove(data)


def _is_intact(data: bpy.types.Mesh, mesh: Mesh) -> bool:
    return not data.shape_keys and data.get(_BUILT_AS) == mesh_key(mesh) + _fingerprint(data)


def _fingerprint(data: bpy.types.Mesh) -> str:
    return fingerprint(data, np.array([is_glass(paint) for paint in data.materials], dtype=bool))
