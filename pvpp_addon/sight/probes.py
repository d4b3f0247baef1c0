"""The quick search: most ghosts are plainly seen, and one of a few rays shows it."""

from collections.abc import Sequence

import numpy as np

from ..geometry.body import Body
from ..model.arrays import Bools, Floats, Ints
from .figures import Crowd
from .tolerances import CLEARANCE, COINCIDENT
from .views import DirectView

# Sideways and up, in a ghost's radius and height. Each lies well within the cone from its base to
# its crown, and so within any convex ghost.
_TARGETS = np.array([(0, 0.6), (0, 0.96), (-0.8, 0.1), (0.8, 0.1), (0, 0.1)])


def probe(view: DirectView, bodies: Sequence[Body], crowd: Crowd) -> tuple[Ints, Floats]:
    """The ghosts that a probe shows, and a ray (u, v, 1) with its clearance for each: (3, n)."""
    radii, heights = crowd.profiles.max(axis=2).T
    targets = np.repeat(view.frame.locate(crowd.locations)[:, :, None], len(_TARGETS), axis=2)
    targets[0] += np.outer(radii, _TARGETS[:, 0])
    targets[1] += np.outer(heights, _TARGETS[:, 1])
    targets = targets.reshape(3, -1)
    rays = targets / targets[2]

    tried = np.flatnonzero(view.opening.holds(rays))
    clear = tried[are_clear(bodies, view.frame.eye, view.frame.to_hall(targets[:, tried]))]
    ghosts, first = np.unique(clear // len(_TARGETS), return_index=True)
    proved = _have_clearance(view, rays[:, clear[first]], targets[2, clear[first]])
    return ghosts[proved], rays[:, clear[first][proved]]


def are_clear(bodies: Sequence[Body], starts: Floats, ends: Floats) -> Bools:
    """Whether the BVH ray along each segment passes all the furniture."""
    clear = np.ones(len(ends), dtype=bool)
    for body in bodies:
        clear &= np.isinf(body.cast(starts, ends))
    return clear


def _have_clearance(view: DirectView, rays: Floats, depths: Floats) -> Bools:
    """Whether nothing comes near each ray before its depth: a lone ray may have found a seam."""
    u, v, _ = rays
    ray, triangles = view.blockers.before(np.array([u, u, v, v, depths]))
    facets = view.blockers.facets(triangles)
    paired = rays.take(ray, axis=1)
    in_shadow = ((facets.shadows() * paired[:, None]).sum(axis=0) >= 0).all(axis=0)
    closing = (facets.normal * paired).sum(axis=0) + 2 * CLEARANCE
    is_before = closing * depths[ray] > facets.offset - COINCIDENT
    proved = np.ones(len(depths), dtype=bool)
    proved[ray[in_shadow & is_before]] = False
    return proved
