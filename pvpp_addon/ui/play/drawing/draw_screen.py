"""Drawing a whole screen. Its picture is kept, and the next is drawn only where it differs."""

import gpu

from ..icons import Icon
from ..painting import shaders
from ..painting.batches import SQUARE_TO_PICTURE, square
from ..painting.canvas import Canvas, Size, state
from ..painting.damage import Extent
from ..painting.pictures import backdrop_of
from ..painting.store import kept
from ..palette import BRASS, NIGHT
from ..screen import Screen
from ..tiles import Tile
from ..zones import Rect, Zones
from .brush import Brush
from .draw_tiles import tile_drawings

_KEYHOLE = 160.0


def draw_screen(screen: Screen, size: Size, hovered: Tile | None = None) -> Canvas:
    """Fill the region that Blender is drawing, in POST_PIXEL, and give the canvas that was used."""
    backdrop, drawings = backdrop_of(screen, size), list(tile_drawings(screen, hovered))

    def draw(extent: Extent) -> None:
        backdrop.draw()
        for drawing in drawings:
            if drawing.imprints[0].extent.touches(extent):
                drawing.draw()

    imprints = [*backdrop.imprints, *(imprint for each in drawings for imprint in each.imprints)]
    canvas = _canvas(size).patch(backdrop.value, imprints, draw)
    with state(blend="NONE"):
        shaders.COPY.draw(square(), SQUARE_TO_PICTURE, image=canvas.texture)
    return canvas


@kept(2)
def _canvas(size: Size) -> Canvas:
    return Canvas(size, is_linear=True)


def draw_curtain(zones: Zones) -> None:
    """What fills the region until the first screen is ready, which takes a moment."""
    brush, (x, y) = Brush(zones), zones.whole.centre
    brush.box(zones.whole.inset(-1), 0, NIGHT)
    brush.icon(Icon.KEYHOLE, Rect.around(x, y, _KEYHOLE), BRASS)
    gpu.state.blend_set("NONE")
