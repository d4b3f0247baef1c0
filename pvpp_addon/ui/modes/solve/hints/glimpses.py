"""What the doors of a reason would see. Sight checks each picture, so none shows what isn't so."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from .....model import DOORS, Cell, Door, Furniture, Ghost, Layout, Message, Piece, Pose
from .....model.text.phrases import phrase_for
from .....puzzle.deducer.explanation import Reason, Step
from .....puzzle.deducer.wording import place_name
from .....puzzle.grid.spots import spot_of
from .....shapes.catalogue import shape_set
from .....sight.sight import sight_of
from .....sight.sighting import Sighting
from ....overlay.steps import Depth
from .pages import HintPage

# A reason that rules out so few poses is shown with the piece in one of them.
_FEW_POSES = 4
_MOST_POSES_TRIED = 16


@dataclass(frozen=True)
class HintGlimpse:
    """A door sees a ghost in `layout`, where one piece may be `tried` in a pose that is wrong."""

    layout: Layout
    door: Door
    ghost: Ghost
    sighting: Sighting
    tried: Piece | None

    @property
    def condition(self) -> Message | None:
        """What differs from the player's hall."""
        if not (self.tried and (spot := spot_of(self.layout, self.tried))):
            return None
        return Message(
            "Still seen, with {piece} on {cells}",
            piece=phrase_for(self.layout, self.tried.at(None)),
            cells=place_name([spot], is_any_turn=isinstance(self.tried, Ghost)),
        )


def glimpses_of(page: HintPage, free: tuple[str, ...]) -> tuple[HintGlimpse, ...]:
    if page.reason is None or page.depth is Depth.LOOK:
        return ()
    return _glimpses(page.layout, page.reason, free)


@lru_cache(maxsize=8)
def _glimpses(layout: Layout, reason: Reason, free: tuple[str, ...]) -> tuple[HintGlimpse, ...]:
    return tuple(filter(None, (_glimpse(layout, reason, ray, free) for ray in reason.rays)))


def _glimpse(
    layout: Layout, reason: Reason, ray: Sighting, free: tuple[str, ...]
) -> HintGlimpse | None:
    keyhole = shape_set(layout.shape_set).keyhole
    door = min(DOORS, key=lambda door: math.dist(keyhole.eye(door), ray.ray[0]))
    cell = Cell.under(ray.ray[-1])
    ghosts = [ghost for ghost in layout.ghosts if ghost.id in reason.ghosts]
    there = [ghost for ghost in ghosts if ghost.pose and Cell.under(ghost.pose.location) == cell]
    brought = [ghost.at(Pose(cell.centre)) for ghost in ghosts if ghost.id in free]
    for ghost in (there or brought)[:1]:
        for hall, tried in _halls(layout.with_poses({ghost.id: ghost.pose}), reason, free):
            sighting = sight_of(hall).look(door, [ghost]).get(ghost.id)
            if sighting and sighting.via is ray.via:
                return HintGlimpse(hall, door, ghost, sighting, tried or (None if there else ghost))
    return None


def _halls(
    layout: Layout, reason: Reason, free: tuple[str, ...]
) -> Iterator[tuple[Layout, Piece | None]]:
    """Halls in which a reason's ray may be clear, the most telling first."""
    tries: list[Piece | None] = [None]
    if isinstance(reason, Step) and isinstance(piece := layout.piece(reason.piece), Furniture):
        wrong = [piece.at(pose) for pose in reason.ruled_out[:_MOST_POSES_TRIED]]
        tries = [*wrong, None] if len(wrong) <= _FEW_POSES else [None, *wrong]
    for tried in tries:
        yield layout.with_poses({tried.id: tried.pose} if tried else {}), tried
    # A second wrong piece, of which the reason knows nothing, may be in the way.
    for other in layout.furniture:
        if other.pose and other.id in free:
            yield layout.with_poses({other.id: None}), None
