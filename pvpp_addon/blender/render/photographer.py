"""Rendering a view of a layout, a little at a time, so that a window can show progress and stop."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import Any, TypeVar

import bpy
from bpy.types import Scene

from ...model import Document, Floats, Layout, Message, Progress, PvppError, Work
from ...shapes.catalogue import body_of
from ..cycles_addon import cycles_on
from . import settings
from .aside import is_better_aside, put_aside, render_aside
from .film import Backdrop, Cleaning, Film, Sampling
from .interrupts import holding_ctrl_c
from .pixels import Pixels
from .rendering import RENDERING, RenderError, render_area, render_whole
from .settings import Quality
from .studio.studio import picture_studio, require_studio
from .temporary import temporary_folder
from .textures import showing_unsaved_paint
from .views import View

SMALLEST, LARGEST = 32, 4096

_DRAFT_SAMPLES, _FINE_SAMPLES = 6, 8
# Within so many pixels of a speck. Few samples may miss it, and the denoiser takes it for noise.
_FOR_SPECKS = {
    Quality.DRAFT: {8: Sampling(16, Cleaning.SMOOTHING), 2: Sampling(512, Cleaning.NONE)},
    Quality.FINAL: {8: Sampling(512, Cleaning.NONE)},
}
# Blender takes no input during a step, but each step also costs the setting up of a studio.
_SAMPLES_AT_ONCE = 6_000_000
_SAMPLES_FOR_A_CORE = 200_000  # In a window. A slow core takes half a second for them.

Rendered = TypeVar("Rendered")


@dataclass(frozen=True)
class Photographer:
    """Renders pictures at one quality and size, in the materials, lights and decor of `style`.

    `size` is a shot's side, or None for the quality's. `use_render_settings` takes `style`'s own.
    `samples` are a draft's. `notices` tells if the graphics card failed.
    It renders each backdrop only once, so a changed style needs a new photographer.
    """

    quality: Quality = Quality.DRAFT
    size: int | None = None
    style: Scene | None = None
    use_render_settings: bool = False
    samples: int = _DRAFT_SAMPLES
    notices: list[Message] = field(default_factory=list, compare=False)
    _backdrops: dict[Hashable, Film] = field(default_factory=dict, compare=False, repr=False)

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

    def take(
        self, layout: Layout, view: View, size: tuple[int, int], specks: Sequence[Floats] = ()
    ) -> Work[Pixels]:
        """Renders a view of a layout. Each step builds its studio and removes it again.

        `specks` are places in the picture where something tiny must not be lost.
        """
        studio = partial(self._studio, Document(_in_the_hall(layout)), view, size)
        yield Progress(RENDERING, 0)
        if self.has_own_settings:
            with temporary_folder() as folder:
                with studio() as scene:
                    if not is_better_aside(scene):
                        return self._on_any_device(scene, partial(render_whole, scene))
                    put_aside(scene, folder)
                return (yield from render_aside(folder))
        film = Film(size)
        with studio() as scene:
            backdrop = view.backdrop(scene)
            self._plan(film, view, backdrop, specks)
            self._expose(film, scene)
        while film.waiting:
            yield Progress(RENDERING, film.fraction_done)
            with studio() as scene:
                self._expose(film, scene)
        if backdrop and backdrop.mask.any():
            self._backdrops.setdefault(backdrop.key, Film(size)).copy_from(film, backdrop.mask)
        return film.picture

    @contextmanager
    def _studio(self, document: Document, view: View, size: tuple[int, int]) -> Iterator[Scene]:
        require_studio(self.style)
        with (
            holding_ctrl_c(),
            cycles_on(),
            picture_studio(document, self.style, with_its_settings=self.has_own_settings) as scene,
            showing_unsaved_paint(scene),
        ):
            if self.has_own_settings:
                settings.adapt_user_settings(scene)
            else:
                settings.use_our_settings(scene, self.quality)
                settings.prepare_for_areas(scene)
            settings.set_size(scene, *size)
            view.set_up(scene)
            yield scene

    def _plan(
        self, film: Film, view: View, backdrop: Backdrop | None, specks: Sequence[Floats]
    ) -> None:
        usual, for_backdrop = self._samplings(view)
        front = ~backdrop.mask if backdrop else film.blank
        if backdrop and backdrop.key in self._backdrops:
            film.copy_from(self._backdrops[backdrop.key], backdrop.mask)
        film.plan(front, usual, _samples_at_once())
        film.plan(film.blank & ~front, for_backdrop, _samples_at_once())
        for point, (reach, sampling) in product(specks, _FOR_SPECKS[self.quality].items()):
            film.plan_speck(point, reach, front, sampling)

    def _samplings(self, view: View) -> tuple[Sampling, Sampling]:
        """For most of a picture, and for its backdrop, which has fine edges but little grain."""
        fine = Sampling(max(self.samples, _FINE_SAMPLES), Cleaning.SMOOTHING)
        if self.quality is Quality.DRAFT:
            return replace(fine, count=self.samples), fine
        if view.is_evenly_lit:
            return fine, fine
        plain = Sampling(self.quality.samples, Cleaning.NONE, is_adaptive=True)
        usual = replace(plain, cleaning=Cleaning.DENOISER) if settings.has_denoiser() else plain
        return usual, plain

    def _expose(self, film: Film, scene: Scene) -> None:
        """Renders as many of the film's areas as fit in one step."""
        spent = 0
        while film.waiting and (not spent or spent + film.waiting[0].samples <= _samples_at_once()):
            exposure = film.waiting.popleft()
            settings.use_sampling(scene, exposure.sampling)
            passes = self._on_any_device(scene, partial(render_area, scene, exposure.area))
            film.develop(exposure, passes)
            spent += exposure.samples

    def _on_any_device(self, scene: Scene, render: Callable[[], Rendered]) -> Rendered:
        """Once the graphics card has failed, the processor does all the rest."""
        cycles: Any = scene.cycles
        if self.notices:
            cycles.device = "CPU"
        try:
            return render()
        except RenderError as error:
            if cycles.device == "CPU" or str(scene.render.engine) != "CYCLES":
                raise
            cycles.device = "CPU"
            rendered = render()
            notice = Message(
                "The graphics card failed, so the processor took over. {cause}", cause=error.message
            )
            self.notices.append(notice)
            return rendered


def _samples_at_once() -> int:
    if bpy.app.background:
        return _SAMPLES_AT_ONCE
    return min(_SAMPLES_AT_ONCE, _SAMPLES_FOR_A_CORE * (os.cpu_count() or 1))


def _in_the_hall(layout: Layout) -> Layout:
    """The layout without its waiting pieces, which don't render and need not be built."""
    return replace(
        layout,
        furniture=tuple(piece for piece in layout.furniture if body_of(layout, piece)),
        ghosts=tuple(ghost for ghost in layout.ghosts if body_of(layout, ghost)),
    )
