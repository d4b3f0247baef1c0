"""The bot `random`: any legal move."""

from collections.abc import Iterator
from random import Random

from ....bots.furniture_poses import any_turn
from ....bots.ghost_poses import anywhere, first_legal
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


def move(state: BonusState, colour: Colour, chance: Random) -> Work[Placement | None]:
    if not state.movable or chance.random() < _PASSING:
        return None
    for attempt in range(_TRIES):
        yield thinking(colour, attempt / _TRIES)
        piece, turn = chance.choice(state.movable), any_turn(chance, _LYING)
        x, y = chance.uniform(0, WIDTH), chance.uniform(0, WIDTH)
        landing = hold_furniture(state.layout, piece, x, y, turn, chance.random() < _LEANING)
        if landing.problem is None:
            return Placement(piece, landing.pose)
    return None


def hide(state: BonusState, colour: Colour, chance: Random) -> Work[tuple[Placement, ...]]:
    def wishes(ghost: Ghost) -> Iterator[Pose]:
        x, y, _ = next(anywhere(state.layout, ghost, chance)).location
        yield hold_ghost(state.layout, ghost.id, x, y, on_top=chance.random() < _ON_TOP).pose

    yield thinking(colour, 0.0)
    return first_legal(state.layout, state.side, any_choice(state, colour, chance), wishes, chance)
