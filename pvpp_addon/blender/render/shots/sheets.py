"""The contact sheet and the plan, as pictures."""

import math
from collections.abc import Iterator, Sequence

from ....model import WIDTH, Message, Progress, Work
from ....model.text.names import given_names
from ....present import plan as plans
from ....present.marks import BRASS, NIGHT, PAPER, Disc, Mark, Text, pale
from ....present.plan import FloorPlan
from ..photographer import Photographer
from ..pixels import Pixels
from ..views import FromAbove
from . import canvas
from .lettering import width_of

_WIDEST_SHEET = 4096
# The plan's key, in cells.
_KEY_COLUMNS, _KEY_ROW, _KEY_FONT = 3, 0.42, 0.2


def thumbnail(shot: Pixels, count: int) -> Pixels:
    """A shot, shrunk to fit a sheet of `count` shots."""
    return canvas.shrunk(shot, math.ceil(_columns(count) * shot.shape[1] / _WIDEST_SHEET))


def contact_sheet(title: str, shots: Sequence[tuple[str, Pixels]]) -> Work[Pixels]:
    """A grid of shots, each over its caption. With all 24 doors, a side fills a row."""
    height, width = max(len(shot) for _, shot in shots), shots[0][1].shape[1]
    columns, gap = _columns(len(shots)), math.ceil(min(width, 1.5 * height) / 24)
    across, down, top = width + gap, height + 3 * gap, 4 * gap if title else gap
    size = (gap + columns * across, top + math.ceil(len(shots) / columns) * down)
    sheet = canvas.blank(*size, NIGHT)
    canvas.draw(sheet, [_fitted((size[0] / 2, top / 2), title, 2 * gap, size[0] - 2 * gap, BRASS)])
    for index, (caption, shot) in enumerate(shots):
        yield Progress(Message("The contact sheet"), index / len(shots))
        x, y = gap + index % columns * across, top + index // columns * down
        canvas.paste(sheet, shot, x, y + height - len(shot))
        below = (x + width / 2, y + height + 1.3 * gap)
        canvas.draw(sheet, [_fitted(below, caption, 1.2 * gap, width, PAPER)])
    return sheet


def plan_picture(photographer: Photographer, plan: FloorPlan, language: str) -> Work[Pixels]:
    """The plan as a picture, with a key to the ghosts' numbers under it."""
    width = round(1.5 * min(photographer.frame))
    scale = width / plans.SIZE
    inset = round((plans.MARGIN - plans.BOARD_RIM) * scale)
    side = width - 2 * inset
    board = yield from photographer.take(plan.board, FromAbove(), (side, side))
    rows = math.ceil(len(plan.ghosts) / _KEY_COLUMNS)
    picture = canvas.blank(width, width + round(scale * _KEY_ROW * (rows + bool(rows))), PAPER)
    canvas.paste(picture, board, inset, inset)
    canvas.draw(picture, [*plan.marks(language), *_key(plan, language)], scale)
    return picture


def _key(plan: FloorPlan, language: str) -> Iterator[Mark]:
    pitch, names = (plans.SIZE - 0.4) / _KEY_COLUMNS, given_names(plan.layout)
    for index, ghost in enumerate(plan.ghosts):
        row, column = divmod(index, _KEY_COLUMNS)
        x, y = 0.4 + column * pitch, plans.SIZE + (row + 1) * _KEY_ROW
        yield Disc((x, y), 0.17, pale(ghost.colour))
        yield Text((x, y), str(index + 1), _KEY_FONT, NIGHT)
        name = names[ghost.id].text(language)
        width = min(width_of(name) * _KEY_FONT, pitch - 0.5)
        yield _fitted((x + 0.26 + width / 2, y), name, _KEY_FONT, width, NIGHT)


def _columns(count: int) -> int:
    return WIDTH if count > 2 * WIDTH else count if count <= 3 else math.ceil(math.sqrt(count))


def _fitted(centre: tuple[float, float], text: str, size: float, room: float, colour: int) -> Text:
    return Text(centre, text, min(size, room / max(width_of(text), 1e-9)), colour)
