"""Mirrors, as flat panes of glass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..geometry.body import Body
from ..model import Floats
from .ghosts import GhostBatch
from .tolerances import COINCIDENT

_TESTS_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class Pane:
    """All the glass in one plane. It reflects on the side where `normal @ point > offset`."""

    normal: Floats
    offset: float
    triangles: Floats

    @cached_property
    def glass(self) -> Floats:
        """The corners of the pane's tiles: (3, 4, n)."""
        return self.triangles[:, [0, 1, 2, 2]].T

    @cached_property
    def rim(self) -> Floats:
        """The edges that only one of its triangles has, each as a tile without area."""
        edges = self.triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2, 3)
        backward = {edge[::-1].tobytes() for edge in edges}
        return edges[[edge.tobytes() not in backward for edge in edges]][:, [0, 1, 1, 1]].T


class Panes:
    """All the panes in a hall. A curved mirror has thousands, so they are culled as arrays."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        glass = [body.triangles[body.mesh.glass] for body in bodies if body.mesh.mirror_faces]
        triangles = np.concatenate([np.empty((0, 3, 3)), *glass])
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        sizes = np.linalg.norm(normals, axis=1)
        real = sizes > 1e-14
        triangles, normals = triangles[real], normals[real] / sizes[real, None]
        planes = np.column_stack([normals, (normals * triangles[:, 0]).sum(axis=1)])

        pane_of = np.unique(planes.round(6) + 0.0, axis=0, return_inverse=True)[1].ravel()
        order, counts = np.argsort(pane_of, kind="stable"), np.bincount(pane_of)
        self._stops = np.cumsum(counts)
        self._starts = self._stops - counts
        self._triangles = triangles[order]
        self._planes = planes[order[self._starts]]
        low = np.minimum.reduceat(self._triangles.min(axis=1), self._starts)
        high = np.maximum.reduceat(self._triangles.max(axis=1), self._starts)
        self._centres, self._radii = (low + high) / 2, np.linalg.norm(high - low, axis=1) / 2
        self._made: dict[int, Pane] = {}

    def __iter__(self) -> Iterator[Pane]:
        return map(self._pane, range(len(self._planes)))

    def facing(self, eye: Floats) -> list[Pane]:
        """The panes that reflect for an eye."""
        heights = self._planes[:, :3] @ eye - self._planes[:, 3]
        return [self._pane(index) for index in np.flatnonzero(heights > COINCIDENT).tolist()]

    def showing(self, eyes: Floats, ghosts: GhostBatch) -> Iterator[tuple[int, Pane]]:
        """Each case with each pane in which its eye may see its ghost, going by their spheres."""
        radius, height = ghosts.measures()
        centres = ghosts.locations.T + np.outer(height / 2, (0, 0, 1))
        radii = np.hypot(radius, height / 2)
        step = _TESTS_AT_ONCE // len(ghosts)
        for start in range(0, len(self._planes), step):
            normals, offsets = np.hsplit(self._planes[start : start + step], [3])
            heights = normals @ eyes - offsets
            is_ghost_in_front = normals @ centres.T - offsets > -radii
            pane, case = np.nonzero((heights > COINCIDENT) & is_ghost_in_front)
            behind = eyes.T[case] - 2 * heights[pane, case, None] * normals[pane]
            pane += start
            to_pane, pane_angle = _cones(self._centres[pane] - behind, self._radii[pane])
            to_ghost, ghost_angle = _cones(centres[case] - behind, radii[case])
            apart = np.arccos(np.clip((to_pane * to_ghost).sum(axis=1), -1, 1))
            meet = apart <= pane_angle + ghost_angle
            yield from zip(case[meet].tolist(), map(self._pane, pane[meet].tolist()), strict=True)

    def _pane(self, index: int) -> Pane:
        if index not in self._made:
            triangles = self._triangles[self._starts[index] : self._stops[index]]
            self._made[index] = Pane(self._planes[index, :3], self._planes[index, 3], triangles)
        return self._made[index]


def _cones(offsets: Floats, radii: Floats) -> tuple[Floats, Floats]:
    """The axis and half angle of the cone in which each sphere is seen."""
    distances = np.maximum(np.linalg.norm(offsets, axis=1), 1e-30)
    angles = np.where(radii < distances, np.arcsin(np.minimum(radii / distances, 1)), np.pi)
    return offsets / distances[:, None], angles
