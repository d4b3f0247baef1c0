"""The pictures of a page, rendered."""

from dataclasses import replace

from ...model import Message, Work, subtask
from ...present.page.page import Page
from ...present.page.pictures import BoardOf, Picture, PortraitOf, ShotOf
from ...shapes.catalogue import shape_set
from ..render import pixels
from ..render.photographer import SMALLEST, Photographer
from ..render.shots.annotation import annotated_shot, cropped_shot
from ..render.shots.framing import whole_crop
from ..render.views import FromAbove, KeyholeView, PortraitView

_CLOSE_MARGIN = 1.08  # On a phone or a card, the hall needs all the room that it can get.


def page_html(page: Page, photographer: Photographer) -> Work[str]:
    """The HTML text of a page, once its pictures are rendered."""
    yield from subtask(page.filling_in(), 0.0, 0.0)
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
            crop = replace(whole_crop(layout, door, photographer.frame), view=view)
            return cropped_shot(photographer, layout, crop)
        case BoardOf(layout):
            return photographer.take(layout, FromAbove(), (side, side))
        case PortraitOf(alone):
            side = max(side // 4, SMALLEST)
            return photographer.take(*PortraitView.of(alone), (side, side))
