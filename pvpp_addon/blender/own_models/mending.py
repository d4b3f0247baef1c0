"""Giving a user's own piece its earlier shape again, so that no copy has to take its place."""

import json

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ...model import Floats, Mesh
from ..pieces.parts import is_simple, parts_of, piece_above
from ..pieces.surfaces import JITTER
from ..pieces.transforms import split
from ..scene.stored import damaged

_JOINTS = "pvpp_joints"
_NOISE = 1e-4
_FLAT = 1e-5  # Thinner than this, for its size, a mesh says nothing of its third axis.


def has_same_surface(mesh: Mesh, wanted: Mesh) -> bool:
    """Whether two meshes differ only by rounding, or by which faces are clear."""
    return (
        _has_same_faces(mesh, wanted)
        and np.array_equal(mesh.triangles, wanted.triangles)
        and _are_near(mesh.vertices, wanted.vertices)
    )


def stretch_between(mesh: Mesh, stretch: Floats, wanted: Mesh) -> Floats | None:
    """The stretch that gives `wanted`, if there is one, where `stretch` gives `mesh`."""
    if not _has_same_faces(mesh, wanted):
        return None
    shift = np.linalg.lstsq(mesh.vertices, wanted.vertices - mesh.vertices, rcond=_FLAT)[0]
    change = np.eye(3) + shift.T
    if not _are_near(mesh.vertices @ change.T, wanted.vertices):
        return None
    # The vertices' rounding must not come back as a shear, or as a tilt.
    tilt, scale = split(change @ stretch)
    scale = np.where(np.abs(scale) < _NOISE * np.abs(scale).max(), 0.0, scale)
    return scale if np.abs(tilt - np.eye(3)).max() < _NOISE else tilt @ scale


def unedited_data(obj: Object, stretch: Floats, wanted: Mesh) -> bpy.types.Mesh | None:
    """A copy of a plain object's mesh, with its vertices where `wanted` has them."""
    data = obj.data
    if not (is_simple(obj) and isinstance(data, bpy.types.Mesh)):
        return None
    if len(data.vertices) != len(wanted.vertices):
        return None
    copy, positions = data.copy(), wanted.vertices @ np.linalg.pinv(stretch).T
    copy.vertices.foreach_set("co", positions.astype(np.float32).ravel())
    copy.update()
    return copy


def remember_joints(piece: Object) -> None:
    """Note how a piece's descendants stand in it, for `swap_joints`."""
    if joints := {o.name: np.array(o.matrix_basis).tolist() for o in _joints(piece)}:
        piece[_JOINTS] = json.dumps(joints)


def swap_joints(piece: Object) -> bool:
    """Move the descendants back as they were noted, and say if any moved. Twice undoes it."""
    try:
        noted = {key: Matrix(rows) for key, rows in json.loads(piece.get(_JOINTS) or "{}").items()}
    except (AttributeError, TypeError, ValueError) as error:
        raise damaged(piece) from error
    moved = [o for o in _joints(piece) if noted.get(o.name, o.matrix_basis) != o.matrix_basis]
    if moved:
        remember_joints(piece)
    for obj in moved:
        obj.matrix_basis = noted[obj.name]
    return bool(moved)


def _joints(piece: Object) -> list[Object]:
    below = piece.children_recursive if parts_of(piece) else ()
    return [obj for obj in below if piece_above(obj) == piece]


def _has_same_faces(mesh: Mesh, wanted: Mesh) -> bool:
    """Mirroring reverses the corners of each triangle, so their order doesn't count."""
    return (
        mesh.vertices.shape == wanted.vertices.shape
        and np.array_equal(np.sort(mesh.triangles), np.sort(wanted.triangles))
        and np.array_equal(mesh.glass, wanted.glass)
    )


def _are_near(first: Floats, second: Floats) -> bool:
    return bool(np.abs(first - second).max() < JITTER)
