"""The board, peeks and portraits, ready to be put in the pixel space of a region or a canvas."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import gpu
import numpy as np

from ....model import Floats, Pose
from ...core.text import translated
from ...overlay.draw_flat import draw_pins
from ...overlay.sketch import Sketch
from ..cameras import peek_camera, project
from ..screen import Screen
from ..stage import Peek
from ..tiles import Portrait
from ..zones import Rect, Zones
from . import shaders
from .batches import blank, square
from .canvas import Size, state
from .damage import Imprint
from .layers import Frame, board_layers, peek_layers, portrait_layer
from .lens import affine

#: Left, bottom, width and height, in the region's pixels.
PixelRect: TypeAlias = tuple[float, float, float, float]

# Between these heights, so that a flight to a keyhole gives no hidden ghost away.
_X_RAY_FADES = (2.0, 5.0)


@dataclass(frozen=True)
class Painting:
    """`value` and `imprints` tell what it shows, as a canvas's do."""

    value: Hashable
    imprints: Sequence[Imprint]
    draw: Callable[[], None]


def backdrop_of(screen: Screen, size: Size) -> Painting:
    """What lies under the tiles: the screen's view, or else its board, with its sketch."""
    view, rect = screen.view or screen.board_camera, (0, 0, *size)
    is_draft = bool(screen.timeline.running) and _draws_in_software()
    frame = Frame(size, screen.zones.scale, is_draft)
    if isinstance(view, Peek):
        camera = peek_camera(view, frame.aspect)
        under, over = peek_layers(view, screen.sketch, frame, "board")
    else:
        camera = view
        x_ray = float(np.interp(camera.eye[2], _X_RAY_FADES, (0, 1))) if screen.view else 1.0
        under, over = board_layers(screen.stage, camera, screen.sketch, frame, x_ray)

    def on_screen(point: Floats) -> tuple[float, float] | None:
        at = project(camera, Rect(*rect), point)
        return at and (at[0], size[1] - at[1])

    def draw() -> None:
        _put(under.texture, over.texture, rect)
        draw_pins(screen.sketch.pins, on_screen, frame.scale)

    pins = tuple(
        (tuple(pin.point), pin.ink, pin.text and translated(pin.text), pin.size)
        for pin in screen.sketch.pins
    )
    sizes = under.texture.width, over.texture.width  # Those of a draft differ.
    return Painting((under.shows, over.shows, sizes, pins), over.imprints, draw)


def paint_peek(
    peek: Peek, use: Hashable, rect: PixelRect, opacity: float = 1.0, radius: float = 0.0
) -> Painting:
    """Its corners are rounded by `radius` pixels. Each peek of a screen needs its own `use`."""
    under, over = peek_layers(peek, Sketch(), Frame(_size(rect)), use)
    draw = partial(_put, under.texture, over.texture, rect, opacity, radius=radius)
    return Painting(over.shows, over.imprints, draw)


def paint_portrait(portrait: Portrait, rect: PixelRect, opacity: float, turn: float) -> Painting:
    """The piece fitted into the rectangle, which is turned anticlockwise by `turn` degrees."""
    canvas = portrait_layer(portrait, Frame(_size(rect)))
    return Painting(canvas.shows, (), partial(_put, blank(0), canvas.texture, rect, opacity, turn))


def pixel_rect(zones: Zones, rect: Rect) -> PixelRect:
    left, bottom, scale = rect.left, zones.whole.height - rect.bottom, zones.scale
    return left * scale, bottom * scale, rect.width * scale, rect.height * scale


def _size(rect: PixelRect) -> Size:
    return max(round(rect[2]), 1), max(round(rect[3]), 1)


def _draws_in_software() -> bool:
    return bool(gpu.platform.device_type_get() == "SOFTWARE")


def _put(
    under: Any,
    over: Any,
    rect: PixelRect,
    opacity: float = 1.0,
    turn: float = 0.0,
    radius: float = 0.0,
) -> None:
    size, corner = np.array([*_size(rect), 0]), np.array([round(rect[0]), round(rect[1]), 0])
    spin = Pose((0, 0, 0), (0, 0, turn)).matrix
    to_region = affine(spin * size, corner + size / 2 - spin @ size / 2)
    to_picture = np.array(gpu.matrix.get_projection_matrix() @ gpu.matrix.get_model_view_matrix())
    with state():
        shaders.LAYERS.draw(
            square(),
            to_picture @ to_region,
            under=under,
            over=over,
            rounding=(size[0], size[1], radius, 0),
            opacity=opacity,
        )
