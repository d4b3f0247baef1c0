"""Pictures off the screen, each redrawn only when what it shows has changed."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import gpu

from .store import Store

Size: TypeAlias = tuple[int, int]

_canvases = Store(32_000_000)  # Pixels.
_LEAST_PIXELS = 40_000  # What a small one counts as, so that their number is bounded too.
_NOTHING = object()
_types: Any = gpu.types


class Canvas:
    """Its colours are sRGB, multiplied by their alpha."""

    def __init__(self, size: Size) -> None:
        # Not a GPUOffScreen: making one unbinds the framebuffer that is being drawn in.
        self.texture = _types.GPUTexture(size, format="RGBA8")
        self._depth = _types.GPUTexture(size, format="DEPTH_COMPONENT32F")
        self.shows: object = _NOTHING

    def show(self, value: object, draw: Callable[[], None]) -> "Canvas":
        """Call `draw` on the cleared canvas, unless it shows that value already."""
        if self.shows != value:
            self.shows = _NOTHING
            # A framebuffer belongs to one window, so it is not kept.
            buffer = _types.GPUFrameBuffer(depth_slot=self._depth, color_slots=self.texture)
            with buffer.bind(), gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
                clear(color=(0, 0, 0, 0), depth=1.0)
                draw()
            self.shows = value
        return self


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
