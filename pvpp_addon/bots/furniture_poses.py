"""Places to try for furniture."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from ..geometry.body import Body
from ..geometry.solid import Solid
from ..model import WIDTH, Floats, Layout, Mesh, Point, Pose, Side
from ..rules.falling import at_height
from ..rules.resting import stands_alone
from ..rules.solids import Solids
from ..shapes.catalogue import mesh_of

_TILTS = ((90.0, 0.0), (-90.0, 0.0), (0.0, 90.0), (0.0, -90.0), (180.0, 0.0))
_STEPS = [(x / 10, y / 10) for x in range(-10, 11) for y in range(-10, 11)]
_SLIDES = np.array(sorted(_STEPS, key=lambda step: round(step[0] ** 2 + step[1] ** 2, 9)))
_MARGIN = 1e-6  # So that a box that just touches is judged alike on every machine.


def random_rotation(rng: Random, lying: float) -> Point:
    """A random rotation, mostly square to the hall. `lying` is the chance that it isn't upright."""
    tilt = rng.choice(_TILTS) if rng.random() < lying else (0.0, 0.0)
    return (*tilt, _random_turn(rng))


def steady_rotation(layout: Layout, piece_id: str, rng: Random, lying: float) -> Point:
    """Like `random_rotation`, but the piece only lies in a way in which it would stay."""
    tilts = _steady_tilts(mesh_of(layout, layout.piece(piece_id))) if rng.random() < lying else ()
    return (*(rng.choice(tilts) if tilts else (0.0, 0.0)), _random_turn(rng))


def before(point: Point, side: Side, distance: float) -> tuple[float, float]:
    """The place at a distance from a point, towards a side."""
    (x, y, _), (inward_x, inward_y, _) = point, side.inward
    return x - distance * inward_x, y - distance * inward_y


def top_near(solids: Solids, x: float, y: float) -> tuple[float, float, float]:
    """The top of the middle of the piece nearest to a spot, or else the floor there."""
    middles = [solid.bounds.mean(axis=0)[:2].tolist() for solid in solids.furniture.values()]
    x, y = min(middles, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2, default=(x, y))
    return x, y, solids.surfaces(x, y)[-1][0]


def slid_clear(solid: Solid, boxes: Sequence[Floats]) -> Solid:
    """A piece, slid the least way that frees its bounds of these boxes. If none does, it stays."""
    low, high = solid.bounds[:, None, :2] + _SLIDES
    free = ((low > -_MARGIN) & (high < WIDTH + _MARGIN)).all(axis=1)
    for start, end in boxes:
        free &= ((high < start[:2] + _MARGIN) | (low > end[:2] - _MARGIN)).any(axis=1)
    x, y = _SLIDES[free.argmax()].tolist()
    return solid.at(solid.pose.shifted(x, y).rounded()) if x or y else solid


def _random_turn(rng: Random) -> float:
    return 90.0 * rng.randrange(4) + rng.choice((0, 0, 0, 25, -25, 45))


@lru_cache(maxsize=32)
def _steady_tilts(mesh: Mesh) -> tuple[tuple[float, float], ...]:
    solids = {tilt: Solid(Body(mesh, Pose((0.0, 0.0, 0.0), (*tilt, 0.0)))) for tilt in _TILTS}
    return tuple(tilt for tilt, solid in solids.items() if stands_alone(at_height(solid, 0.0)))
