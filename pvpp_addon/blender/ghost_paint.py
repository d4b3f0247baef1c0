"""Paints a ghost by cutting its marks into its surface: Solid shading shows no textures.

A ghost narrows all the way up, so from above its sides are a flat map of themselves. The cuts are
made on that map and lifted back, which leaves the surface that sight judges as it was.
"""

from functools import lru_cache

import numpy as np
from mathutils import Vector
from mathutils.geometry import delaunay_2d_cdt

from ..model.arrays import Bools, Floats, Ints
from ..model.mesh import Mesh
from ..model.pieces import Colour
from ..shapes.ghost_faces import face, hem

_FACE_BELOW_TOP = 0.92  # In ghost radii.
_EVERY_TRIANGLE = 0


@lru_cache(maxsize=16)
def painted_ghost(mesh: Mesh, colour: Colour) -> tuple[Mesh, Floats]:
    """The painted mesh, and a normal for each corner of each of its triangles."""
    sides = _Sides(mesh)
    radius, middle = sides.radius, sides.height - _FACE_BELOW_TOP * sides.radius
    marks = [(sides.map_of(np.array(hem(colour)) * (1, radius)), f"{colour} ghost")]
    for mark in face(colour):
        across, up = np.array(mark.outline).T
        wrapped = np.column_stack([across / 0.85 - np.pi / 2, middle + up * radius])
        marks.append((sides.map_of(wrapped), mark.paint))

    points, triangles = _cut(mesh.vertices[:, :2], sides.triangles, [loop for loop, _ in marks])
    vertices = np.vstack([mesh.vertices, sides.lifted(points[len(mesh.vertices) :])])
    middles = points[triangles].mean(axis=1)
    paints = np.full(len(triangles), f"{colour} hem", dtype=object)
    for loop, paint in marks:
        paints[_inside(middles, loop)] = paint

    faces = np.vstack([triangles, sides.base]).tolist()
    normals = [
        sides.normals(vertices)[triangles.ravel()],
        np.tile((0, 0, -1), (sides.base.size, 1)),
    ]
    painted = Mesh(vertices, faces, paints=[*paints, *[f"{colour} hem"] * len(sides.base)])
    return painted, np.vstack(normals)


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

    def map_of(self, wrapped: Floats) -> Floats:
        """Where points given by angle and height lie, seen from above."""
        angles, heights = wrapped.T
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        room = self._offsets - heights[:, None] * self._facings[:, 2]
        nearness = (rays @ self._facings[:, :2].T / room).max(axis=1, keepdims=True)
        points: Floats = rays / nearness
        return points

    def lifted(self, points: Floats) -> Floats:
        heights = (self._offsets - points @ self._facings[:, :2].T) / self._facings[:, 2]
        return np.column_stack([points, heights.min(axis=1)])

    def normals(self, points: Floats) -> Floats:
        """Those of the round body that the facets stand for."""
        slopes = np.arctan2(-np.diff(self._radii), np.diff(self._levels))
        at_rings = [slopes[0], slopes[0], *(slopes[1:-1] + slopes[2:]) / 2, np.pi / 2]
        tilts = np.interp(points[:, 2], self._levels, at_rings)
        angles = np.arctan2(points[:, 1], points[:, 0])
        level = np.cos(tilts)
        return np.column_stack([level * np.cos(angles), level * np.sin(angles), np.sin(tilts)])


def _cut(points: Floats, triangles: Ints, loops: list[Floats]) -> tuple[Floats, Ints]:
    """The triangles cut along the loops. The given points keep their places in the list."""
    edges = [(t[i - 1], t[i]) for t in triangles.tolist() for i in range(3)]
    start = len(points)
    for loop in loops:
        edges += [(start + i, start + (i + 1) % len(loop)) for i in range(len(loop))]
        start += len(loop)
    corners = [Vector(point) for point in np.vstack([points, *loops]).tolist()]
    found, _, faces, origins, _, _ = delaunay_2d_cdt(corners, edges, [], _EVERY_TRIANGLE, 1e-7)
    order = np.argsort([min(sources, default=start) for sources in origins], kind="stable")
    return np.array(found, dtype=np.float64)[order], np.argsort(order)[np.array(faces)]


def _inside(points: Floats, loop: Floats) -> Bools:
    (x, y), (x0, y0), (x1, y1) = points.T[..., None], loop.T, np.roll(loop, -1, axis=0).T
    left = (x1 - x0) * (y - y0) > (x - x0) * (y1 - y0)
    crossings = ((y0 <= y) != (y1 <= y)) & (left == (y1 > y0))
    inside: Bools = crossings.sum(axis=1) % 2 == 1
    return inside
