"""Rendering a view of a layout, a band at a time, so that a window can show progress and stop."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from bpy.types import Scene

from ...model import Document, Layout, Message, Progress, PvppError, Work
from ...shapes.catalogue import body_of
from ..cycles_addon import cycles_on
from . import settings
from .interrupts import holding_ctrl_c
from .pixels import Pixels
from .rendering import render_band
from .settings import Quality
from .studio.studio import picture_studio, require_studio
from .textures import showing_unsaved_paint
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
        is_users = bool(self.style and self.use_render_settings)
        for top, bottom in pairwise(rows.tolist()):
            yield Progress(Message("Rendering"), top / height)
            require_studio(self.style)
            with (
                holding_ctrl_c(),
                cycles_on(),
                picture_studio(document, self.style, with_its_settings=is_users) as scene,
                showing_unsaved_paint(scene),
            ):
                self._configure(scene, size)
                view.set_up(scene)
                parts.append(render_band(scene, top, bottom, with_its_colours=is_users))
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
