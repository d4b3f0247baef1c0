"""The quick search: most ghosts are plainly seen, and one of a few BVH rays shows it."""

import numpy as np

from ..model import Bools, Floats, Ints, int_range
from .blocking.tiles import TileSet
from .frames import dot
from .tolerances import CLEARANCE, COINCIDENT
from .views import DirectView

# Rounds of targets, each sideways and up in a ghost's radius and height. They lie well within the
# cone from its base to its crown, and so within any convex ghost.
_ROUNDS = (
    np.array([(0, 0.6)]),
    np.array([(0, 0.96), (-0.8, 0.1), (0.8, 0.1)]),
)


def probe(view: DirectView) -> tuple[Ints, Floats]:
    """The cases in which a probe shows the ghost, and for each a ray (u, v, 1) with clearance."""
    bases = view.frames.turn(view.ghosts.locations - view.frames.eyes)
    measures = view.ghosts.measures()
    aims = np.zeros_like(bases)
    for offsets in _ROUNDS:
        cases = np.repeat(np.flatnonzero(aims[2] == 0), len(offsets))
        targets = bases.take(cases, axis=1)
        targets[:2] += measures.take(cases, axis=1) * np.resize(offsets, (len(cases), 2)).T
        tried = np.flatnonzero(view.opening.holds(targets / targets[2]))
        cases, targets = cases[tried], targets[:, tried]
        clear = view.are_clear(cases, view.paths(cases, targets, np.ones(len(cases))))
        found, first = np.unique(cases[clear], return_index=True)
        aims[:, found] = targets[:, clear][:, first]

    cases = np.flatnonzero(aims[2])
    aims[:2, cases] /= aims[2, cases]
    cases = cases[_have_clearance(view, cases, aims)[cases]]
    return cases, np.vstack([aims[:2, cases], np.ones(len(cases))])


def _have_clearance(view: DirectView, cases: Ints, aims: Floats) -> Bools:
    """Whether nothing comes near each aim (u, v, depth). A lone ray may slip through a seam."""
    proved = np.ones(aims.shape[1], dtype=bool)
    for quads in view.blockers(cases, aims[[0, 0, 1, 1, 2]][:, cases], TileSet.ALL):
        facets = quads.facets()
        u, v, depth = aims.take(facets.case, axis=1)
        left, right = facets.cut(int_range(len(u)), v, CLEARANCE, CLEARANCE)
        closing = dot(facets.normal, np.array([u, v, np.ones_like(u)])) + 2 * CLEARANCE
        is_before = closing * depth > facets.offset - COINCIDENT
        proved[facets.case[(left <= u) & (u <= right) & is_before]] = False
    return proved
