"""The bot `random`: any legal move."""

from collections.abc import Iterator
from random import Random

from ....bots.furniture_poses import random_rotation
from ....bots.ghost_poses import first_legal, random_poses
from ....bots.thinking import thinking
from ....model import WIDTH, Colour, Ghost, Placement, Pose, Work
from ....rules.dropping import hold_furniture, hold_ghost
from ..state import BonusState
from .choosing import any_choice

_PASSING = 0.15
_LYING = 0.4
_LEANING = 0.3
_ON_TOP = 0.3
_TRIES = 20


def move(state: BonusState, colour: Colour, rng: Random) -> Work[Placement | None]:
    if not state.movable or rng.random() < _PASSING:
        return None
    for attempt in range(_TRIES):
        yield thinking(colour, attempt / _TRIES)
        piece, turn = rng.choice(state.movable), random_rotation(rng, _LYING)
        x, y = rng.uniform(0, WIDTH), rng.uniform(0, WIDTH)
        landing = hold_furniture(state.layout, piece, x, y, turn, rng.random() < _LEANING)
        if landing.problem is None:
            return Placement(piece, landing.pose)
    return None


def hide(state: BonusState, colour: Colour, rng: Random) -> Work[tuple[Placement, ...]]:
    def wishes(ghost: Ghost) -> Iterator[Pose]:
        x, y, _ = next(random_poses(state.layout, ghost, rng)).location
        yield hold_ghost(state.layout, ghost.id, x, y, on_top=rng.random() < _ON_TOP).pose

    yield thinking(colour, 0.0)
    return first_legal(state.layout, state.side, any_choice(state, colour, rng), wishes, rng)
