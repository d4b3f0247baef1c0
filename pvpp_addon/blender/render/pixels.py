"""Pictures as arrays: rows from the top, and red, green, blue and alpha from 0 to 1, in sRGB."""

import zlib
from pathlib import Path
from typing import Any, TypeAlias

import bpy
import numpy as np
from numpy.typing import NDArray

from ...formats.disk.atomic import replacing
from ...model import Message, Progress, Work, finish
from ...model.appearance import png
from ...model.appearance.material import to_srgb
from ..scene.scratch import leaving_nothing
from .temporary import raise_write_failure, temporary_folder, whole_content

Pixels: TypeAlias = NDArray[np.float32]

_JPEG_QUALITY = 86
_ROWS_AT_ONCE = 256


def load(path: Path) -> Pixels:
    with leaving_nothing():
        image: Any = bpy.data.images.load(str(path))
        width, height = image.size
        pixels = np.empty((height, width, 4), dtype=np.float32)
        image.pixels.foreach_get(pixels.ravel())
        return pixels[::-1].copy()


def from_light(light: Pixels) -> png.Bytes:
    """A render's linear, premultiplied values, as the Standard view shows them."""
    light = np.nan_to_num(light)
    alpha = light[..., 3:].clip(0, 1)
    colour = to_srgb(light[..., :3] / np.where(alpha > 0, alpha, 1))
    return np.asarray(np.rint(np.dstack([colour, alpha]) * 255), dtype=np.uint8)


def save(pixels: Pixels, path: Path) -> None:
    finish(saving(pixels, path))


def saving(pixels: Pixels, path: Path) -> Work[None]:
    """Writes a PNG. An earlier file stays whole if this fails."""
    content = yield from _png(pixels)
    with replacing(path) as draft:
        draft.write_bytes(content)


def encoded(pixels: Pixels, file_format: str) -> bytes:
    """The content of a "PNG" or a "JPEG" file."""
    return finish(_png(pixels)) if file_format == "PNG" else _jpeg(pixels)


def _png(pixels: Pixels) -> Work[bytes]:
    shown = pixels if pixels[..., 3].min() < 1 else pixels[..., :3]
    packer, parts = zlib.compressobj(), []
    for top in range(0, len(shown), _ROWS_AT_ONCE):
        yield Progress(Message("Writing the picture"), top / len(shown))
        rows = np.rint(shown[top : top + _ROWS_AT_ONCE].clip(0, 1) * 255).astype(np.uint8)
        parts.append(packer.compress(png.filtered(rows)))
    return png.assembled(shown.shape, b"".join([*parts, packer.flush()]))


def _jpeg(pixels: Pixels) -> bytes:
    height, width, _ = pixels.shape
    with leaving_nothing(), temporary_folder() as folder:
        path = folder / "picture.jpg"
        image: Any = bpy.data.images.new("Picture", width, height)
        image.pixels.foreach_set(pixels[::-1].ravel())
        image.file_format = "JPEG"
        try:
            image.save(filepath=str(path), quality=_JPEG_QUALITY)
        except RuntimeError:
            raise_write_failure(folder)
        return whole_content(path, ending=b"\xff\xd9")
