"""The icons of the shelf's pieces. Each is drawn once, and freed when its piece has gone."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

import bpy.utils.previews
import numpy as np

from .drawing import SIZE, picture_of
from .entries import ShelfEntry


@cache
def previews() -> Any:
    return bpy.utils.previews.new()


def icons_of(entries: Sequence[ShelfEntry]) -> list[int]:
    """An `icon_value` for each entry. Those of all other shapes are freed."""
    known, shapes = previews(), {entry.likeness: entry.shape for entry in entries}
    for key in known.keys() - shapes.keys():
        del known[key]
    for key in shapes.keys() - known.keys():
        pixels, preview = picture_of(shapes[key]).astype(np.float32).ravel(), known.new(key)
        preview.image_size = (SIZE, SIZE)
        preview.image_pixels_float.foreach_set(pixels)
    return [known[entry.likeness].icon_id for entry in entries]


def _free() -> None:
    bpy.utils.previews.remove(previews())
    previews.cache_clear()


def register(cleanup: ExitStack) -> None:
    cleanup.callback(_free)
