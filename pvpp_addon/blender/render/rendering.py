"""One call of Blender's renderer, and its picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from ...model import Message, PvppError
from . import pixels, settings
from .pixels import Pixels
from .temporary import raise_write_failure, temporary_folder, whole_content

_PNG_ENDING = b"IEND\xaeB`\x82"


class RenderError(PvppError):
    """The renderer itself failed, as a graphics card may when it runs out of memory."""


def render_band(scene: Scene, top: int, bottom: int, *, with_its_colours: bool) -> Pixels:
    """Renders the rows from `top` to `bottom` of the scene's picture.

    Unless the scene's colour management is wanted, the light is read as it is and made sRGB here,
    which gives the same colours under every OCIO configuration.
    """
    render = scene.render
    height = render.resolution_y
    render.use_border = render.use_crop_to_border = bottom - top < height
    render.border_min_x, render.border_max_x = 0, 1
    # Blender rounds the border down to whole rows.
    render.border_min_y, render.border_max_y = (1 - (row - 0.25) / height for row in (bottom, top))
    with temporary_folder() as folder:
        if with_its_colours:
            _render(scene, path := folder / "band.png")
            whole_content(path, _PNG_ENDING)
            return pixels.load(path)
        settings.write_plain_exr(scene)
        _render(scene, path := folder / "band.exr")
        return pixels.from_light(_light_in(path, render.resolution_x, bottom - top))


def _render(scene: Scene, path: Path) -> None:
    text = str(path)
    if bpy.app.version >= (4, 5):  # Braces mark a template.
        text = text.replace("{", "{{").replace("}", "}}")
    scene.render.filepath = text
    with _own_handlers(scene) as events:
        try:
            bpy.ops.render.render(write_still=True, scene=scene.name)
        except RuntimeError as error:
            if path.name in str(error):
                raise_write_failure(path.parent)
            cause = str(error).strip()
            raise RenderError(Message("Blender could not render: {cause}", cause=cause)) from error
    if events:  # Blender's own program takes Ctrl+C itself, and only cancels the render.
        raise KeyboardInterrupt if bpy.app.background else PvppError(Message("Stopped"))


@contextmanager
def _own_handlers(scene: Scene) -> Iterator[list[str]]:
    """Yields a list that gets an item if the render is cancelled.

    The user's handlers are for their own renders: they move the output, save, or shut down. Only
    an engine that comes from elsewhere keeps them, as it may need its own.
    """
    handlers: Any = bpy.app.handlers
    names = [name for name in dir(handlers) if name.startswith(("render_", "frame_change_"))]
    before = {name: list(getattr(handlers, name)) for name in names}
    events: list[str] = []
    try:
        if scene.render.engine.startswith(("CYCLES", "BLENDER_")):
            for name in names:
                getattr(handlers, name).clear()
        handlers.render_cancel.append(lambda *_: events.append("cancelled"))
        yield events
    finally:
        for name, functions in before.items():
            getattr(handlers, name)[:] = functions


def _light_in(path: Path, width: int, height: int) -> Pixels:
    """An uncompressed EXR's linear values. It ends in numbered rows, with channels from A to R."""
    row = np.dtype([("number", "<i4"), ("bytes", "<i4"), ("channels", "<f2", (4, width))])
    content = whole_content(path)
    start = len(content) - height * row.itemsize
    rows = np.frombuffer(content[start:] if start > 0 else b"", row)
    if rows["number"].tolist() != list(range(height)) or (rows["bytes"] != 8 * width).any():
        raise_write_failure(path.parent)
    light: Pixels = rows["channels"].transpose(0, 2, 1)[..., ::-1].astype(np.float32)
    return light
