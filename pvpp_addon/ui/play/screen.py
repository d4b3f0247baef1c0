"""One frame of the play view, as a mode describes it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from bpy.types import Context

from ...model import Message, Point
from ..overlay.sketch import Ink, Sketch
from .stage import Camera, Peek, Stage
from .tiles import Action, Picture, Style, Tile
from .timeline import Timeline
from .zones import Zones

_PASSIVE = {Style.BARE, Style.FLAT}


@dataclass
class Screen:
    zones: Zones
    timeline: Timeline
    stage: Stage
    #: The eye that the board is seen from: the user's, who may orbit and zoom.
    board_camera: Camera
    #: What fills the view instead of the board: a flight's camera, or a keyhole.
    view: Camera | Peek | None = None
    #: Drawn in the hall, over the stage.
    sketch: Sketch = field(default_factory=Sketch)
    #: Where pieces that walk set off, and the points that they pass. Others glide straight there.
    ways: dict[str, tuple[Point, ...]] = field(default_factory=dict)
    #: What to say of the piece in the hand, where a click may do more than put it down.
    advice: Message | None = None
    tiles: list[Tile] = field(default_factory=list)
    #: Takes a click on no tile, at x and y in units, which would otherwise pick up a piece.
    on_click: Callable[[Context, float, float], None] | None = None
    #: What the mouse points at, at x and y, besides tiles. When that changes, so does the frame.
    pointed_at: Callable[[float, float], object] = lambda x, y: None
    #: The sounds of this frame, by name. Each plays once, for as long as its key stays.
    sounds: dict[Hashable, str] = field(default_factory=dict)

    def caption(self, text: Message, ink: Ink | None = None) -> None:
        self.tiles.append(Tile(self.zones.caption, None, text, Style.CARD, ink=ink, text_size=22))

    def main_button(
        self, picture: Picture, text: Message, action: Action | None, *, glows: bool = False
    ) -> None:
        self.tiles.append(Tile(self.zones.main, picture, text, Style.MAIN, action, glows=glows))

    def tile_at(self, x: float, y: float) -> Tile | None:
        """The topmost tile there that answers the mouse."""
        answering = (t for t in self.tiles[::-1] if t.action or t.tip or t.style not in _PASSIVE)
        return next((tile for tile in answering if tile.rect.holds(x, y)), None)
