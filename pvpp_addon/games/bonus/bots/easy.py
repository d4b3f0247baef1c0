"""The bot `easy`: it tries a few places, for this round only, and never spoils anyone's cover."""

from itertools import islice
from random import Random

import numpy as np

from ....bots.furniture_poses import before, random_rotation
from ....bots.ghost_poses import first_legal, poses_near_furniture
from ....bots.quick_sight import QuickSight
from ....bots.thinking import thinking
from ....model import Colour, Ghost, Ints, Layout, Placement, Pose, Work
from ....rules.dropping import on_floor
from ....rules.placement import placing_problem
from ....rules.solids import Solids
from ..state import BonusState
from .choosing import any_choice

_MOVES_TRIED = 4
_PLACES_TRIED = 14
_REACH = 1.0
_SCREEN_DISTANCE = 0.7


def move(state: BonusState, colour: Colour, rng: Random) -> Work[Placement | None]:
    """Stands a piece before one of the bot's ghosts, if that helps the bot and harms nobody."""
    own = [ghost.pose for ghost in state.hidden if ghost.colour == colour and ghost.pose]
    if not own or not state.movable:
        return None
    quick = QuickSight(state.layout, state.side.doors, state.hidden)
    is_own = np.array([ghost.colour == colour for ghost in state.hidden])
    cover = _cover(quick, state.layout)
    for attempt in range(_MOVES_TRIED):
        yield thinking(colour, attempt / _MOVES_TRIED)
        piece = rng.choice(state.movable)
        x, y = before(rng.choice(own).location, state.side, _SCREEN_DISTANCE)
        pose = on_floor(state.layout, piece, x, y, random_rotation(rng, lying=0.0)).pose
        gains = _cover(quick, state.layout.with_poses({piece: pose})) - cover
        is_harmless_gain = gains[is_own].sum() > 0 and (gains[~is_own] >= 0).all()
        if is_harmless_gain and not placing_problem(state.layout, piece, pose):
            return Placement(piece, pose)
    return None


def hide(state: BonusState, colour: Colour, rng: Random) -> Work[tuple[Placement, ...]]:
    def wishes(ghost: Ghost) -> list[Pose]:
        places = list(islice(poses_near_furniture(state.layout, ghost, rng, _REACH), _PLACES_TRIED))
        quick = QuickSight(state.layout, state.side.doors, [ghost.at(place) for place in places])
        return [places[i] for i in np.argsort(-_cover(quick, state.layout), kind="stable")]

    yield thinking(colour, 0.0)
    return first_legal(state.layout, state.side, any_choice(state, colour, rng), wishes, rng)


def _cover(quick: QuickSight, layout: Layout) -> Ints:
    """From how many doors each ghost is hidden."""
    counts: Ints = quick.hidden(s.body for s in Solids(layout).furniture.values()).sum(axis=0)
    return counts
