"""Places to try for furniture."""

from random import Random

from ..model import Point, Side

_TILTS = ((90.0, 0.0), (-90.0, 0.0), (0.0, 90.0), (0.0, -90.0), (180.0, 0.0))


def random_rotation(rng: Random, lying: float) -> Point:
    """A random rotation, mostly square to the hall. `lying` is the chance that it isn't upright."""
    tilt = rng.choice(_TILTS) if rng.random() < lying else (0.0, 0.0)
    return (*tilt, 90.0 * rng.randrange(4) + rng.choice((0, 0, 0, 25, -25, 45)))


def before(point: Point, side: Side, distance: float) -> tuple[float, float]:
    """The place at a distance from a point, towards a side."""
    (x, y, _), (inward_x, inward_y, _) = point, side.inward
    return x - distance * inward_x, y - distance * inward_y
