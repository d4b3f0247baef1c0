"""Rendering a view of a layout, a band at a time, so that a window can show progress and stop."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from bpy.types import Scene

from ...model.document import Document
from ...model.layout import Layout
from ...model.message import Message, PvppError
from ...model.progress import Progress, Work
from ...shapes.catalogue import body_of
from . import pixels, settings
from .pixels import Pixels
from .settings import Quality
from .studio import picture_studio, require_studio
from .views import View

SMALLEST, LARGEST = 32, 4096

# Blender is deaf while it renders a band. Each band also costs the setting up of a studio.
_SAMPLES_AT_ONCE = 6_000_000


@dataclass(frozen=True)
class Photographer:
    """`style` is the scene whose materials, lights and decor are used, and perhaps its settings.

    `size` is a shot's width and height in pixels; None leaves it to the quality.
    """

    quality: Quality = Quality.DRAFT
    size: int | None = None
    style: Scene | None = None
    use_render_settings: bool = False

    @property
    def frame(self) -> tuple[int, int]:
        if self.style and self.use_render_settings:
            return settings.size_of(self.style)
        size = self.size or self.quality.size
        if not SMALLEST <= size <= LARGEST:
            raise PvppError(
                Message("A shot's size is from {low} to {high} pixels", low=SMALLEST, high=LARGEST)
            )
        return size, size

    def take(self, layout: Layout, view: View, size: tuple[int, int]) -> Work[Pixels]:
        """Nothing of the studio's is left between two steps."""
        width, height = size
        bands = math.ceil(width * height * self.quality.samples / _SAMPLES_AT_ONCE)
        # In bands, the user's own denoiser or effects would show seams.
        rows = np.linspace(0, height, 2 if self.use_render_settings else bands + 1).astype(int)
        document, parts = Document(_in_the_hall(layout)), []
        for top, bottom in pairwise(rows.tolist()):
            yield Progress(Message("Rendering"), top / height)
            require_studio(self.style)
            with picture_studio(
                document, self.style, with_its_settings=self.use_render_settings
            ) as scene:
                self._configure(scene, size)
                view.set_up(scene)
                parts.append(_band(scene, top, bottom))
        return np.vstack(parts)

    def _configure(self, scene: Scene, size: tuple[int, int]) -> None:
        if self.style and self.use_render_settings:
            settings.adapt_user_settings(scene)
        else:
            settings.use_our_settings(scene, self.quality)
        settings.set_size(scene, *size)


def _in_the_hall(layout: Layout) -> Layout:
    """Waiting pieces don't render, so they need not be built."""
    return replace(
        layout,
        furniture=tuple(piece for piece in layout.furniture if body_of(layout, piece)),
        ghosts=tuple(ghost for ghost in layout.ghosts if body_of(layout, ghost)),
    )


def _band(scene: Scene, top: int, bottom: int) -> Pixels:
    render = scene.render
    height = render.resolution_y
    render.use_border = render.use_crop_to_border = bottom - top < height
    render.border_min_x, render.border_max_x = 0, 1
    # Blender rounds the border down to whole rows.
    render.border_min_y, render.border_max_y = (1 - (row - 0.25) / height for row in (bottom, top))
    with TemporaryDirectory() as folder:
        path = Path(folder) / "band.png"
        render.filepath = str(path)
        try:
            bpy.ops.render.render(write_still=True, scene=scene.name)
            return pixels.load(path)
        except RuntimeError as error:
            cause = str(error).strip()
            raise PvppError(Message("Blender could not render: {cause}", cause=cause)) from error
