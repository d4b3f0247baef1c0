"""The picture of a card, at any size: its steps, and the furniture that it allows."""

from collections.abc import Collection
from dataclasses import replace

from ......games.common.walking import Card
from ......model import Layout, Message
from .....play.icons import Icon
from .....play.palette import GLOW, IVORY, MIST, NIGHT
from .....play.tiles import Portrait, Style, Tile
from .....play.zones import Rect

_STRIP = 3.0  # From this shape on, a card is a strip with room for one row.
_MOST_FOOTPRINTS = 12


def card_tiles(
    rect: Rect, card: Card, layout: Layout, left: int | None = None, lit: Collection[str] = ()
) -> list[Tile]:
    """`left` of its steps are not spent yet, and the furniture that is `lit` glows."""
    left = card.steps if left is None else max(left, 0)
    tip = Message("Steps left: {steps}", steps=left)
    tiles, inside = [Tile(rect, style=Style.CARD, ink=IVORY, tip=tip)], rect.inset(rect.height / 16)
    is_strip = rect.width >= _STRIP * rect.height
    row = inside if is_strip else replace(inside, height=0.68 * inside.height)
    present = {piece.id for piece in layout.furniture}
    furniture = [key for key in card.furniture if key in present]
    cells = row.columns(is_strip + 1 + len(furniture), 1.2 * row.height, rect.height / 24)
    if is_strip:
        tiles.append(Tile(cells.pop(0), Icon.FOOTPRINT, ink=NIGHT))
    else:
        trail = inside.part(0, row.height + 2, inside.width, inside.height - row.height - 2)
        prints = trail.columns(min(card.steps, _MOST_FOOTPRINTS), trail.height, 0)
        tiles += [
            Tile(place, Icon.FOOTPRINT, ink=NIGHT if count < left else MIST)
            for count, place in enumerate(prints)
        ]
    number = Message("{number}", number=left)
    tiles.append(Tile(cells[0], text=number, ink=NIGHT, text_size=row.height))
    for key, cell in zip(furniture, cells[1:], strict=True):
        if key in lit:
            tiles.append(Tile(cell, style=Style.CARD, ink=GLOW, glows=True))
        tiles.append(Tile(cell.inset(row.height / 20), Portrait(layout, key)))
    return tiles
