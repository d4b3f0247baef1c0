"""Drawing a screen's tiles, and the tip of the one under the mouse."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import bpy

from ...core.text import translated
from ...overlay.sketch import Ink, faded
from ..icons import Icon
from ..painting.damage import Extent, Imprint
from ..painting.pictures import Painting, paint_peek, paint_portrait, pixel_rect
from ..palette import BRASS, GLOW, IVORY, NIGHT, SLATE, TEAL, legible_on, mixed
from ..screen import Screen
from ..stage import Peek
from ..tiles import DieFace, Portrait, Ring, Run, Style, Tile
from ..window.actions import refusal_of
from ..zones import GAP, Rect, Zones
from .brush import Brush, line_width
from .figures import polar
from .fitting import LINE_HEIGHT, FittedText, places

_GROUNDS = {Style.CARD: SLATE, Style.BUTTON: TEAL, Style.MAIN: BRASS, Style.SHEET: NIGHT}
_RADII = {Style.BARE: 14.0, Style.CARD: 14.0, Style.BUTTON: 14.0, Style.MAIN: 26.0}
_LIPS = {Style.BUTTON: 3.0, Style.MAIN: 6.0}  # What can be pressed stands up from the ground.
_BLACK: Ink = (0.0, 0.0, 0.0, 1.0)
_DIM = 0.14
_MAIN_TEXT = 1.3
_SPILL = 16.0  # In units: more than a glow or a shadow reaches beyond its tile.
_TIP, _TIP_TEXT = Rect(0, 0, 340, 120), 16.0


@dataclass(frozen=True)
class TileDrawing:
    """The first imprint is of the whole tile, and any others are of what its picture shows."""

    imprints: list[Imprint]
    draw: Callable[[], None]


def tile_drawings(screen: Screen, hovered: Tile | None = None) -> Iterator[TileDrawing]:
    """The screen's tiles from the bottom up, and the tip of `hovered`, which is one of them."""
    zones, peeks = screen.zones, count()
    for tile in screen.tiles:
        yield _drawing(Brush(zones, tile.opacity), tile, peeks, is_hovered=tile is hovered)
    if hovered and hovered.tip:
        brush, tip = Brush(zones), translated(hovered.tip, in_play=True)
        text = brush.fit(tip, _TIP, _TIP_TEXT)
        rect = _tip_place(zones, text, hovered.rect)
        imprint = Imprint(tip, _extent(zones, rect.inset(-_SPILL)))
        yield TileDrawing([imprint], partial(_draw_tip, brush, text, rect))


def is_dim(tile: Tile) -> bool:
    """Whether it is a button that does nothing just now."""
    if isinstance(tile.action, Run):
        return refusal_of(bpy.context, tile.action) is not None
    return tile.action is None and tile.style in _LIPS


def _drawing(brush: Brush, tile: Tile, peeks: Iterator[int], *, is_hovered: bool) -> TileDrawing:
    zones, dim = brush.zones, is_dim(tile)
    is_lit = is_hovered and tile.action is not None and not dim
    text = translated(tile.text, in_play=True) if tile.text else ""
    inner = replace(brush, opacity=brush.opacity * _DIM) if dim else brush
    for_picture, for_text = places(tile)
    painting = _painting(inner, tile, for_picture, peeks)

    def draw() -> None:
        ink = _draw_base(brush, tile, dim=dim, is_lit=is_lit)
        if painting:
            painting.draw()
        else:
            _draw_figure(inner, tile, for_picture, ink)
        if text:
            is_main = tile.style is Style.MAIN
            size = tile.text_size * (_MAIN_TEXT if is_main else 1)
            inner.write(inner.fit(text, for_text, size), for_text, ink, bold=is_main or size >= 28)

    shown = painting.value if painting else tile.picture, text, tile.rect, tile.text_size, tile.turn
    look = tile.style, tile.ink, tile.glows, tile.opacity, dim, is_lit
    imprints = [Imprint((shown, look), _extent(zones, _reach(tile)))]
    for each in painting.imprints if painting else ():
        frame = _extent(zones, for_picture.inset(-1 / zones.scale))  # It lies on whole pixels.
        imprints.append(Imprint(each.value, each.extent.within(frame)))
    return TileDrawing(imprints, draw)


def _painting(brush: Brush, tile: Tile, rect: Rect, peeks: Iterator[int]) -> Painting | None:
    zones, picture = brush.zones, tile.picture
    if isinstance(picture, Portrait):
        return paint_portrait(picture, pixel_rect(zones, rect), brush.opacity, tile.turn)
    if isinstance(picture, Peek):
        radius = 8 * zones.scale
        return paint_peek(picture, next(peeks), pixel_rect(zones, rect), brush.opacity, radius)
    return None


def _reach(tile: Tile) -> Rect:
    """A picture may stick out by its corners if it is turned, or else by an outline or a shadow."""
    sides = tile.rect.width, tile.rect.height
    is_flat = isinstance(tile.picture, Icon | DieFace)
    beyond = max(sides) / 2 if tile.turn else is_flat * min(sides) / 10
    return tile.rect.inset(-beyond - _SPILL)


def _extent(zones: Zones, rect: Rect) -> Extent:
    x, y = zones.whole.centre
    return Extent(rect.left / x - 1, 1 - rect.bottom / y, rect.right / x - 1, 1 - rect.top / y)


def _draw_base(brush: Brush, tile: Tile, *, dim: bool, is_lit: bool) -> Ink:
    """Draw what its picture and its text lie on, and give the ink for them."""
    ground = tile.ink or _GROUNDS.get(tile.style, IVORY)
    if tile.style is Style.SHEET:
        brush.box(tile.rect.inset(-1), 0, tile.ink or faded(NIGHT, 0.94))
    elif tile.style is Style.FLAT:
        brush.box(tile.rect, 2, ground)
    elif tile.style is not Style.BARE:
        ground = SLATE if dim else mixed(ground, IVORY, 0.16 * is_lit)
        _draw_ground(brush, tile, ground, glows=tile.glows and not dim)
    elif is_lit or tile.glows:
        brush.box(tile.rect, _RADII[tile.style], faded(GLOW, 0.16), blur=6)
    return ground if tile.style is Style.BARE else legible_on(ground)


def _draw_ground(brush: Brush, tile: Tile, ground: Ink, *, glows: bool) -> None:
    rect, lip = tile.rect, _LIPS.get(tile.style, 0.0)
    radius = min(_RADII[tile.style], 0.3 * min(rect.width, rect.height))
    if glows:
        brush.box(rect.inset(-2), radius + 2, faded(GLOW, 0.5), blur=10)
    else:
        brush.box(replace(rect, top=rect.top + 3), radius, faded(_BLACK, 0.5 * ground[3]), blur=6)
    if lip:
        brush.box(rect, radius, mixed(ground, _BLACK, 0.35))
    face = replace(rect, height=rect.height - lip)
    brush.box(face, radius, mixed(ground, IVORY, 0.07), mixed(ground, _BLACK, 0.08))
    if glows:
        brush.box(rect.inset(-1), radius + 1, IVORY, GLOW, rim=3)
    else:
        brush.box(face, radius, faded(IVORY, 0.1), faded(IVORY, 0), rim=1.2)


def _draw_figure(brush: Brush, tile: Tile, rect: Rect, ink: Ink) -> None:
    picture = tile.picture
    if isinstance(picture, Icon):
        if tile.style is Style.BARE and legible_on(ink) == NIGHT:  # It may lie on anything.
            brush.icon(picture, rect, faded(NIGHT, 0.6 * ink[3]), tile.turn, grown=0.12)
        brush.icon(picture, rect if tile.style is Style.BARE else rect.inset(2), ink, tile.turn)
    elif isinstance(picture, DieFace):
        face = tile.ink if tile.style is Style.BARE and tile.ink else IVORY
        _draw_die(brush, picture, rect, face, tile.turn)
    elif isinstance(picture, Ring):
        brush.box(rect.inset(-2), rect.width, faded(NIGHT, 0.6), rim=9)
        brush.box(rect, rect.width, ink, rim=5)


def _draw_die(brush: Brush, face: DieFace, rect: Rect, ink: Ink, turn: float) -> None:
    (x, y), side = rect.centre, 0.92 * min(rect.width, rect.height)
    shadow = Rect.around(x, y + 0.04 * side, side)
    brush.box(shadow, 0.22 * side, faded(_BLACK, 0.6), blur=0.06 * side, turn=turn)
    brush.box(Rect.around(x, y, side), 0.22 * side, ink, mixed(ink, _BLACK, 0.12), turn=turn)
    for pip in face.pips:
        at = pip * polar(0.25 * side, turn)
        brush.box(Rect.around(x + at.real, y - at.imag, 0.2 * side), side, legible_on(ink))


def _tip_place(zones: Zones, text: FittedText, owner: Rect) -> Rect:
    """Above its tile, or below one near the top, and within the view."""
    whole, scale = zones.whole, zones.scale
    width = max((line_width(line, text.size) for line in text.lines), default=0) / scale + 2 * GAP
    height = len(text.lines) * LINE_HEIGHT * text.size / scale + GAP
    left = min(max(owner.centre[0] - width / 2, GAP / 2), whole.right - width - GAP / 2)
    above = owner.top - height - GAP / 2
    is_clear = above > zones.way_out.bottom
    top = above if is_clear else min(owner.bottom + GAP / 2, whole.bottom - height)
    return Rect(left, top, width, height)


def _draw_tip(brush: Brush, text: FittedText, rect: Rect) -> None:
    brush.box(replace(rect, top=rect.top + 2), 9, faded(_BLACK, 0.6), blur=6)
    brush.box(rect, 9, IVORY)
    brush.write(text, rect, NIGHT)
