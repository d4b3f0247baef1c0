"""Any legal move of furniture, for the bot `random` of any rule set."""

from collections.abc import Sequence
from random import Random

from ..model import WIDTH, Colour, Layout, Placement, Work
from ..rules.dropping import hold_furniture
from .furniture_poses import random_rotation
from .thinking import thinking

_PASSING = 0.15
_LYING = 0.4
_LEANING = 0.3
_TRIES = 20


def any_furniture_move(
    layout: Layout, movable: Sequence[str], colour: Colour, rng: Random
) -> Work[Placement | None]:
    """A place for one of these pieces, or None to pass."""
    if not movable or rng.random() < _PASSING:
        return None
    for attempt in range(_TRIES):
        yield thinking(colour, attempt / _TRIES)
        piece, turn = rng.choice(movable), random_rotation(rng, _LYING)
        x, y = rng.uniform(0, WIDTH), rng.uniform(0, WIDTH)
        landing = hold_furniture(layout, piece, x, y, turn, rng.random() < _LEANING)
        if landing.problem is None:
            return Placement(piece, landing.pose)
    return None
