"""Pictures as arrays: rows from the top, and red, green, blue and alpha from 0 to 1, in sRGB."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import bpy
import numpy as np
from numpy.typing import NDArray

from ...files.atomic import replacing
from .scratch import leaving_nothing

Pixels: TypeAlias = NDArray[np.float32]

_JPEG_QUALITY = 86


def load(path: Path) -> Pixels:
    with leaving_nothing():
        image: Any = bpy.data.images.load(str(path))
        width, height = image.size
        pixels = np.empty((height, width, 4), dtype=np.float32)
        image.pixels.foreach_get(pixels.ravel())
        return pixels[::-1].copy()


def save(pixels: Pixels, path: Path) -> None:
    """As a PNG. An earlier file stays whole if this fails."""
    content = encoded(pixels, "PNG")
    with replacing(path) as draft:
        draft.write_bytes(content)


def encoded(pixels: Pixels, file_format: str) -> bytes:
    """The content of a "PNG" or a "JPEG" file."""
    height, width, _ = pixels.shape
    with leaving_nothing(), TemporaryDirectory() as folder:
        path = Path(folder) / "picture"
        is_clear = bool(pixels[..., 3].min() < 1)
        image: Any = bpy.data.images.new("Picture", width, height, alpha=is_clear)
        image.pixels.foreach_set(pixels[::-1].ravel())
        image.file_format = file_format
        image.save(filepath=str(path), quality=_JPEG_QUALITY)
        return path.read_bytes()
