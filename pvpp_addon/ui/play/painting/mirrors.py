"""Reflections, of one bounce. Each pane's is a small picture of its own, laid on its glass."""

from collections.abc import Sequence

import numpy as np

from ....model import Door, Floats, Layout
from ....present.surfaces import Kind
from ....sight.panes import Pane, Panes
from ....sight.sight import sight_of
from ....sight.sighting import Via
from ....sight.tolerances import COINCIDENT
from ..cameras import mirrors_of
from . import shaders
from .batches import batch_of
from .canvas import Size, canvas_for, clear, state
from .lens import NUDGE, Lens
from .lobby import draw_lobby
from .pieces import DrawnPiece, draw_furniture, draw_ghosts

_MOST_PANES = 8
_SIZE_STEP = 64  # So that a mirror that moves a little keeps its canvas.


def panes_to_draw(layout: Layout, door: Door, eye: Floats) -> list[Pane]:
    """The panes that face the eye.

    A curved mirror has too many. Then it is the largest, and those in which sight sees a ghost.
    """
    panes = Panes(mirrors_of(layout)).facing(eye)
    if len(panes) <= _MOST_PANES:
        return panes
    seen = sight_of(layout).look(door, layout.ghosts).values()
    on_glass = np.array([each.ray[1] for each in seen if each.via is Via.MIRROR]).reshape(-1, 3)
    panes.sort(key=lambda pane: -np.linalg.norm(np.ptp(pane.triangles, axis=(0, 1))))
    return panes[:_MOST_PANES] + [
        pane
        for pane in panes[_MOST_PANES:]
        if (np.abs(on_glass @ pane.normal - pane.offset) < COINCIDENT).any()
    ]


def draw_reflection(
    lens: Lens,
    size: Size,
    pane: Pane,
    pieces: Sequence[DrawnPiece],
    shape_set: str,
    solidity: float,
) -> None:
    """Draw it over the pane's glass, in a picture of that size whose furniture is drawn."""
    corners = pane.triangles.reshape(-1, 3)
    first, last = (lens.box_round(corners) + 1) / 2 * size
    if (last <= first).any():
        return
    # Its pixels are the picture's own, so that nothing is blurred or shifted.
    first = np.floor(first)
    pixels = np.ceil((last - first) / _SIZE_STEP) * _SIZE_STEP
    low, high = np.array([first, first + pixels]) / size * 2 - 1
    behind = lens.cropped(low, high).reflected(pane.normal, pane.offset)

    def draw() -> None:
        draw_lobby(behind, shape_set)
        clear(depth=1.0)
        shown = [drawn for drawn in pieces if drawn.is_in(behind)]
        for kind in Kind:
            draw_furniture(behind, shown, kind)
        draw_ghosts(behind, shown, solidity)

    reflection = canvas_for("reflection", (int(pixels[0]), int(pixels[1]))).show(object(), draw)
    with state("LESS_EQUAL", "NONE"):
        shaders.GLASS.draw(
            batch_of({"position": corners}),
            lens.to_picture,
            image=reflection.texture,
            part=(*(1 / (high - low)), *(-low / (high - low))),
            nudge=-NUDGE,
        )
