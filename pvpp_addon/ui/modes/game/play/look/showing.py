"""A look while it is on show, and how far the players have got with it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ......games.common.look import Look
from ......games.common.state import State
from ......model import WIDTH, Game, Ghost, Layout, Point
from ......sight.sight import sight_of
from .....play.cameras import close_up_camera, peek_camera
from .....play.stage import Camera, Effect, Peek, Plate, Stage
from .....play.zones import Zones
from ...reveal import SLIVER

# The corners of the least that is shown, in picture coordinates: closer than a small peek, as it is
# searched. From a door near a corner it leans away from the wall, by so much for each door.
_BAND, _TO_THE_MIDDLE = ((-0.85, -0.52), (0.85, 0.22)), 0.06
_WHOLE_KEYHOLE = 1.25  # A camera's slope.


@dataclass(eq=False)
class ShownLook:
    """How far a look has been shown. As a key of the timeline, it lasts while frames show it."""

    #: The game as it stands, whichever of its looks this is.
    game: Game
    look: Look
    before: State
    after: State
    #: Whether the players have been through it already, so that only its result is shown.
    is_known: bool = False
    has_arrived: bool = False
    is_revealed: bool = False
    #: How many of `seen` have had their moment.
    shown: int = 0
    #: Where each ghost that the players have found was clicked.
    spotted: dict[str, Point] = field(default_factory=dict)
    #: The number of the last click that found nobody, and where it fell.
    miss: tuple[int, float, float] | None = None
    #: The ghost whose portrait was clicked, to see it again.
    picked: Ghost | None = None
    #: How often the view has changed between the keyhole and above.
    flights: int = 0

    @property
    def layout(self) -> Layout:
        return self.before.layout

    @property
    def is_from_above(self) -> bool:
        return self.flights % 2 == 1

    @cached_property
    def seen(self) -> tuple[Ghost, ...]:
        """The ghosts that are caught or spared: the plainest first, and the surprises last."""
        ids = {*self.look.caught, *self.look.spared}
        ghosts = [ghost for ghost in self.before.hidden if ghost.id in ids]
        return tuple(sorted(ghosts, key=lambda g: (self.needs_close_up(g), -self._shares[g.id])))

    def needs_close_up(self, ghost: Ghost) -> bool:
        is_sliver = ghost.id in self.look.sightings and self._shares[ghost.id] < SLIVER
        return is_sliver or self.look.is_by_mirror(ghost.id)

    def effect_on(self, ghost: Ghost) -> Effect:
        """While a sliver is pointed out, the rest of its ghost is traced."""
        return Effect(is_traced=self.needs_close_up(ghost) and not self.look.is_by_mirror(ghost.id))

    @cached_property
    def close_ups(self) -> dict[str, Camera]:
        return {
            g.id: close_up_camera(self.layout, self.look.door, g, self.look.sightings[g.id])
            for g in filter(self.needs_close_up, self.seen)
        }

    def stage(
        self, without: Collection[str] = (), effects: Mapping[str, Effect] | None = None
    ) -> Stage:
        layout, door = self.layout.with_poses(dict.fromkeys(without)), self.look.door
        return Stage(layout, effects or {}, (Plate(door.side, door.number),))

    def camera(self, zones: Zones) -> Camera:
        """The keyhole's camera, with all that matters between the header and the footer."""
        row, whole, door = zones.board, zones.whole, self.look.door
        band = np.add(_BAND, (_TO_THE_MIDDLE * ((WIDTH + 1) / 2 - door.number), 0))
        camera = peek_camera(Peek(Stage(self.layout), door), whole.width / row.height, band)
        per_unit, (u, v) = 2 * camera.slope / row.height, camera.shift
        v += (row.centre[1] - whole.centre[1]) * per_unit
        return replace(camera, slope=per_unit * whole.height / 2, shift=(u, v))

    def first_camera(self, zones: Zones) -> Camera:
        """The one that the view arrives at. It shows the keyhole's shape, before one leans in."""
        return replace(self.camera(zones), slope=_WHOLE_KEYHOLE, shift=(0.0, -0.2))

    @cached_property
    def _shares(self) -> dict[str, float]:
        return sight_of(self.layout).shares(self.look.door, self.before.hidden)
