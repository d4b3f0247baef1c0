"""The structure of a mesh that contacts depend on: its parts, its edges and its weight.

Nothing here trusts the way that faces are turned, since a user's mesh may have them any way.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..model import Bools, Floats, Ints, Mesh, int_range

_WELD_DECIMALS = 6
_FLAT = 1e-4
_NEXT, _LAST = np.array([[1, 2, 0], [2, 0, 1]], dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Creases:
    """Edges where the surface bends or ends, and the two unit directions that it leaves in."""

    ends: Ints
    wings: Floats


class MeshStructure:
    """A mesh's parts: connected sets of triangles. A closed part is solid, an open one a sheet.

    `triangles` leaves out those without area, and `parts` numbers the part of each.
    """

    def __init__(self, mesh: Mesh) -> None:
        self.vertices = mesh.vertices
        triangles = mesh.triangles
        parts, closed = _parts(triangles, len(self.vertices))
        if not closed[parts].all():  # Its faces may only have been written apart from each other.
            triangles = _welded(self.vertices, triangles, ~closed[parts])
            parts, closed = _parts(triangles, len(self.vertices))
        a, b, c = self.vertices[triangles.T]
        normals = np.cross(b - a, c - a)
        areas = np.linalg.norm(normals, axis=1) / 2
        real = areas > 1e-14
        self.triangles: Ints = triangles[real]
        self.parts: Ints = parts[real]
        self.closed: Bools = closed
        self.areas: Floats = areas[real]
        self.normals: Floats = unit(normals[real])

    @cached_property
    def flat(self) -> Bools:
        """Whether each part lies in one plane."""
        sample = np.zeros(len(self.closed), dtype=np.intp)
        sample[self.parts] = int_range(len(self.parts))
        bent = np.linalg.norm(np.cross(self.normals, self.normals[sample[self.parts]]), axis=1)
        flat: Bools = np.bincount(self.parts, bent > _FLAT, len(self.closed)) == 0
        return flat

    @cached_property
    def weight(self) -> float:
        """The surface area: furniture is thin-walled, so its weight lies evenly over that."""
        return max(float(self.areas.sum()), 1e-12)

    @cached_property
    def centre(self) -> Floats:
        centre: Floats = self.areas @ self.vertices[self.triangles].mean(axis=1) / self.weight
        return centre

    @cached_property
    def covariance(self) -> Floats:
        """The 3 × 3 covariance of its weight about its centre."""
        corners = self.vertices[self.triangles] - self.centre
        points = np.concatenate([corners, corners.sum(axis=1, keepdims=True)], axis=1)
        weighted = (points * self.areas[:, None, None]).reshape(-1, 3)
        covariance: Floats = weighted.T @ points.reshape(-1, 3) / (12 * self.weight)
        return covariance

    @cached_property
    def radius(self) -> float:
        """How far its weight typically is from its centre."""
        return max(float(np.sqrt(np.trace(self.covariance))), 1e-9)

    @cached_property
    def creases(self) -> Creases:
        sides = _sides(self.triangles)
        keys = _keys(sides, len(self.vertices))
        order = np.argsort(keys, kind="stable")
        _, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
        ends = sides[order[starts]]
        tips = self.triangles[:, [2, 0, 1]].ravel()[order[[starts, starts + counts - 1]]]
        start, end = self.vertices[ends.T]
        along = unit(end - start)
        wings = self.vertices[tips] - start
        wings = unit(wings - along * (wings * along).sum(axis=2, keepdims=True))
        bends = np.linalg.norm(wings.sum(axis=0), axis=1) > _FLAT
        return Creases(ends[bends], wings.transpose(1, 0, 2)[bends])

    @cached_property
    def corners(self) -> Ints:
        """The vertices on creases: no other can be the outermost point of a contact."""
        return np.unique(self.creases.ends)

    def steepest(self, vertices: Ints, directions: Floats) -> Floats:
        """The least and the greatest slope, along a direction, of the edges that leave a vertex."""
        starts, leaving = self._edges_by_vertex
        counts = starts[vertices + 1] - starts[vertices]
        firsts = np.cumsum(counts) - counts
        edges = int_range(counts.sum()) + np.repeat(starts[vertices] - firsts, counts)
        slopes = (leaving[edges] * np.repeat(directions, counts, axis=0)).sum(axis=1)
        return np.array([np.minimum.reduceat(slopes, firsts), np.maximum.reduceat(slopes, firsts)])

    @cached_property
    def _edges_by_vertex(self) -> tuple[Ints, Floats]:
        sides, count = _sides(self.triangles), len(self.vertices)
        both_ways = np.concatenate([sides, sides[:, ::-1]])
        start, end = np.divmod(np.unique(both_ways[:, 0] * count + both_ways[:, 1]), count)
        leaving = unit(self.vertices[end] - self.vertices[start])
        return np.searchsorted(start, int_range(count + 1)), leaving


@lru_cache(maxsize=64)
def structure_of(mesh: Mesh) -> MeshStructure:
    return MeshStructure(mesh)


def unit(vectors: Floats) -> Floats:
    """Vectors, along the last axis, made one long. Zero stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-300)[..., None]
    return scaled


def cross(first: Floats, second: Floats) -> Floats:
    """`np.cross`, at a fifth of its cost for a few vectors."""
    crossed: Floats = first.take(_NEXT, axis=-1) * second.take(_LAST, axis=-1)
    crossed -= first.take(_LAST, axis=-1) * second.take(_NEXT, axis=-1)
    return crossed


def _sides(triangles: Ints) -> Ints:
    return triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)


def _keys(sides: Ints, vertex_count: int) -> Ints:
    """One number for each edge, whichever way it runs."""
    keys: Ints = np.minimum(*sides.T) * vertex_count + np.maximum(*sides.T)
    return keys


def _parts(triangles: Ints, vertex_count: int) -> tuple[Ints, Bools]:
    """The part of each triangle, and whether each part is closed."""
    sides = _sides(triangles)
    start, end = sides[sides[:, 0] != sides[:, 1]].T
    roots = int_range(vertex_count)
    while (roots[start] != roots[end]).any():
        joined = roots[start], roots[end]
        np.minimum.at(roots, np.maximum(*joined), np.minimum(*joined))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    names, parts = np.unique(roots[triangles[:, 0]], return_inverse=True)
    edges, uses = np.unique(_keys(np.column_stack([start, end]), vertex_count), return_counts=True)
    return parts, ~np.isin(names, roots[edges[uses % 2 == 1] // vertex_count])


def _welded(vertices: Floats, triangles: Ints, chosen: Bools) -> Ints:
    """The triangles, with the chosen ones sharing their vertices wherever these coincide."""
    loose = np.unique(triangles[chosen])
    places = vertices[loose].round(_WELD_DECIMALS) + 0.0
    _, firsts, twins = np.unique(places, axis=0, return_index=True, return_inverse=True)
    renamed = int_range(len(vertices))
    renamed[loose] = loose[firsts[twins.ravel()]]
    return renamed[triangles]
