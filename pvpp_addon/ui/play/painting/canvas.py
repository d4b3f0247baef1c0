"""Pictures off the screen, each redrawn only when and where what it shows has changed."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import gpu

from . import shaders
from .batches import SQUARE_TO_PICTURE, square
from .damage import WHOLE, Extent, Imprint, damage
from .store import Store

Size: TypeAlias = tuple[int, int]

_canvases = Store(32_000_000)  # Pixels.
_LEAST_PIXELS = 40_000  # What a small one counts as, so that their number is bounded too.
_NOTHING = object()
_types: Any = gpu.types


class Canvas:
    """Its colours are sRGB, multiplied by their alpha. A linear one is drawn on as a view is."""

    def __init__(self, size: Size, *, is_linear: bool = False) -> None:
        # Not a GPUOffScreen: making one unbinds the framebuffer that is being drawn in.
        self.texture = _types.GPUTexture(size, format="SRGB8_A8" if is_linear else "RGBA8")
        self._depth = _types.GPUTexture(size, format="DEPTH_COMPONENT32F")
        self.shows: Hashable = _NOTHING
        self.imprints: Sequence[Imprint] = ()

    def show(self, value: Hashable, draw: Callable[[], None]) -> "Canvas":
        """Call `draw` on the cleared canvas, unless it shows that value already."""
        return self.patch(value, (), lambda _: draw())

    def patch(
        self, value: Hashable, imprints: Sequence[Imprint], draw: Callable[[Extent], None]
    ) -> "Canvas":
        """While the value stays, call `draw` only for the areas where the imprints have changed."""
        extents = damage(self.imprints, imprints) if self.shows == value else [WHOLE]
        self.shows = _NOTHING
        for extent in extents:
            with self._opened(extent), gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
                draw(extent)
        self.shows, self.imprints = value, imprints
        return self

    @contextmanager
    def _opened(self, extent: Extent) -> Iterator[None]:
        """Clear an area, and keep the drawing within it."""
        # A framebuffer belongs to one window, so it is not kept.
        buffer = _types.GPUFrameBuffer(depth_slot=self._depth, color_slots=self.texture)
        outer = gpu.state.scissor_get()
        with buffer.bind():
            if extent == WHOLE:
                clear(color=(0, 0, 0, 0), depth=1.0)
            else:
                gpu.state.scissor_test_set(True)
                gpu.state.scissor_set(*extent.pixels(self.texture.width, self.texture.height))
                clear(depth=1.0)
                with state(blend="NONE"):  # A platform's `clear` need not heed the scissor.
                    shaders.ERASER.draw(square(), SQUARE_TO_PICTURE)
            yield
        gpu.state.scissor_set(*outer)  # A framebuffer that is bound again may have lost it.


def canvas_for(use: Hashable, size: Size) -> Canvas:
    pixels = max(size[0] * size[1], _LEAST_PIXELS)
    canvas: Canvas = _canvases.get((use, size), pixels, lambda: Canvas(size))
    return canvas


def clear(**values: Any) -> None:
    with state(writes_depth=True):
        gpu.state.active_framebuffer_get().clear(**values)


@contextmanager
def state(
    depth: Any = "NONE", blend: Any = "ALPHA", cull: Any = "NONE", *, writes_depth: bool = False
) -> Iterator[None]:
    """Draw in this state, and leave the plain one. Don't nest it."""
    _set(depth, blend, cull, writes_depth)
    try:
        yield
    finally:
        _set("NONE", "NONE", "NONE", False)


def _set(depth: Any, blend: Any, cull: Any, writes_depth: bool) -> None:
    gpu.state.depth_test_set(depth)
    gpu.state.depth_mask_set(writes_depth)
    gpu.state.blend_set(blend)
    gpu.state.face_culling_set(cull)
