"""The pictures of a page, rendered."""

import numpy as np

from ...model import Ghost, Layout, Message, Pose, Size, Work, as_point, subtask
from ...present.page.page import Page
from ...present.page.pictures import BoardOf, Picture, PortraitOf, ShotOf
from ...shapes.catalogue import mesh_of, shape_set
from ..pieces.reach import box_around
from ..render import pixels
from ..render.photographer import SMALLEST, Photographer
from ..render.shots.annotation import annotated_shot
from ..render.views import FromAbove, KeyholeView, Portrait

_CLOSE_MARGIN = 1.08  # On a phone or a card, the hall needs all the room that it can get.
# Where the chandelier lights a piece's front.
_SEAT = (3.0, 5.0)


def page_html(page: Page, photographer: Photographer) -> Work[str]:
    """The HTML text of a page, once its pictures are rendered."""
    wanted, contents = page.pictures, {}
    for done, picture in enumerate(wanted):
        doing = Message("Picture {number} of {count}", number=done + 1, count=len(wanted))
        work = _rendered(picture, photographer, page.language)
        rendered = yield from subtask(work, done / len(wanted), (done + 1) / len(wanted), doing)
        contents[picture] = pixels.encoded(rendered, picture.file_format)
    return page.text(contents)


def _rendered(picture: Picture, photographer: Photographer, language: str) -> Work[pixels.Pixels]:
    side = min(photographer.frame)
    match picture:
        case ShotOf(layout, door, annotated=True):
            return annotated_shot(photographer, layout, door, language)
        case ShotOf(layout, door):
            view = KeyholeView.whole(shape_set(layout.shape_set).keyhole, door, _CLOSE_MARGIN)
            return photographer.take(layout, view, photographer.frame)
        case BoardOf(layout):
            return photographer.take(layout, FromAbove(), (side, side))
        case PortraitOf(alone):
            side = max(side // 4, SMALLEST)
            return photographer.take(*_portrait(alone), (side, side))


def _portrait(layout: Layout) -> tuple[Layout, Portrait]:
    """The layout and view for a portrait. Ghosts share one scale, so that their sizes show."""
    (piece,) = layout.pieces
    box = box_around(mesh_of(layout, piece))
    centre, radius = box.mean(axis=0), float(np.linalg.norm(np.ptp(box, axis=0))) / 2
    if isinstance(piece, Ghost):
        radius = 0.58 * shape_set(layout.shape_set).ghosts[Size.LARGE].vertices[:, 2].max()
    seat = (*_SEAT, 0.8)
    pose = Pose(as_point(seat - centre))  # A designer's shape may have its origin anywhere.
    return layout.with_poses({piece.id: pose}), Portrait(piece.id, seat, radius)
