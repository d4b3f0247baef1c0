"""Paints a ghost by cutting its marks into its surface: Solid shading shows no textures.

A ghost narrows all the way up, so from above its sides are a flat map of themselves. The cuts are
made on that map and lifted back, which leaves the surface that sight judges as it was.
"""

from functools import lru_cache

import numpy as np

from ..model import Colour, Floats, Mesh, Outline, Shape
from .cutting import flattened
from .drawing import patch, subdivided
from .ghost_faces import INK, WHITE, face, hem
from .kit import Profile, join

# In ghost radii.
_FACE_BELOW_TOP = 0.95
_FACE_CURVE = 0.78
_CROWN_FORWARD = 0.2


@lru_cache(maxsize=32)
def painted_ghost(mesh: Mesh, colour: Colour, crown: Outline = ()) -> tuple[Shape, Floats]:
    """The painted shape, and a normal for each corner of each of its triangles.

    `crown` is the outline of an emblem for the top of its head.
    """
    sides, hem_paint = _Sides(mesh), f"{colour} hem"
    radius, middle = sides.radius, sides.height - _FACE_BELOW_TOP * sides.radius
    plan = Shape.painted(
        mesh.vertices * (1, 1, 0), sides.triangles, [hem_paint] * len(sides.triangles)
    )
    marks = [patch(sides.map_of(np.array(hem(colour)) * (1, radius)), 1, f"{colour} ghost")]
    for mark in face(colour):
        # A long edge would not follow the curve of the body.
        across, up = subdivided(np.array(mark.outline), 0.09).T
        wrapped = np.column_stack([across / _FACE_CURVE - np.pi / 2, middle + up * radius])
        marks.append(patch(sides.map_of(wrapped), 2, mark.paint))
    for scale, paint in ((1.0, INK), (0.7, WHITE)) if crown else ():
        outline = (np.array(crown) * scale - (0, _CROWN_FORWARD)) * radius
        marks.append(patch(outline.tolist(), 2, paint))

    drawn = flattened(join(plan, *marks))
    cut = drawn.mesh
    vertices = np.vstack([mesh.vertices, sides.lifted(cut.vertices[len(mesh.vertices) :, :2])])
    faces = [*cut.faces, *sides.base.tolist()]
    paints = [*drawn.paints, *[hem_paint] * len(sides.base)]
    down = np.tile((0, 0, -1), (sides.base.size, 1))
    normals = np.vstack([sides.normals(vertices)[cut.triangles.ravel()], down])
    return Shape.painted(vertices, faces, paints), normals


class _Sides:
    """All of a ghost's surface but its base."""

    def __init__(self, mesh: Mesh) -> None:
        on_floor = (mesh.vertices[mesh.triangles, 2] == 0).all(axis=1)
        self.base, self.triangles = mesh.triangles[on_floor], mesh.triangles[~on_floor]
        a, b, c = mesh.vertices[self.triangles].transpose(1, 0, 2)
        self._facings = np.cross(b - a, c - a)
        self._offsets = (self._facings * a).sum(axis=1)
        self._levels, first = np.unique(mesh.vertices[:, 2], return_index=True)
        self._radii = np.linalg.norm(mesh.vertices[first, :2], axis=1)
        self.radius, self.height = float(self._radii[0]), float(self._levels[-1])

    def map_of(self, wrapped: Floats) -> Profile:
        """Where points given by angle and height lie, seen from above."""
        angles, heights = wrapped.T
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        room = self._offsets - heights[:, None] * self._facings[:, 2]
        nearness = (rays @ self._facings[:, :2].T / room).max(axis=1, keepdims=True)
        return [(x, y) for x, y in (rays / nearness).tolist()]

    def lifted(self, points: Floats) -> Floats:
        heights = (self._offsets - points @ self._facings[:, :2].T) / self._facings[:, 2]
        return np.column_stack([points, heights.min(axis=1)])

    def normals(self, points: Floats) -> Floats:
        """The normals of the round body that the facets stand for, at these points."""
        slopes = np.arctan2(-np.diff(self._radii), np.diff(self._levels))
        at_rings = [slopes[0], slopes[0], *(slopes[1:-1] + slopes[2:]) / 2, np.pi / 2]
        tilts = np.interp(points[:, 2], self._levels, at_rings)
        angles = np.arctan2(points[:, 1], points[:, 0])
        level = np.cos(tilts)
        return np.column_stack([level * np.cos(angles), level * np.sin(angles), np.sin(tilts)])
