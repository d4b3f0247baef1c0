"""The play view draws only what has changed. This holds its frames against ones drawn whole."""

from contextlib import contextmanager
from unittest.mock import patch

import bpy
import numpy as np

from tests.windowed import internals

_ROUNDING = 2  # Of 255.


def pixels(canvas):
    values = canvas.texture.read()
    values.dimensions = canvas.texture.width * canvas.texture.height * 4
    return np.array(values, dtype=np.int16).reshape(-1, 4)


@contextmanager
def checked_patches():
    """Within this, each frame must look as it does when all its parts are drawn again."""
    wrong = []

    def compare():
        state, region = internals.play_state(), bpy.context.region
        if state.drawn and internals.is_in_play_view():
            wrong.append(_stale_pixels(state.drawn, state.mouse, (region.width, region.height)))

    handle = bpy.types.SpaceView3D.draw_handler_add(compare, (), "WINDOW", "POST_PIXEL")
    yield
    bpy.types.SpaceView3D.draw_handler_remove(handle, "WINDOW")
    assert wrong and not any(wrong), wrong


def _stale_pixels(screen, mouse, size):
    def picture():
        draw_screen = internals.module("ui.play.drawing.draw_screen").draw_screen
        return pixels(draw_screen(screen, size, screen.tile_at(*mouse)))

    canvas, patched = internals.module("ui.play.painting.canvas"), picture()
    with patch.object(canvas, "damage", lambda _, after: [canvas.WHOLE] if after else []):
        return int((np.abs(picture() - patched).max(axis=1) > _ROUNDING).sum())
