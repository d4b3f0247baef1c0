"""The bot `random`: any legal move."""

from collections.abc import Iterator
from random import Random

from ....bots.ghost_poses import first_legal, random_poses
from ....bots.random_moves import any_furniture_move
from ....bots.thinking import thinking
from ....model import Colour, Ghost, Placement, Pose, Work
from ....rules.dropping import hold_ghost
from ..state import BonusState
from .choosing import any_choice

_ON_TOP = 0.3


def move(state: BonusState, colour: Colour, rng: Random) -> Work[Placement | None]:
    return any_furniture_move(state.layout, state.movable, colour, rng)


def hide(state: BonusState, colour: Colour, rng: Random) -> Work[tuple[Placement, ...]]:
    def wishes(ghost: Ghost) -> Iterator[Pose]:
        x, y, _ = next(random_poses(state.layout, ghost, rng)).location
        yield hold_ghost(state.layout, ghost.id, x, y, on_top=rng.random() < _ON_TOP).pose

    yield thinking(colour, 0.0)
    return first_legal(state.layout, state.side, any_choice(state, colour, rng), wishes, rng)
