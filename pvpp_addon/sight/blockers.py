"""The triangles that stand in the way, as an eye sees them."""

from dataclasses import dataclass

import numpy as np

from ..geometry.clipping import clip
from ..model.arrays import Bools, Floats, Ints
from .frame import NEAREST_DEPTH, Frame
from .regions import cross, grown, sides_of
from .tolerances import CLEARANCE


class Blockers:
    """Finds the few triangles that matter, by their boxes in the picture.

    A box is (left, right, bottom, top, depth): for a triangle its least depth, and for what it
    may hide the greatest.
    """

    def __init__(self, frame: Frame, triangles: Floats) -> None:
        self.frame = frame
        inward = frame.axes[2]
        self.triangles = clip(triangles, inward, inward @ frame.eye + NEAREST_DEPTH)
        x, y, depth = frame.locate(self.triangles)
        margin = 2 * CLEARANCE
        (left, right), (bottom, top) = _extremes(x / depth), _extremes(y / depth)
        near = _extremes(depth)[0]
        boxes = [left - margin, right + margin, bottom - margin, top + margin, near - margin]
        self._boxes = np.array(boxes, dtype=np.float32)

    def before(self, boxes: Floats) -> tuple[Ints, Ints]:
        """Every pair of a box, out of (5, n), and a triangle that may hide part of it."""
        left, right, bottom, top, depth = boxes.astype(np.float32)[:, :, None]
        own = self._boxes
        meets = (own[0] <= right) & (own[1] >= left)
        meets &= (own[2] <= top) & (own[3] >= bottom) & (own[4] <= depth)
        box, triangle = np.divmod(np.flatnonzero(meets), own.shape[1])
        return box, triangle

    def facets(self, chosen: Ints) -> "Facets":
        return Facets.of(self.frame, self.triangles.take(chosen, axis=0))


def _extremes(values: Floats) -> tuple[Floats, Floats]:
    a, b, c = values.T
    return np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)


@dataclass(frozen=True)
class Facets:
    """Triangles in detail. Corners are (3, n); a plane is `normal · point = offset ≥ 0`."""

    u: Floats
    v: Floats
    depth: Floats
    normal: Floats
    offset: Floats
    faces_eye: Bools

    @staticmethod
    def of(frame: Frame, triangles: Floats) -> "Facets":
        corners = frame.locate(triangles.transpose(1, 0, 2))
        x, y, depth = corners
        first = corners[:, 0]
        normal = cross(corners[:, 1] - first, corners[:, 2] - first)
        offset = (normal * first).sum(axis=0)
        faces_eye = offset > 0
        size = np.maximum(np.sqrt((normal * normal).sum(axis=0)), 1e-30)
        scale = np.where(faces_eye, 1, -1) / size
        return Facets(x / depth, y / depth, depth, normal * scale, offset * scale, faces_eye)

    def only(self, chosen: Ints) -> "Facets":
        fields = vars(self).values()
        return Facets(*(values.take(chosen, axis=-1) for values in fields))

    @property
    def has_area(self) -> Bools:
        """One that is seen edge on hides nothing."""
        return self.offset > 1e-9

    def heights(self, reach: float = CLEARANCE) -> tuple[Floats, Floats]:
        """The bottom and the top of each one's shadow."""
        return self.v.min(axis=0) - reach, self.v.max(axis=0) + reach

    def shadows(self, reach: float = CLEARANCE) -> Floats:
        """Each one's picture, grown by the clearance, but for its bottom and top.

        That shuts the seams between triangles. The two upright half-planes blunt sharp corners,
        which would otherwise grow into long spikes.
        """
        planes = np.zeros((3, 5, len(self.offset)))
        planes[:, :3] = sides_of(self.u, self.v) * np.where(self.faces_eye, 1, -1)
        planes[0, 3], planes[2, 3] = 1, -self.u.min(axis=0)
        planes[0, 4], planes[2, 4] = -1, self.u.max(axis=0)
        return grown(planes, reach)
