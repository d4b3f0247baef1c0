"""The exact search: every stretch of every line on which a ghost is in plain view."""

from collections.abc import Iterator

import numpy as np

from ..model.arrays import Bools, Floats, Ints
from .blockers import Facets
from .figures import Figures
from .regions import Regions
from .strips import Strips, lines_between, spread
from .tolerances import COINCIDENT
from .views import View

# Bounds the memory that a dense mesh takes.
_FACETS_AT_ONCE = 1500


def visible_strips(view: View, figures: Figures) -> Strips:
    strips = outline_strips(figures, view.box)
    if len(strips):
        strips = view.trim(strips, figures)
    if not len(strips):
        return strips
    ghosts, triangles = view.blockers.before(_boxes_around(strips, figures))
    facets = view.blockers.facets(triangles)
    for chosen, wholly_before in _in_order_of_promise(figures, ghosts, facets):
        strips = _hide(strips, ghosts[chosen], facets.only(chosen), figures, wholly_before)
        if not len(strips):
            break
    return strips


def outline_strips(figures: Figures, box: Floats) -> Strips:
    """Each ghost's whole picture, as far as it lies in a box."""
    left, right, bottom, top, _ = figures.boxes
    first, stop = lines_between(np.maximum(bottom, box[2]), np.minimum(top, box[3]))
    ghost, line = spread(first, np.where((left < box[1]) & (right > box[0]), stop, first))
    strips = Strips(ghost, line, np.full(len(line), box[0]), np.full(len(line), box[1]))
    return strips.within(*Regions(figures.outlines()).cut(ghost, strips.v))


def _boxes_around(strips: Strips, figures: Figures) -> Floats:
    """The ghosts' boxes; one that has no strips gets a depth that nothing is before."""
    boxes = figures.boxes.copy()
    boxes[4, np.bincount(strips.ghost, minlength=boxes.shape[1]) == 0] = -1
    return boxes


def _in_order_of_promise(
    figures: Figures, ghosts: Ints, facets: Facets
) -> Iterator[tuple[Ints, bool]]:
    """Batches of the facets that may hide their ghost, and whether they are wholly before it.

    A few broad faces hide most of a ghost, and leave little for the many others to be tried on.
    """
    nearest, farthest = figures.extents(ghosts, facets.normal)
    matters = facets.has_area & (facets.offset < farthest + COINCIDENT)
    is_nearer = facets.depth.max(axis=0) < figures.least_depths[ghosts]
    before = matters & (is_nearer | (facets.offset < nearest))
    left, right = figures.boxes[:2].take(ghosts, axis=1)
    overlap = np.minimum(facets.u.max(axis=0), right) - np.maximum(facets.u.min(axis=0), left)
    broad = facets.faces_eye & (overlap > (right - left) / 2)
    tiers: tuple[tuple[Bools, bool], ...] = (
        (before & broad, True),
        (before & ~broad, True),
        (matters & ~before, False),
    )
    for tier, wholly_before in tiers:
        chosen = np.flatnonzero(tier)
        for start in range(0, len(chosen), _FACETS_AT_ONCE):
            yield chosen[start : start + _FACETS_AT_ONCE], wholly_before


def _hide(
    strips: Strips, ghosts: Ints, facets: Facets, figures: Figures, wholly_before: bool
) -> Strips:
    """What is left of the strips behind each facet, which is paired with one ghost."""
    facet, strip = spread(*strips.ranges(ghosts, *facets.heights()))
    if not len(strip):
        return strips
    v = strips.v.take(strip)
    left, right = Regions(facets.shadows()).cut(facet, v)
    if wholly_before:
        return strips.without(strip, left, right)

    # The facet's plane cuts the ghost: it hides all but the stretch where the ghost pokes out.
    meets = np.maximum(left, strips.left[strip]) < np.minimum(right, strips.right[strip])
    if not meets.any():
        return strips
    strip, v, left, right = strip[meets], v[meets], left[meets], right[meets]
    used, facet = np.unique(facet[meets], return_inverse=True)
    pokes = figures.entered_before(ghosts[used], facets.normal[:, used], facets.offset[used])
    poke_left, poke_right = Regions(pokes).cut(facet, v)
    return strips.without(
        np.concatenate([strip, strip]),
        np.concatenate([left, np.maximum(left, poke_right)]),
        np.concatenate([np.minimum(right, poke_left), right]),
    )
