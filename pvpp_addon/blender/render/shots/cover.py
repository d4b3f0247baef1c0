"""An overview shot: the hall from above, with its title, a keyhole's view and what to place."""

from collections.abc import Sequence

import numpy as np

from ....model import Door, Layout, Piece, Puzzle, Work, subtask
from ....present.labels import LabelSpace
from ....present.marks import BRASS, NIGHT, PAPER, Disc, Fill, Stroke, Text, arc, pill
from ....present.page.pictures import PortraitOf
from ....shapes.catalogue import body_of
from ..overview import Overview
from ..photographer import Photographer
from ..pixels import Pixels
from ..views import PortraitView
from . import canvas
from .annotation import cropped_shot, heading, rings_and_labels
from .framing import whole_crop
from .glimpses import glimpses
from .lettering import width_of

_ASPECT = 1.5
# Lengths are shares of the picture's height.
_EDGE, _VIEW_RADIUS, _PORTRAIT = 0.025, 0.2, 0.15
_TITLE_FONT, _LONGEST_TITLE = 0.055, 60
_SMALLEST_RENDER = 4  # In pixels.


def overview_shot(
    photographer: Photographer,
    layout: Layout,
    door: Door,
    language: str,
    *,
    puzzle: Puzzle | None = None,
    title: str = "",
    annotate: bool = False,
) -> Work[Pixels]:
    """The hall from behind `door`. A puzzle adds its other keyholes, and its waiting pieces."""
    unit = min(photographer.frame)
    size, view = (round(_ASPECT * unit), unit), Overview(door, puzzle.doors if puzzle else ())
    picture = yield from subtask(photographer.take(layout, view, size), 0, 0.8)
    space = LabelSpace(size)
    yield from subtask(_add_view(picture, photographer, layout, door, space), 0.8, 0.9)
    free = [piece for piece in layout.pieces if puzzle and piece.id in puzzle.free]
    waiting = [piece for piece in free if not body_of(layout, piece)]
    yield from subtask(_add_portraits(picture, photographer, layout, waiting, space), 0.9, 1)
    if title.strip():
        _add_title(picture, title, space)
    if annotate:
        seen, rings = glimpses(layout, door), []
        for body in filter(None, (body_of(layout, glimpse.ghost) for glimpse in seen)):
            points = view.pixels(body.vertices, size)
            radii = np.ptp(points, axis=0) * 0.62 + 0.006 * unit
            rings.append(((points.min(axis=0) + points.max(axis=0)) / 2, radii))
        start = np.array([_EDGE, 0.17 if title.strip() else 0.058]) * unit
        canvas.draw(picture, heading(door, len(seen), start, space, language))
        canvas.draw(picture, rings_and_labels(layout, seen, rings, space, language))
    return picture


def _add_title(picture: Pixels, title: str, space: LabelSpace) -> None:
    """Writes a title at the top left, small enough to keep clear of the keyhole's view."""
    unit = min(picture.shape[:2])
    title = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
    length = width_of(title) + 1.4
    font = unit * min(_TITLE_FONT, (_ASPECT - 2 * _VIEW_RADIUS - 4 * _EDGE) / length)
    half = np.array([length / 2, 0.85]) * font
    centre = _EDGE * unit + half
    space.take(centre, half)
    ground = Fill(pill(centre, *(2 * half)), NIGHT, 0.9)
    canvas.draw(picture, [ground, Text(centre, title, font, BRASS)])


def _add_view(
    picture: Pixels, photographer: Photographer, layout: Layout, door: Door, space: LabelSpace
) -> Work[None]:
    """Puts what the keyhole shows in a medallion at the top right."""
    unit, width, _ = picture.shape
    radius, top = round(_VIEW_RADIUS * unit), round(_EDGE * unit)
    crop, left = whole_crop(layout, door, (2 * radius, 2 * radius)), width - top - 2 * radius
    shot = yield from cropped_shot(photographer, layout, crop)
    canvas.paste(picture, shot, left, top, arc((radius, radius), radius))
    centre = (left + radius, top + radius)
    rim = arc(centre, radius)
    canvas.draw(picture, [Stroke(rim, 0.018 * unit, NIGHT), Stroke(rim, 0.008 * unit, BRASS)])
    space.take(centre, (radius, radius))


def _add_portraits(
    picture: Pixels,
    photographer: Photographer,
    layout: Layout,
    pieces: Sequence[Piece],
    space: LabelSpace,
) -> Work[None]:
    """Lines the pieces up along the bottom, from the right. Those that look alike render once."""
    unit, width, _ = picture.shape
    edge = round(_EDGE * unit)
    side = int(min(_PORTRAIT * unit, (width - 2 * edge) / max(len(pieces), 1)))
    if side < _SMALLEST_RENDER:
        return
    portraits: dict[Layout, Pixels] = {}
    for number, piece in enumerate(pieces):
        if (alone := PortraitOf.piece(layout, piece).layout) not in portraits:
            portraits[alone] = yield from photographer.take(*PortraitView.of(alone), (side, side))
        left, top = width - edge - (len(pieces) - number) * side, unit - edge - side
        centre = (left + side / 2, top + side / 2)
        canvas.draw(picture, [Disc(centre, 0.49 * side, NIGHT), Disc(centre, 0.46 * side, PAPER)])
        canvas.paste(picture, portraits[alone], left, top)
        space.take(centre, (side / 2, side / 2))
