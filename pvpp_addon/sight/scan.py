"""The exact search: every stretch of every line on which a ghost is in plain view.

It starts with each ghost's whole picture and takes away what is hidden. Thick bands and broad
slats dismiss most of it cheaply; what they leave goes on to single lines and every tile.
"""

import numpy as np

from ..model import Floats
from .blocking.facets import Facets
from .blocking.tiles import TileSet
from .ghosts import ProjectedGhosts
from .regions import Regions
from .strips import Strips
from .tolerances import CLEARANCE, COINCIDENT
from .views import View

_LINES_TO_A_BAND = 16


def possibly_visible(view: View, projected: ProjectedGhosts) -> Strips:
    """Bands that hold all that is visible."""
    bands = Strips.filling(_clipped(projected.boxes, view.opening.box), _LINES_TO_A_BAND)
    return _past_furniture(view, projected, _framed(view, projected, bands), TileSet.SCREENS)


def exactly_visible(view: View, projected: ProjectedGhosts, strips: Strips) -> Strips:
    """The visible stretches of the lines in some strips."""
    if strips.thickness == 1:
        return _past_furniture(view, projected, _framed(view, projected, strips), TileSet.ALL)
    lines = _past_furniture(view, projected, strips.as_lines(), TileSet.FACING)
    return _past_furniture(view, projected, _framed(view, projected, lines), TileSet.BACKS)


def whole_strips(projected: ProjectedGhosts) -> Strips:
    """The strips that would show with no furniture and no keyhole."""
    everywhere = np.array([-3.9, 3.9, -3.9, 3.9])
    return _outlined(Strips.filling(_clipped(projected.boxes, everywhere), 1), projected)


def _clipped(boxes: Floats, bounds: Floats) -> Floats:
    return np.clip(boxes, bounds[[0, 0, 2, 2], None], bounds[[1, 1, 3, 3], None])


def _outlined(strips: Strips, projected: ProjectedGhosts) -> Strips:
    outlines = Regions(projected.outlines, -CLEARANCE, strips.reach - CLEARANCE)
    return strips.within(*outlines.cut(strips.case, strips.v))


def _framed(view: View, projected: ProjectedGhosts, strips: Strips) -> Strips:
    """The parts of the strips that lie on the ghost, in the keyhole, and in any glass."""
    return view.trim(_outlined(strips, projected), projected) if len(strips) else strips


def _past_furniture(
    view: View, projected: ProjectedGhosts, strips: Strips, tile_set: TileSet
) -> Strips:
    if len(strips):
        cases, boxes = strips.boxes()
        for quads in view.blockers(cases, np.vstack([boxes, projected.depths[1, cases]]), tile_set):
            strips = _hide(strips, quads.facets(), projected)
    return strips


def _hide(strips: Strips, facets: Facets, projected: ProjectedGhosts) -> Strips:
    """What is left of the strips behind the facets, which are grown to shut their seams."""
    nearest, farthest = projected.extents(facets.case, facets.normal)
    is_edge_on, is_behind = facets.offset < 1e-9, facets.offset > farthest + COINCIDENT
    is_before = facets.offset < nearest
    is_before |= facets.greatest_depth < projected.depths[0, facets.case]
    matters = ~is_edge_on & ~is_behind

    before = facets.only(np.flatnonzero(matters & is_before))
    strips = strips.without(*before.across(strips, CLEARANCE, CLEARANCE - strips.reach)[1:])
    return _hide_in_part(strips, facets.only(np.flatnonzero(matters & ~is_before)), projected)


def _hide_in_part(strips: Strips, facets: Facets, projected: ProjectedGhosts) -> Strips:
    """The strips less what facets hide whose planes cut the ghost: all but where it pokes out."""
    if not (len(strips) and len(facets.case)):
        return strips
    facet, strip, left, right = facets.across(strips, CLEARANCE, CLEARANCE - strips.reach)
    meets = np.maximum(left, strips.left.take(strip)) < np.minimum(right, strips.right.take(strip))
    if not meets.any():
        return strips
    strip, left, right = strip[meets], left[meets], right[meets]
    used, facet = np.unique(facet[meets], return_inverse=True)
    cases, normals, offsets = facets.case[used], facets.normal[:, used], facets.offset[used]
    planes = projected.entered_before(cases, normals, offsets)
    pokes = Regions(planes, -CLEARANCE, strips.reach - CLEARANCE)
    poke_left, poke_right = pokes.cut(facet, strips.v.take(strip))
    return strips.without(
        np.concatenate([strip, strip]),
        np.concatenate([left, np.maximum(left, poke_right)]),
        np.concatenate([np.minimum(right, poke_left), right]),
    )
