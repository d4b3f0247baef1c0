"""Mirrors, as flat panes of glass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..geometry.body import Body
from ..model.arrays import Floats, Ints
from .tolerances import COINCIDENT


@dataclass(frozen=True, eq=False)
class Pane:
    """All the glass in one plane. It reflects on the side where `normal @ point > offset`."""

    index: int
    normal: Floats
    offset: float
    triangles: Floats

    def reflect(self, points: Floats) -> Floats:
        heights = points @ self.normal - self.offset
        images: Floats = points - heights[..., None] * (2 * self.normal)
        return images

    def rim(self) -> Floats:
        """The edges that only one of its triangles has, each as a triangle without area."""
        edges = self.triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2, 3)
        backward = {edge[::-1].tobytes() for edge in edges}
        return edges[[edge.tobytes() not in backward for edge in edges]][:, [0, 1, 1]]


class Panes:
    """A curved mirror has thousands, so those that can show nobody are dropped together."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        glass = [body.triangles[body.mesh.glass] for body in bodies if body.mesh.mirror_faces]
        triangles = np.concatenate([np.empty((0, 3, 3)), *glass])
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        sizes = np.linalg.norm(normals, axis=1)
        real = sizes > 1e-14
        triangles, normals = triangles[real], normals[real] / sizes[real, None]
        planes = np.column_stack([normals, (normals * triangles[:, 0]).sum(axis=1)])

        _, pane_of = np.unique(planes.round(6) + 0.0, axis=0, return_inverse=True)
        order = np.argsort(pane_of.ravel(), kind="stable")
        counts = np.bincount(pane_of.ravel())
        self._stops = np.cumsum(counts)
        self._starts = self._stops - counts
        self._triangles = triangles[order]
        self._normals, self._offsets = (
            planes[order[self._starts], :3],
            planes[order[self._starts], 3],
        )
        low = np.minimum.reduceat(self._triangles.min(axis=1), self._starts)
        high = np.maximum.reduceat(self._triangles.max(axis=1), self._starts)
        self._centres, self._radii = (low + high) / 2, np.linalg.norm(high - low, axis=1) / 2

    def showing(self, eye: Floats, centres: Floats, radii: Floats) -> Iterator[tuple[Pane, Ints]]:
        """The panes that may show the eye some of the given spheres, each with those spheres."""
        heights = self._normals @ eye - self._offsets
        facing = np.flatnonzero(heights > COINCIDENT)
        for start in range(0, len(facing), 4096):
            panes = facing[start : start + 4096]
            normals = self._normals[panes]
            eyes_behind = eye - 2 * heights[panes, None] * normals
            to_pane, pane_angle = _cones(self._centres[panes] - eyes_behind, self._radii[panes])
            to_sphere, sphere_angle = _cones(centres - eyes_behind[:, None], radii)
            apart = np.arccos(np.clip((to_sphere * to_pane[:, None]).sum(axis=2), -1, 1))
            in_front = normals @ centres.T - self._offsets[panes, None] > -radii
            shown = in_front & (apart <= pane_angle[:, None] + sphere_angle)
            for row in np.flatnonzero(shown.any(axis=1)):
                yield self._pane(panes[row]), np.flatnonzero(shown[row])

    def _pane(self, index: int) -> Pane:
        triangles = self._triangles[self._starts[index] : self._stops[index]]
        return Pane(index, self._normals[index], self._offsets[index], triangles)


def _cones(offsets: Floats, radii: Floats) -> tuple[Floats, Floats]:
    """The axis and half angle of the cone in which each sphere is seen."""
    distances = np.maximum(np.sqrt((offsets * offsets).sum(axis=-1)), 1e-30)
    angles = np.where(radii < distances, np.arcsin(np.minimum(radii / distances, 1)), np.pi)
    return offsets / distances[..., None], angles
