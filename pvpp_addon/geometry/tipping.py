"""A solid falling over: it turns about the rim of its support until it strikes something."""

import math
from collections.abc import Sequence

import numpy as np

from ..model import Floats, Pose
from .collision import crossing
from .solid import Solid
from .statics import surround
from .structure import unit

_STEP = math.radians(5)
_MOST_STEPS = 18
_HALVINGS = 7
_STRIKE = 5e-4
_NEARLY_LEVEL = math.cos(math.radians(1))


def hinge(points: Floats, centres: Floats) -> tuple[Floats, Floats] | None:
    """A point and an axis for the turn that the first unsupported centre of gravity starts."""
    centre = next(iter(centres[~surround(points, centres)]), None)
    if centre is None or not len(points):
        return None
    first, second = np.triu_indices(len(points))
    starts, runs = points[first], points[second] - points[first]
    lengths = (runs[:, :2] ** 2).sum(axis=1)
    shares = ((centre - starts) * runs)[:, :2].sum(axis=1) / np.maximum(lengths, 1e-12)
    nearest = starts + np.clip(shares, 0, 1)[:, None] * runs
    best = np.linalg.norm((centre - nearest)[:, :2], axis=1).round(9).argmin()
    downhill = np.cross((0.0, 0.0, 1.0), centre - nearest[best])
    if np.linalg.norm(downhill) < 1e-6:  # Right above the rim, it could go either way.
        return hinge(points, centres[1:])
    on_edge = 0 < shares[best] < 1
    return nearest[best], unit(runs[best] * (runs[best] @ downhill) if on_edge else downhill)


def tipped(solid: Solid, point: Floats, axis: Floats, obstacles: Sequence[Solid]) -> Solid | None:
    """The solid turned until it strikes the floor or an obstacle; None if it can't start."""
    floor = min(float(solid.bounds[0, 2]), 0.0) - 1e-6
    allowed = [max(crossing(solid, each, _STRIKE), default=_STRIKE) * 1.1 for each in obstacles]

    def strikes(angle: float) -> bool:
        turned = _turned(solid, point, axis, angle)
        return bool(turned.bounds[0, 2] < floor) or any(
            any(crossing(turned, obstacle, depth))
            for obstacle, depth in zip(obstacles, allowed, strict=True)
        )

    steps = next((n for n in range(_MOST_STEPS) if strikes((n + 1) * _STEP)), _MOST_STEPS - 1)
    angle = steps * _STEP
    for halving in range(1, _HALVINGS + 1):
        if not strikes(angle + _STEP / 2**halving):
            angle += _STEP / 2**halving
    return _turned(solid, point, axis, angle) if angle else None


def levelled(solid: Solid) -> Solid:
    """The solid with one of its own axes made exactly upright, if that axis nearly is."""
    matrix = solid.pose.matrix
    nearest = np.abs(matrix[2]).argmax()
    up = matrix[:, nearest] * np.sign(matrix[2, nearest])
    axis = np.cross(up, (0.0, 0.0, 1.0))
    if up[2] < _NEARLY_LEVEL or not axis.any():
        return solid
    return _turned(solid, solid.centre, unit(axis), math.asin(np.linalg.norm(axis)))


def _turned(solid: Solid, point: Floats, axis: Floats, angle: float) -> Solid:
    x, y, z = axis
    around = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    turn = np.eye(3) + math.sin(angle) * around + (1 - math.cos(angle)) * around @ around
    location = point + turn @ (np.array(solid.pose.location) - point)
    return solid.at(Pose.from_matrix(location, turn @ solid.pose.matrix))
