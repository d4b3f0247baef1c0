"""Rendering a view of a layout, a band at a time, so that a window can show progress and stop."""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from bpy.types import Scene

from ...model import Document, Layout, Message, Progress, PvppError, Work
from ...shapes.catalogue import body_of
from ..cycles_addon import cycles_on
from . import settings
from .interrupts import holding_ctrl_c
from .pixels import Pixels
from .rendering import RenderError, render_band
from .settings import Quality
from .studio.studio import picture_studio, require_studio
from .textures import showing_unsaved_paint
from .views import View

SMALLEST, LARGEST = 32, 4096

# Blender takes no input while it renders a band. Each band also costs the setting up of a studio.
_SAMPLES_AT_ONCE = 6_000_000
_DENOISER_REACH = 16  # Bands overlap by so many rows, or the denoiser would leave seams.


@dataclass(frozen=True)
class Photographer:
    """Renders pictures at one quality and size, in the materials, lights and decor of `style`.

    `size` is a shot's side, or None for the quality's. `use_render_settings` takes `style`'s own.
    `samples` takes exactly so many, and no denoiser. `notices` tells if the graphics card failed.
    """

    quality: Quality = Quality.DRAFT
    size: int | None = None
    style: Scene | None = None
    use_render_settings: bool = False
    samples: int | None = None
    notices: list[Message] = field(default_factory=list, compare=False)

    @property
    def has_own_settings(self) -> bool:
        return bool(self.style and self.use_render_settings)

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
        samples = width * height * (self.samples or self.quality.samples)
        bands = math.ceil(samples / _SAMPLES_AT_ONCE)
        # In bands, the user's own denoiser or effects would show seams.
        rows = np.linspace(0, height, 2 if self.use_render_settings else bands + 1).astype(int)
        document, parts = Document(_in_the_hall(layout)), []
        own_settings = self.has_own_settings
        for top, bottom in pairwise(rows.tolist()):
            yield Progress(Message("Rendering"), top / height)
            require_studio(self.style)
            with (
                holding_ctrl_c(),
                cycles_on(),
                picture_studio(document, self.style, with_its_settings=own_settings) as scene,
                showing_unsaved_paint(scene),
            ):
                overlap = _DENOISER_REACH if self._set_up(scene) else 0
                settings.set_size(scene, width, height)
                view.set_up(scene)
                first, last = max(top - overlap, 0), min(bottom + overlap, height)
                parts.append(self._render(scene, first, last)[top - first : bottom - first])
        return np.vstack(parts)

    def _set_up(self, scene: Scene) -> bool:
        """Gives the studio its render settings. Returns whether we have added the denoiser."""
        if self.has_own_settings:
            settings.adapt_user_settings(scene)
            return False
        settings.use_our_settings(scene, self.quality)
        cycles: Any = scene.cycles
        cycles.device = "GPU" if settings.has_graphics_card() else "CPU"
        if self.samples:
            cycles.samples, cycles.use_adaptive_sampling = self.samples, False
        elif self.quality is Quality.FINAL and settings.has_denoiser():
            settings.use_denoiser(scene)
        return bool(cycles.use_denoising)

    def _render(self, scene: Scene, top: int, bottom: int) -> Pixels:
        """Renders a band. Once the graphics card has failed, the processor does all the rest."""
        cycles: Any = scene.cycles
        render = partial(render_band, scene, top, bottom, with_its_colours=self.has_own_settings)
        if self.notices:
            cycles.device = "CPU"
        try:
            return render()
        except RenderError as error:
            if cycles.device == "CPU" or str(scene.render.engine) != "CYCLES":
                raise
            cycles.device = "CPU"
            band = render()
            notice = Message(
                "The graphics card failed, so the processor took over. {cause}", cause=error.message
            )
            self.notices.append(notice)
            return band


def _in_the_hall(layout: Layout) -> Layout:
    """The layout without its waiting pieces, which don't render and need not be built."""
    return replace(
        layout,
        furniture=tuple(piece for piece in layout.furniture if body_of(layout, piece)),
        ghosts=tuple(ghost for ghost in layout.ghosts if body_of(layout, ghost)),
    )
