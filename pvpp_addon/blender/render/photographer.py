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

# Blender takes no input while it renders a band. Each band also costs the setting up of a studio.
_SAMPLES_AT_ONCE = 6_000_000


@dataclass(frozen=True)
class Photographer:
    """Renders pictures at one quality and size, in the materials, lights and decor of `style`.

    `size` is a shot's side, or None for the quality's. `use_render_settings` takes `style`'s own.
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
        """Renders a view of a layout. Each step builds its studio and removes it again."""
        width, height = size
        bands = math.ceil(width * height * self.quality.samples / _SAMPLES_AT_ONCE)
        # In bands, the user's own denoiser or effects would show seams.
        rows = np.linspace(0, height, 2 if self.use_render_settings else bands + 1).astype(int)
        document, parts = Document(_in_the_hall(layout)), []
        own_settings = bool(self.style and self.use_render_settings)
        for top, bottom in pairwise(rows.tolist()):
            yield Progress(Message("Rendering"), top / height)
            require_studio(self.style)
            with (
                holding_ctrl_c(),
                cycles_on(),
                picture_studio(document, self.style, with_its_settings=own_settings) as scene,
                showing_unsaved_paint(scene),
            ):
                if own_settings:
                    settings.adapt_user_settings(scene)
                else:
                    settings.use_our_settings(scene, self.quality)
                settings.set_size(scene, width, height)
                view.set_up(scene)
                parts.append(render_band(scene, top, bottom, with_its_colours=own_settings))
        return np.vstack(parts)


def _in_the_hall(layout: Layout) -> Layout:
    """The layout without its waiting pieces, which don't render and need not be built."""
    return replace(
        layout,
        furniture=tuple(piece for piece in layout.furniture if body_of(layout, piece)),
        ghosts=tuple(ghost for ghost in layout.ghosts if body_of(layout, ghost)),
    )
