"""Drawing a screen's tiles, and the tip of the one under the mouse."""

from dataclasses import replace

import bpy
import gpu

from ...core.text import translated
from ...overlay.sketch import Ink, faded
from ..icons import Icon
from ..painting.pictures import draw_peek, draw_portrait, pixel_rect
from ..palette import BRASS, GLOW, IVORY, NIGHT, SLATE, TEAL, legible_on, mixed
from ..screen import Screen
from ..tiles import DieFace, Portrait, Ring, Run, Style, Tile
from ..window.actions import refusal_of
from ..zones import GAP, Rect
from .brush import Brush, line_width
from .figures import polar
from .fitting import LINE_HEIGHT, places

_GROUNDS = {Style.CARD: SLATE, Style.BUTTON: TEAL, Style.MAIN: BRASS, Style.SHEET: NIGHT}
_RADII = {Style.BARE: 14.0, Style.CARD: 14.0, Style.BUTTON: 14.0, Style.MAIN: 26.0}
_LIPS = {Style.BUTTON: 3.0, Style.MAIN: 6.0}  # What can be pressed stands up from the ground.
_BLACK: Ink = (0.0, 0.0, 0.0, 1.0)
_DIM = 0.14
_MAIN_TEXT = 1.3
_TIP, _TIP_TEXT = Rect(0, 0, 340, 120), 16.0


def draw_tiles(screen: Screen, hovered: Tile | None = None) -> None:
    """Draw in a region's pixel space. `hovered` is one of this screen's tiles."""
    gpu.state.depth_test_set("NONE")
    for tile in screen.tiles:
        _draw_tile(Brush(screen.zones, tile.opacity), tile, is_hovered=tile is hovered)
    if hovered and hovered.tip:
        _draw_tip(Brush(screen.zones), translated(hovered.tip, in_play=True), hovered.rect)
    gpu.state.blend_set("NONE")


def is_dim(tile: Tile) -> bool:
    """Whether it is a button that does nothing just now."""
    if isinstance(tile.action, Run):
        return refusal_of(bpy.context, tile.action) is not None
    return tile.action is None and tile.style in _LIPS


def _draw_tile(brush: Brush, tile: Tile, *, is_hovered: bool) -> None:
    dim, ground = is_dim(tile), tile.ink or _GROUNDS.get(tile.style, IVORY)
    is_lit = is_hovered and tile.action is not None and not dim
    if tile.style is Style.SHEET:
        brush.box(tile.rect.inset(-1), 0, tile.ink or faded(NIGHT, 0.94))
    elif tile.style is Style.FLAT:
        brush.box(tile.rect, 2, ground)
    elif tile.style is not Style.BARE:
        ground = SLATE if dim else mixed(ground, IVORY, 0.16 * is_lit)
        _draw_ground(brush, tile, ground, glows=tile.glows and not dim)
    elif is_lit or tile.glows:
        brush.box(tile.rect, _RADII[tile.style], faded(GLOW, 0.16), blur=6)
    ink = ground if tile.style is Style.BARE else legible_on(ground)
    brush = replace(brush, opacity=brush.opacity * (_DIM if dim else 1))
    for_picture, for_text = places(tile)
    _draw_picture(brush, tile, for_picture, ink)
    if tile.text:
        is_main = tile.style is Style.MAIN
        size = tile.text_size * (_MAIN_TEXT if is_main else 1)
        text = brush.fit(translated(tile.text, in_play=True), for_text, size)
        brush.write(text, for_text, ink, bold=is_main or size >= 28)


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


def _draw_picture(brush: Brush, tile: Tile, rect: Rect, ink: Ink) -> None:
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
    elif isinstance(picture, Portrait):
        draw_portrait(picture, pixel_rect(brush.zones, rect), brush.opacity, tile.turn)
    elif picture:
        draw_peek(picture, pixel_rect(brush.zones, rect), brush.opacity, 8 * brush.zones.scale)


def _draw_die(brush: Brush, face: DieFace, rect: Rect, ink: Ink, turn: float) -> None:
    (x, y), side = rect.centre, 0.92 * min(rect.width, rect.height)
    shadow = Rect.around(x, y + 0.04 * side, side)
    brush.box(shadow, 0.22 * side, faded(_BLACK, 0.6), blur=0.06 * side, turn=turn)
    brush.box(Rect.around(x, y, side), 0.22 * side, ink, mixed(ink, _BLACK, 0.12), turn=turn)
    for pip in face.pips:
        at = pip * polar(0.25 * side, turn)
        brush.box(Rect.around(x + at.real, y - at.imag, 0.2 * side), side, legible_on(ink))


def _draw_tip(brush: Brush, tip: str, owner: Rect) -> None:
    """Draw it above its tile, or below one near the top, and within the view."""
    text, whole, scale = brush.fit(tip, _TIP, _TIP_TEXT), brush.zones.whole, brush.zones.scale
    width = max((line_width(line, text.size) for line in text.lines), default=0) / scale + 2 * GAP
    height = len(text.lines) * LINE_HEIGHT * text.size / scale + GAP
    left = min(max(owner.centre[0] - width / 2, GAP / 2), whole.right - width - GAP / 2)
    above = owner.top - height - GAP / 2
    is_clear = above > brush.zones.way_out.bottom
    top = above if is_clear else min(owner.bottom + GAP / 2, whole.bottom - height)
    rect = Rect(left, top, width, height)
    brush.box(replace(rect, top=top + 2), 9, faded(_BLACK, 0.6), blur=6)
    brush.box(rect, 9, IVORY)
    brush.write(text, rect, NIGHT)
