"""The two ways in which an eye may see a ghost: directly, and in a pane of glass.

A mirror view keeps the eye and reflects the hall, so both kinds have the same picture plane.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ..model import Bools, Floats, Ints, int_range
from .blocking.facets import Facets, Quads
from .blocking.obstacles import Obstacles
from .blocking.tiles import TileSet
from .frames import Frames, dot
from .ghosts import GhostBatch, ProjectedGhosts
from .opening import Opening
from .panes import Pane
from .regions import Regions
from .sighting import Via
from .strips import Strips
from .tolerances import CLEARANCE, COINCIDENT


@dataclass(frozen=True, eq=False)
class DirectView:
    obstacles: Obstacles
    opening: Opening
    frames: Frames
    ghosts: GhostBatch
    via = Via.DIRECT

    def only(self, cases: Ints) -> "DirectView":
        return replace(self, frames=self.frames.only(cases), ghosts=self.ghosts.only(cases))

    def projected(self) -> ProjectedGhosts:
        return ProjectedGhosts(self.frames, self.ghosts)

    def trim(self, strips: Strips, projected: ProjectedGhosts) -> Strips:
        """The parts of the strips that would show if nothing stood in the way."""
        return self.opening.trim(strips)

    def blockers(self, cases: Ints, boxes: Floats, tile_set: TileSet) -> Iterator[Quads]:
        for quads in self.obstacles.blockers(self.frames.only(cases), boxes, tile_set):
            yield Quads(cases.take(quads.case), quads.corners)

    def paths(self, cases: Ints, rays: Floats, depths: Floats) -> Floats:
        """The eye and the end of each ray, in the hall: (2, 3, n)."""
        frames = self.frames.only(cases)
        return np.array([frames.eyes, frames.to_hall(rays * depths)])

    def are_clear(self, cases: Ints, paths: Floats) -> Bools:
        return self.obstacles.are_clear(*paths)


class MirrorView:
    via = Via.MIRROR

    def __init__(self, direct: DirectView, panes: Sequence[Pane]) -> None:
        self._direct, self.opening = direct, direct.opening
        self._hall_normals = np.array([pane.normal for pane in panes]).T
        self._hall_offsets = np.array([pane.offset for pane in panes])
        self._behind = direct.frames.reflected(self._hall_normals, self._hall_offsets)
        # The glass as a facet's plane is given: in the frame, and facing away from the eye.
        self._normals = -direct.frames.turn(self._hall_normals)
        self._offsets = dot(self._hall_normals, direct.frames.eyes) - self._hall_offsets
        self._glass = self._facets([pane.glass for pane in panes])
        self._panes = panes

    @cached_property
    def _rim(self) -> Facets:
        return self._facets([pane.rim for pane in self._panes])

    def projected(self) -> ProjectedGhosts:
        return ProjectedGhosts(self._behind, self._direct.ghosts)

    def trim(self, strips: Strips, projected: ProjectedGhosts) -> Strips:
        seam, reach = CLEARANCE / 100, strips.reach
        strips = strips.inside(*self._glass.across(strips, seam, seam + reach)[1:])
        if not len(strips):
            return strips
        strips = strips.without(*self._rim.across(strips, CLEARANCE, CLEARANCE - reach)[1:])
        strips = self.opening.trim(strips)
        if not len(strips):
            return strips

        # The part of a ghost that stands behind the glass has no image.
        cases, which = np.unique(strips.case, return_inverse=True)
        planes = projected.left_beyond(cases, self._normals[:, cases], self._offsets[cases])
        beyond = Regions(planes, -CLEARANCE, reach - CLEARANCE)
        return strips.within(*beyond.cut(which, strips.v))

    def blockers(self, cases: Ints, boxes: Floats, tile_set: TileSet) -> Iterator[Quads]:
        """The tiles before the glass, and their images. One that lies in the glass is neither."""
        frames = self._direct.frames.only(cases).beside(self._behind.only(cases))
        for quads in self._direct.obstacles.blockers(frames, np.hstack([boxes, boxes]), tile_set):
            own, side = (
                cases.take(quads.case, mode="wrap"),
                np.where(quads.case < len(cases), -1, 1),
            )
            beyond = dot(quads.corners, self._normals.take(own, axis=1)) - self._offsets.take(own)
            yield Quads(own, quads.corners).above(side * beyond - COINCIDENT)

    def paths(self, cases: Ints, rays: Floats, depths: Floats) -> Floats:
        """The eye, the point on the glass and the end of each ray, in the hall: (3, 3, n)."""
        glass_depths = self._offsets[cases] / dot(self._normals[:, cases], rays)
        ends = self._behind.only(cases).to_hall(rays * depths)
        return np.array([*self._direct.paths(cases, rays, glass_depths), ends])

    def are_clear(self, cases: Ints, paths: Floats) -> Bools:
        """Whether both legs of each path are clear. Each is cast to just short of the glass."""
        eyes, glass, ends = paths
        starts, glass, twice = np.hstack([eyes, ends]), np.hstack([glass, glass]), np.tile(cases, 2)
        heights = dot(starts, self._hall_normals[:, twice]) - self._hall_offsets[twice]
        short = 2 * COINCIDENT / np.maximum(heights, 2 * COINCIDENT)
        clear = self._direct.obstacles.are_clear(starts, glass + (starts - glass) * short)
        both: Bools = (clear & (heights > 0)).reshape(2, -1).all(axis=0)
        return both

    def _facets(self, corners: Sequence[Floats]) -> Facets:
        cases = np.repeat(int_range(len(corners)), [each.shape[2] for each in corners])
        located = self._direct.frames.only(cases).locate(np.concatenate(corners, axis=2))
        return Quads(cases, located).facets()


View: TypeAlias = DirectView | MirrorView
