"""One call of Blender's renderer, and its picture."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from ...model import Message, PvppError
from . import exr, pixels
from .areas import Area
from .grain import Passes, Planes
from .pixels import Pixels
from .temporary import raise_write_failure, temporary_folder, whole_content

RENDERING = Message("Rendering")

_PNG_ENDING = b"IEND\xaeB`\x82"


class RenderError(PvppError):
    """The renderer itself failed, as a graphics card may when it runs out of memory."""


def render_whole(scene: Scene) -> Pixels:
    """Renders the scene's picture, in its own colour management."""
    with temporary_folder() as folder:
        _render(scene, path := folder / "picture.png")
        return whole_png(path)


def whole_png(path: Path) -> Pixels:
    whole_content(path, _PNG_ENDING)
    return pixels.load(path)


def failed_render(cause: Message | str) -> Message:
    return Message("Blender could not render: {cause}", cause=cause)


def render_area(scene: Scene, area: Area) -> Passes:
    """Renders a part of the scene's picture, as light: the same under every OCIO configuration."""
    render = scene.render
    width, height = render.resolution_x, render.resolution_y
    render.use_border = render.use_crop_to_border = True
    # Blender rounds the border down to whole pixels.
    render.border_min_x, render.border_max_x = ((x + 0.25) / width for x in (area.left, area.right))
    render.border_min_y, render.border_max_y = (
        1 - (y - 0.25) / height for y in (area.bottom, area.top)
    )
    with temporary_folder() as folder:
        _render(scene, path := folder / "area.exr")
        try:
            return _passes_in(exr.channels_of(whole_content(path)))
        except ValueError:
            raise_write_failure(folder)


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
            raise RenderError(failed_render(str(error).strip())) from error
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


def _passes_in(channels: Mapping[str, Planes]) -> Passes:
    """The channels are named like `ViewLayer.Normal.X`."""
    named = {tuple(name.split(".")[-2:]): values for name, values in channels.items()}

    def planes(letters: str, *names: str) -> Planes:
        name = next(name for name in names if (name, letters[0]) in named)
        return np.stack([named[name, letter] for letter in letters])

    return Passes(
        planes("RGBA", "Combined"),
        planes("RGB", "Emit", "Emission"),  # Blender 5 spells the names out.
        planes("RGB", "DiffCol", "Diffuse Color"),
        planes("XYZ", "Normal"),
    )
