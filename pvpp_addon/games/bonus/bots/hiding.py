"""How a bot hides: it ranks places by quick sight, and if thorough, the best by true sight."""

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
from .choosing import any_choice, planned_choice
from .skill import Skill
from .survival import best_first, chances_now, later_chances, later_doors

_GRID_LINES = 9
_REACH = 0.9
_SHORTLIST = 40
_CONFIRMED = 10


def hide(
    skill: Skill, state: BonusState, colour: Colour, rng: Random
) -> Work[tuple[Placement, ...]]:
    ghosts = (planned_choice if skill.looks_ahead else any_choice)(state, colour, rng)
    ranked: dict[Size, list[Pose]] = {}
    for ghost in ghosts:
        if ghost.size not in ranked:
            ranked[ghost.size] = yield from _ranked_places(skill, state, ghost, rng)
    return first_legal(state.layout, state.side, ghosts, lambda ghost: ranked[ghost.size], rng)


def _ranked_places(skill: Skill, state: BonusState, ghost: Ghost, rng: Random) -> Work[list[Pose]]:
    layout = state.layout
    furniture = [solid.body for solid in Solids(layout).furniture.values()]
    yield thinking(ghost.colour, 0.0)
    places = list(islice(poses_near_furniture(layout, ghost, rng, _REACH), skill.places))
    if skill.is_thorough:
        places += _floor_and_shelves(layout, ghost)
        rng.shuffle(places)
    ideas = [replace(ghost, id=str(number), pose=pose) for number, pose in enumerate(places)]
    yield thinking(ghost.colour, 0.2)
    now = QuickSight(layout, state.side.doors, ideas).hidden(furniture).mean(axis=0)
    if not skill.looks_ahead:
        return [places[index] for index in best_first(now)]

    yield thinking(ghost.colour, 0.4)
    shortlist = best_first(now)[:_SHORTLIST]
    later = np.zeros(len(ideas))
    quick = QuickSight(layout, later_doors(state), [ideas[index] for index in shortlist])
    later[shortlist] = later_chances(quick.hidden(furniture))
    guessed = best_first(now * later)
    if not skill.is_thorough:
        return [places[index] for index in guessed]

    yield thinking(ghost.colour, 0.6)
    free = (index for index in guessed if not placing_problem(layout, ghost.id, places[index]))
    best = list(islice(free, _CONFIRMED))
    progress = thinking(ghost.colour, 0.8)
    sure = yield from chances_now(state, layout, [ideas[index] for index in best], progress)
    confirmed = [best[index] for index in best_first(sure * later[best])]
    return [places[index] for index in (*confirmed, *guessed)]


def _floor_and_shelves(layout: Layout, ghost: Ghost) -> list[Pose]:
    lines = np.linspace(0, WIDTH, _GRID_LINES).tolist()
    places = [pose_near(layout, ghost, x, y) for x in lines for y in lines]
    solids = Solids(layout)
    for solid in solids.furniture.values():
        for x, y, _ in solid.pose.to_hall(np.outer((-0.5, 0.0, 0.5), (1, 0, 0))).tolist():
            places += [pose_near(layout, ghost, x, y, z) for z, _ in solids.surfaces(x, y)]
    return places
