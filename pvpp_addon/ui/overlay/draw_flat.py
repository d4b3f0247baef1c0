"""Drawing the parts of a sketch that face the viewer: flags, rings, insets and banners."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

import blf
import gpu
import numpy as np
from bpy.types import Context
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

from ...blender.pieces.transforms import transformed
from ...blender.pointers import not_none
from ...blender.scene.snapshot import HallSnapshot
from ...model import Floats
from ..core.text import text_width, translated, wrapped
from ..core.viewport import being_drawn, main_region, overlay_scale, uncovered
from .boxes import Box, Flag, placed_flags
from .sketch import CIRCLE, PLAIN, Banner, Ink, Inset, Pin, Sketch, faded
from .strokes import fill, picture, stroke

Pixel: TypeAlias = tuple[float, float]

_FONT = 0
_FLAG_SIZE, _BANNER_SIZE, _SMALL_BANNER_SIZE = 11, 17, 12
_LINE_HEIGHT = 1.35
_INSET_PITCH = 165
_MOST_FOR_BANNERS = 0.35  # Of the view's height.
_CORNER_TEXT_AND_GIZMOS = 130  # What Blender itself draws at the top left and right.


def draw_flat(context: Context, sketch: Sketch, snapshot: HallSnapshot) -> None:
    area, region = being_drawn(context)
    scale = overlay_scale(area, region)
    is_main = region == main_region(area)  # Quad View says things once.
    _draw_insets(context, snapshot, sketch.insets if is_main else [], scale)
    draw_pins(sketch.pins, lambda point: _on_screen(context, snapshot, point), scale)
    _draw_banners(context, sketch.banners if is_main else [], scale)
    gpu.state.blend_set("NONE")


def draw_pins(pins: list[Pin], on_screen: Callable[[Floats], Pixel | None], scale: float) -> None:
    flags = []
    for pin in pins:
        at = on_screen(pin.point)
        if at is not None and pin.text and not pin.size:
            lines, size = [translated(pin.text)], _FLAG_SIZE * scale
            _draw_box(_box_for(lines, size, at[0], at[1] - 0.8 * size), lines, size, pin.ink)
        elif at is not None and pin.text:
            flags.append(Flag(pin, translated(pin.text), *at))
        elif at is not None:
            ring = CIRCLE[:, :2] * pin.size * scale + at
            stroke(ring, faded(PLAIN, 0.7), 4.5 * scale)
            stroke(ring, pin.ink, 2.5 * scale)
    _draw_flags(flags, scale)


def _on_screen(context: Context, snapshot: HallSnapshot, point: Floats) -> Pixel | None:
    in_world = transformed(snapshot.to_world, point).tolist()
    region = not_none(context.region)
    at: Vector | None = location_3d_to_region_2d(region, not_none(region.data), in_world)
    return None if at is None else (at.x, at.y)


def _draw_insets(
    context: Context, snapshot: HallSnapshot, insets: list[Inset], scale: float
) -> None:
    """Draw them in a row along the foot of the viewport, each with its caption below it."""
    left, bottom, right, top = uncovered(*being_drawn(context))
    pitch = min(_INSET_PITCH * scale, (right - left) / max(len(insets), 1), (top - bottom) / 4)
    radius, size = 0.46 * pitch, _FLAG_SIZE * scale
    blf.size(_FONT, size)
    captions = [wrapped(translated(inset.text), pitch - 1.5 * size, text_width) for inset in insets]
    foot = bottom + size + max((_box_for(c, size, 0, 0).height for c in captions), default=0)
    for number, (inset, caption) in enumerate(zip(insets, captions, strict=True)):
        x, y = (left + right) / 2 + (number - (len(insets) - 1) / 2) * pitch, foot + radius
        at = None if inset.point is None else _on_screen(context, snapshot, inset.point)
        if at is not None:
            stroke([(x, y), at], inset.ink, 1.5 * scale)
        picture(inset.pixels, x - radius, foot, 2 * radius)
        if inset.point is not None:
            stroke(CIRCLE[:, :2] * radius + (x, y), inset.ink, 4 * scale)
        box = _box_for(caption, size, x, 0)
        _draw_box(replace(box, y=foot - box.height), caption, size, inset.ink)


def _draw_flags(flags: list[Flag], scale: float) -> None:
    size = _FLAG_SIZE * scale
    placed = placed_flags(flags, lambda text: _box_for([text], size, 0, 0), scale)
    for flag, (_, box) in zip(flags, placed, strict=True):
        stroke([(flag.x, flag.y), (flag.x, box.y)], flag.pin.ink, 1.5 * scale)
    for flag, (text, box) in zip(flags, placed, strict=True):
        _draw_box(box, [text], size, flag.pin.ink)


def _draw_banners(context: Context, banners: list[Banner], scale: float) -> None:
    """Draw the banners that fit in the top of the view. The panel says the rest too."""
    left, bottom, right, top = uncovered(*being_drawn(context))
    lowest = top - _MOST_FOR_BANNERS * (top - bottom)
    room = max(right - left - 2 * _CORNER_TEXT_AND_GIZMOS * scale, (right - left) * 0.7)
    for banner in banners:
        size = (_SMALL_BANNER_SIZE if banner.small else _BANNER_SIZE) * scale
        blf.size(_FONT, size)
        lines = wrapped(translated(banner.text), room, text_width)
        top -= 5 * scale + _box_for(lines, size, 0, 0).height
        if top < lowest:
            break
        _draw_box(_box_for(lines, size, (left + right) / 2, top), lines, size, banner.ink)


def _box_for(lines: list[str], size: float, x: float, y: float) -> Box:
    blf.size(_FONT, size)
    width = max(map(text_width, lines), default=0)
    return Box(x, y, width + size, size * (_LINE_HEIGHT * len(lines) + 0.25))


def _draw_box(box: Box, lines: list[str], size: float, ink: Ink) -> None:
    fill(box.triangles(size * 0.4), faded(ink, ink[3] * 0.94))
    is_light = np.dot(ink[:3], (0.3, 0.6, 0.1)) > 0.55
    blf.size(_FONT, size)
    blf.color(_FONT, *(PLAIN if is_light else (1, 1, 1, 1)))
    for number, line in enumerate(reversed(lines)):
        y = box.y + size * (0.45 + _LINE_HEIGHT * number)
        blf.position(_FONT, round(box.x - text_width(line) / 2), round(y), 0)
        blf.draw(_FONT, line)
