"""What one door shows: directly, and in each pane of glass.

A mirror view keeps the eye and reflects the hall, so both kinds share one picture plane.
"""

from functools import cached_property
from typing import TypeAlias

import numpy as np

from ..geometry.clipping import clip
from ..model.arrays import Floats, Ints
from .blockers import Blockers, Facets
from .figures import Figures
from .frame import NEAREST_DEPTH, Frame
from .opening import Opening
from .panes import Pane
from .regions import Regions
from .sighting import Via
from .strips import Strips, spread
from .tolerances import CLEARANCE, COINCIDENT


class DirectView:
    via = Via.DIRECT

    def __init__(self, frame: Frame, opening: Opening, triangles: Floats) -> None:
        self.frame = self.ghost_frame = frame
        self.opening = opening
        self.box = opening.box
        self.blockers = Blockers(frame, triangles)

    def trim(self, strips: Strips, figures: Figures) -> Strips:
        return self.opening.trim(strips)

    def paths(self, rays: Floats, depths: Floats) -> Floats:
        """The points of each ray up to its depth, in the hall: (n, 2, 3)."""
        ends = self.frame.to_hall(rays * depths)
        return np.stack([np.broadcast_to(self.frame.eye, ends.shape), ends], axis=1)

    def legs(self, paths: Floats) -> tuple[Floats, Floats]:
        """The starts and ends of the segments that must be clear: (n, legs, 3) each."""
        return paths[:, :1], paths[:, 1:]


class MirrorView:
    via = Via.MIRROR

    def __init__(self, direct: DirectView, pane: Pane, triangles: Floats) -> None:
        self._direct, self._pane, self._triangles = direct, pane, triangles
        self.frame = direct.frame
        self.ghost_frame = direct.frame.reflected(pane.normal, pane.offset)
        # The glass as a facet's plane is given: in the frame, and facing away from the eye.
        self._normal = -self.frame.axes @ pane.normal
        self._offset = float(pane.normal @ self.frame.eye - pane.offset)

        self._glass = self._facets(pane.triangles)
        u, v = self._glass.u, self._glass.v
        left, right = u.min(initial=np.inf), u.max(initial=-np.inf)
        bottom, top = v.min(initial=np.inf), v.max(initial=-np.inf)
        low, high = direct.box[[0, 0, 2, 2]], direct.box[[1, 1, 3, 3]]
        self.box = np.append(np.clip([left, right, bottom, top], low, high), np.inf)

    @cached_property
    def blockers(self) -> Blockers:
        """What stands before the glass, and its image. What coincides with the glass is neither."""
        pane, box = self._pane, self.box[:, None]
        found = []
        for blockers in (self._direct.blockers, Blockers(self.ghost_frame, self._triangles)):
            near = blockers.triangles.take(blockers.before(box)[1], axis=0)
            found.append(clip(near, pane.normal, pane.offset + COINCIDENT))
        # Reversed corners keep an image's front faces in front.
        return Blockers(self.frame, np.concatenate([found[0], pane.reflect(found[1])[:, ::-1]]))

    @cached_property
    def _rim(self) -> Facets:
        return self._facets(self._pane.rim())

    def trim(self, strips: Strips, figures: Figures) -> Strips:
        strips = strips.inside(*_covered(strips, self._glass, reach=CLEARANCE / 100))
        strips = strips.without(*_covered(strips, self._rim, reach=CLEARANCE))
        strips = self._direct.trim(strips, figures)

        # The part of a ghost that stands behind the glass has no image.
        ghosts = np.arange(len(figures.crowd))
        normals = np.repeat(self._normal[:, None], len(ghosts), axis=1)
        if (figures.extents(ghosts, normals)[0] > self._offset).all():
            return strips
        beyond = figures.left_beyond(ghosts, normals, np.full(len(ghosts), self._offset))
        return strips.within(*Regions(beyond).cut(strips.ghost, strips.v))

    def paths(self, rays: Floats, depths: Floats) -> Floats:
        """The eye, the point on the glass and the end of each ray, in the hall: (n, 3, 3)."""
        to_glass = self._direct.paths(rays, self._offset / (self._normal @ rays))
        return np.concatenate([to_glass, self.ghost_frame.to_hall(rays * depths)[:, None]], axis=1)

    def legs(self, paths: Floats) -> tuple[Floats, Floats]:
        """Both legs, from their far ends to just short of the glass."""
        ends, glass = paths[:, ::2], paths[:, 1:2]
        heights = np.maximum(ends @ self._pane.normal - self._pane.offset, 2 * COINCIDENT)
        return ends, glass + (ends - glass) * (2 * COINCIDENT / heights[..., None])

    def _facets(self, triangles: Floats) -> Facets:
        inward = self.frame.axes[2]
        return Facets.of(
            self.frame, clip(triangles, inward, inward @ self.frame.eye + NEAREST_DEPTH)
        )


def _covered(strips: Strips, facets: Facets, reach: float) -> tuple[Ints, Floats, Floats]:
    """The stretches that the facets cover, whichever ghost a strip belongs to."""
    order = np.argsort(strips.line, kind="stable")
    heights = strips.v[order]
    bottom, top = facets.heights(reach)
    facet, rank = spread(heights.searchsorted(bottom), heights.searchsorted(top))
    return order[rank], *Regions(facets.shadows(reach)).cut(facet, heights[rank])


View: TypeAlias = DirectView | MirrorView
