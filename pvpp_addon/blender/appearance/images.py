"""Between Blender's images and ours."""

import zlib
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...model import Floats, Image
from ...model.appearance import png
from ...model.appearance.material import LARGEST_IMAGE, from_srgb, to_srgb

_DIGEST = "pvpp_image"

_revisions = Counter[int]()


def blender_image(image: Image) -> Any:
    """The image, packed and with no path. Each is made once, unless it was changed since."""
    for made in bpy.data.images:
        if _is_as_made(made) and made[_DIGEST] == image.digest:
            return made
    made = bpy.data.images.new(f"Texture {image.digest[:6]}", 1, 1)
    made.pack(data=image.png, data_len=len(image.png))  # type: ignore[arg-type]
    made.source, made.filepath_raw = "FILE", ""
    made[_DIGEST], made[f"{_DIGEST}_size"] = image.digest, len(image.png)
    return made


def image_key(image: Any) -> object:
    """A value that changes whenever the image's pixels may have."""
    settings = (image.colorspace_settings.name, image.alpha_mode)
    if _is_as_made(image):
        return image[_DIGEST], settings
    if image.is_dirty:
        return zlib.crc32(_raw_pixels(image).data), tuple(image.size), settings
    source = image.packed_file.size if image.packed_file else _file_stamp(image)
    generated = (image.generated_type, tuple(image.generated_color))
    revision = (image.session_uid, _revisions[image.session_uid])
    return revision, source, tuple(image.size), generated, settings


def note_change(image: Any) -> None:
    """Say that Blender has reported a change, such as a reload, which leaves no other trace."""
    _revisions[image.session_uid] += 1


def linear_pixels(image: Any) -> Floats | None:
    """Rows of linear RGBA from the bottom up, scaled down to fit. None if it can't be read."""
    if not all(image.size):
        return None
    pixels = _scaled_down(_raw_pixels(image))
    space = image.colorspace_settings
    if image.is_float:
        pixels[..., :3] /= np.where(pixels[..., 3:] > 0, pixels[..., 3:], 1)
    elif not (space.is_data or "linear" in space.name.lower()):
        pixels[..., :3] = from_srgb(pixels[..., :3])
    if image.alpha_mode == "NONE":
        pixels[..., 3] = 1
    return np.nan_to_num(pixels)


def our_image(colours: Floats, alphas: Floats) -> Image:
    """An image of linear colours, (h, w, 3), and their alphas, in rows from the bottom up."""
    values = np.rint(np.dstack([to_srgb(colours), alphas.clip(0, 1)]) * 255).astype(np.uint8)
    return Image(png.encode(values[::-1, :, : 3 if values[..., 3].min() == 255 else 4]))


def _is_as_made(image: Any) -> bool:
    packed, size = image.packed_file, image.get(f"{_DIGEST}_size")
    return bool(packed and packed.size == size and not (image.is_dirty or image.library))


def _file_stamp(image: Any) -> object:
    path = Path(bpy.path.abspath(image.filepath, library=image.library))
    try:
        return path, path.stat().st_mtime_ns
    except OSError as error:  # Reading its pixels tells whether Blender still has them.
        return path, error.errno


def _raw_pixels(image: Any) -> Any:
    width, height = image.size
    pixels = np.empty((height, width, image.channels), dtype=np.float32)
    image.pixels.foreach_get(pixels.ravel())
    if image.channels == 4:
        return pixels
    return np.insert(np.broadcast_to(pixels, (height, width, 3)), 3, 1, axis=2)


def _scaled_down(pixels: Any) -> Floats:
    scale = LARGEST_IMAGE / max(pixels.shape[:2])
    if scale >= 1:
        return np.array(pixels, dtype=np.float64)
    rows, columns = (
        np.linspace(0, size, max(round(size * scale), 1) + 1).astype(np.intp)
        for size in pixels.shape[:2]
    )
    scaled = np.empty((len(rows) - 1, len(columns) - 1, 4))
    for number, (start, end) in enumerate(pairwise(rows)):  # A row at a time stays in the cache.
        row = (pixels[start] + pixels[start + 1 : end].sum(axis=0)).astype(np.float64)
        scaled[number] = np.add.reduceat(row / (end - start), columns[:-1])
    scaled /= np.diff(columns)[:, None]
    return scaled
