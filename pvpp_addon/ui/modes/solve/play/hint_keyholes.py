"""The keyholes of a hint's reason, which stand in for the live ones."""

from collections.abc import Iterator
from dataclasses import replace

from .....blender.scene.snapshot import HallSnapshot
from .....model import Message
from ....overlay.sketch import Ink
from ....play.palette import GLOW, legible_on
from ....play.screen import Screen
from ....play.stage import Peek, Stage
from ....play.tiles import Ring, Style, Tile
from ....play.zones import Rect
from ..hints.glimpses import HintGlimpse
from ..showing import Catch
from .close_ups import close_up, is_too_faint, lens_icon, ring_round
from .door_inks import door_ink
from .paging import cut_top


def show_glimpses(
    screen: Screen, snapshot: HallSnapshot, glimpses: tuple[HintGlimpse, ...]
) -> None:
    """Fill the right column with a close-up of each ghost. One alone gets the whole view too."""
    views = [(each, True) for each in glimpses]
    if len(glimpses) == 1:
        views = [(glimpses[0], False), (glimpses[0], True)]
    room = screen.zones.right
    for (glimpse, is_close), rect in zip(views, room.rows(len(views), room.width, 8), strict=True):
        screen.tiles += _glimpse_tiles(glimpse, rect, door_ink(snapshot, glimpse.door), is_close)


def _glimpse_tiles(glimpse: HintGlimpse, rect: Rect, ink: Ink, is_close: bool) -> Iterator[Tile]:
    layout, door, catch = glimpse.layout, glimpse.door, _as_catch(glimpse)
    peek, inside = Peek(Stage(layout), door), rect.inset(4)
    yield Tile(rect, style=Style.CARD, ink=ink)
    if condition := glimpse.condition:
        inside, strip = cut_top(inside, inside.height - 38, gap=0)
        yield Tile(strip, text=condition, ink=legible_on(ink), text_size=15)
    if is_close:
        yield from close_up(layout, catch, inside)
    else:
        yield Tile(inside, peek)
        x, y, radius = ring_round(peek, inside, catch, is_too_faint(layout, catch), least=16)
        yield Tile(Rect.around(x, y, 2 * min(radius, inside.height / 2)), Ring(), ink=GLOW)
    corner = Rect(rect.left, rect.top, 43, 36)
    yield Tile(corner, None, Message("{name}", name=door.name), Style.CARD, ink=ink, text_size=20)
    if is_close:
        mark = replace(corner, left=rect.right - corner.width)
        yield Tile(mark, lens_icon(catch), style=Style.CARD, ink=ink)


def _as_catch(glimpse: HintGlimpse) -> Catch:
    return Catch(glimpse.door, glimpse.ghost, glimpse.sighting, 1, 1)
