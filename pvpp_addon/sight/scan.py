"""The exact search: every stretch of every line on which a ghost is in plain view.

It starts with each ghost's whole picture and takes away what is hidden. Thick bands and broad
slats dismiss most of it cheaply; what they leave goes on to single lines and every tile.
"""

import numpy as np

from ..model.arrays import Floats
from .facets import Facets
from .figures import Figures
from .regions import Regions
from .strips import Strips
from .tiles import Choice
from .tolerances import CLEARANCE, COINCIDENT
from .views import View

_LINES_TO_A_BAND = 16


def visible_strips(view: View, figures: Figures) -> Strips:
    return exactly_visible(view, figures, possibly_visible(view, figures))


def possibly_visible(view: View, figures: Figures) -> Strips:
    """Bands that hold all that is visible."""
    bands = Strips.filling(_clipped(figures.boxes, view.opening.box), _LINES_TO_A_BAND)
    return _past_furniture(view, figures, _framed(view, figures, bands), Choice.SCREENS)


def exactly_visible(view: View, figures: Figures, strips: Strips) -> Strips:
    """The visible stretches of the lines in some strips."""
    if strips.thickness > 1:
        strips = _past_furniture(view, figures, strips.as_lines(), Choice.FACING)
    return _past_furniture(view, figures, _framed(view, figures, strips), Choice.ALL)


def whole_strips(figures: Figures) -> Strips:
    """What would show with no furniture and no keyhole."""
    everywhere = np.array([-3.9, 3.9, -3.9, 3.9])
    return _outlined(Strips.filling(_clipped(figures.boxes, everywhere), 1), figures)


def _clipped(boxes: Floats, bounds: Floats) -> Floats:
    return np.clip(boxes, bounds[[0, 0, 2, 2], None], bounds[[1, 1, 3, 3], None])


def _outlined(strips: Strips, figures: Figures) -> Strips:
    outlines = Regions(figures.outlines, -CLEARANCE, strips.reach - CLEARANCE)
    return strips.within(*outlines.cut(strips.case, strips.v))


def _framed(view: View, figures: Figures, strips: Strips) -> Strips:
    """What lies on the ghost, in the keyhole, and in the glass if there is any."""
    return view.trim(_outlined(strips, figures), figures) if len(strips) else strips


def _past_furniture(view: View, figures: Figures, strips: Strips, choice: Choice) -> Strips:
    if len(strips):
        cases, boxes = strips.boxes()
        for quads in view.blockers(cases, np.vstack([boxes, figures.depths[1, cases]]), choice):
            strips = _hide(strips, quads.facets(), figures)
    return strips


def _hide(strips: Strips, facets: Facets, figures: Figures) -> Strips:
    """What is left of the strips behind the facets, which are grown to shut their seams."""
    nearest, farthest = figures.extents(facets.case, facets.normal)
    is_edge_on, is_behind = facets.offset < 1e-9, facets.offset > farthest + COINCIDENT
    is_before = (facets.offset < nearest) | (facets.greatest_depth < figures.depths[0, facets.case])
    matters = ~is_edge_on & ~is_behind

    before = facets.only(np.flatnonzero(matters & is_before))
    strips = strips.without(*before.across(strips, CLEARANCE, CLEARANCE - strips.reach)[1:])
    return _hide_in_part(strips, facets.only(np.flatnonzero(matters & ~is_before)), figures)


def _hide_in_part(strips: Strips, facets: Facets, figures: Figures) -> Strips:
    """A facet whose plane cuts the ghost hides all but the stretch where the ghost pokes out."""
    facet, strip, left, right = facets.across(strips, CLEARANCE, CLEARANCE - strips.reach)
    meets = np.maximum(left, strips.left.take(strip)) < np.minimum(right, strips.right.take(strip))
    if not meets.any():
        return strips
    strip, left, right = strip[meets], left[meets], right[meets]
    used, facet = np.unique(facet[meets], return_inverse=True)
    planes = figures.entered_before(facets.case[used], facets.normal[:, used], facets.offset[used])
    pokes = Regions(planes, -CLEARANCE, strips.reach - CLEARANCE)
    poke_left, poke_right = pokes.cut(facet, strips.v.take(strip))
    return strips.without(
        np.concatenate([strip, strip]),
        np.concatenate([left, np.maximum(left, poke_right)]),
        np.concatenate([np.minimum(right, poke_left), right]),
    )
