"""The controls as large buttons along the foot of the viewport, while a piece is held."""

import math
from contextlib import ExitStack

import blf
import bpy
import gpu
from bpy.types import Area, Context

from ...blender.pointers import preferences, scene_of
from ..core import viewport
from ..core.handlers import add_drawing
from ..core.session import session
from ..core.text import text_width, translated
from ..overlay.boxes import Box
from ..overlay.sketch import LAMP, PLAIN, SHADE, faded
from ..overlay.strokes import fill
from .controls import Control

_FONT = 0
# In pixels, at an interface scale of 1.
_TEXT_SIZE, _HEIGHT, _PADDING, _GAP = 12, 44, 14, 5
_MOST_OF_THE_VIEW = 0.4  # Of its height.
_WHITE = (1.0, 1.0, 1.0, 1.0)


def buttons(area: Area, controls: tuple[Control, ...]) -> dict[Control, Box]:
    """Each control's box in the area's main region, in as few rows as hold their labels.

    A view that they would bury has none, and the status bar still lists the keys.
    """
    region = viewport.main_region(area)
    scale = viewport.overlay_scale(area, region)
    left, bottom, right, top = viewport.uncovered(area, region)
    blf.size(_FONT, _TEXT_SIZE * scale)
    width = max(text_width(translated(control.label)) for control in controls) + _PADDING * scale
    height, gap = _HEIGHT * scale, _GAP * scale
    row_count = math.ceil(len(controls) / max((right - left) // (width + gap), 1))
    if row_count * (height + gap) > _MOST_OF_THE_VIEW * (top - bottom):
        return {}
    per_row = math.ceil(len(controls) / row_count)
    boxes = {}
    for index, control in enumerate(controls):
        row, column = divmod(index, per_row)
        in_row = min(per_row, len(controls) - row * per_row)
        x = (left + right) / 2 + (column - (in_row - 1) / 2) * (width + gap)
        y = bottom + 2 * gap + (row_count - 1 - row) * (height + gap)
        boxes[control] = Box(x, y, width, height)
    return boxes


def control_at(context: Context, controls: tuple[Control, ...], x: int, y: int) -> Control | None:
    """The button under an event's `mouse_x`, `mouse_y`. The gaps between them count too."""
    area = viewport.view_area(context)
    if area is None:
        return None
    region, gap = viewport.main_region(area), _GAP * preferences().system.ui_scale
    mouse = Box(x - region.x, y - region.y - gap / 2, gap, gap)
    boxes = buttons(area, controls)
    return next((control for control, box in boxes.items() if box.overlaps(mouse)), None)


def _draw() -> None:
    context, held = bpy.context, session.held
    area, region = viewport.being_drawn(context)
    is_main = region == viewport.main_region(area)
    if not (held and is_main and held.scene == scene_of(context).session_uid):
        return
    if held.is_in_play_view:
        return
    for control, box in buttons(area, held.controls).items():
        is_on, is_pointed = held.is_on(control), control is held.pointed_control
        ink = LAMP if is_on else SHADE if is_pointed else PLAIN
        fill(box.triangles(box.height / 6), faded(ink, 0.94))
        for message, height, opacity in ((control.label, 0.56, 1), (control.key, 0.18, 0.7)):
            text = translated(message)
            blf.color(_FONT, *faded(PLAIN if is_on else _WHITE, opacity))
            x, y = box.x - text_width(text) / 2, box.y + box.height * height
            blf.position(_FONT, round(x), round(y), 0)
            blf.draw(_FONT, text)
    gpu.state.blend_set("NONE")


def register(cleanup: ExitStack) -> None:
    add_drawing(cleanup, _draw, "WINDOW", "POST_PIXEL")
