"""How the bot `strong` hides: it ranks many places by quick sight, and the best by true sight."""

from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from ....bots.ghost_poses import first_legal, pose_near, poses_near_furniture
from ....bots.quick_sight import QuickSight
from ....bots.thinking import thinking
from ....model import WIDTH, Colour, Ghost, Layout, Placement, Pose, Size, Work
from ....rules.placement import placing_problem
from ....rules.solids import Solids
from ..state import BonusState
from .survival import best_first, chances_now, later_chances, later_doors

_GRID_LINES = 13
_PLACES_BY_FURNITURE = 160
_REACH = 0.9
_SHORTLIST = 48
_CONFIRMED = 14


def hide(state: BonusState, colour: Colour, rng: Random) -> Work[tuple[Placement, ...]]:
    """Hides the largest ghosts first: they are the likeliest lost, and the last face few looks."""
    reserve = state.reserve(colour)
    ghosts = reserve[:1] if reserve[0].size is Size.LARGE else reserve[:2]
    ranked: dict[Size, list[Pose]] = {}
    for ghost in ghosts:
        if ghost.size not in ranked:
            ranked[ghost.size] = yield from _ranked_places(state, ghost, rng)
    return first_legal(state.layout, state.side, ghosts, lambda ghost: ranked[ghost.size], rng)


def _ranked_places(state: BonusState, ghost: Ghost, rng: Random) -> Work[list[Pose]]:
    layout = state.layout
    furniture = [solid.body for solid in Solids(layout).furniture.values()]
    yield thinking(ghost.colour, 0.0)
    places = _places(layout, ghost, rng)
    ideas = [replace(ghost, id=str(number), pose=pose) for number, pose in enumerate(places)]
    now = np.zeros(len(ideas))
    for doors in (state.side.doors[:3], state.side.doors[3:]):
        yield thinking(ghost.colour, 0.2)
        now += QuickSight(layout, doors, ideas).hidden(furniture).sum(axis=0) / WIDTH

    yield thinking(ghost.colour, 0.4)
    shortlist = best_first(now)[:_SHORTLIST]
    later = np.zeros(len(ideas))
    quick = QuickSight(layout, later_doors(state), [ideas[index] for index in shortlist])
    later[shortlist] = later_chances(quick.hidden(furniture))

    yield thinking(ghost.colour, 0.6)
    guessed = best_first(now * later)
    free = (index for index in guessed if not placing_problem(layout, ghost.id, places[index]))
    best = list(islice(free, _CONFIRMED))
    progress = thinking(ghost.colour, 0.8)
    sure = yield from chances_now(state, layout, [ideas[index] for index in best], progress)
    confirmed = [best[index] for index in best_first(sure * later[best])]
    return [places[index] for index in (*confirmed, *guessed)]


def _places(layout: Layout, ghost: Ghost, rng: Random) -> list[Pose]:
    """Poses to try: all over the floor, close round the furniture, and on its shelves."""
    lines = np.linspace(0, WIDTH, _GRID_LINES).tolist()
    places = [pose_near(layout, ghost, x, y) for x in lines for y in lines]
    places += islice(poses_near_furniture(layout, ghost, rng, _REACH), _PLACES_BY_FURNITURE)
    solids = Solids(layout)
    for solid in solids.furniture.values():
        for x, y, _ in solid.pose.to_hall(np.outer((-0.5, 0.0, 0.5), (1, 0, 0))).tolist():
            places += [pose_near(layout, ghost, x, y, z) for z, _ in solids.surfaces(x, y)]
    rng.shuffle(places)
    return places
