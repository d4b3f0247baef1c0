"""Whether an object has a wanted shape, but for rounding or for its stretch."""

import numpy as np

from ...model import Floats, Mesh, Shape
from ..pieces.surfaces import JITTER
from ..pieces.transforms import split

_NOISE = 1e-4
_FLAT = 1e-5  # Thinner than this, for its size, a mesh says nothing of its third axis.


def stretch_as(
    found: Shape, stretch: Floats, wanted: Shape, *, with_look: bool = False
) -> Floats | None:
    """The stretch that gives the wanted shape to an object that is `found` at `stretch`, if any."""
    materials = wanted.appearance.materials
    if with_look and materials and materials != found.appearance.materials:
        return None
    if _has_same_surface(found.mesh, wanted.mesh):
        return stretch
    return _stretch_between(found.mesh, stretch, wanted.mesh)


def _has_same_surface(mesh: Mesh, wanted: Mesh) -> bool:
    """Whether two meshes differ only by rounding, or by which faces are clear."""
    return (
        _has_same_faces(mesh, wanted)
        and np.array_equal(mesh.triangles, wanted.triangles)
        and _are_near(mesh.vertices, wanted.vertices)
    )


def _stretch_between(mesh: Mesh, stretch: Floats, wanted: Mesh) -> Floats | None:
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


def _has_same_faces(mesh: Mesh, wanted: Mesh) -> bool:
    """Mirroring reverses the corners of each triangle, so their order doesn't count."""
    return (
        mesh.vertices.shape == wanted.vertices.shape
        and np.array_equal(np.sort(mesh.triangles), np.sort(wanted.triangles))
        and np.array_equal(mesh.glass, wanted.glass)
    )


def _are_near(first: Floats, second: Floats) -> bool:
    return bool(np.abs(first - second).max() < JITTER)
