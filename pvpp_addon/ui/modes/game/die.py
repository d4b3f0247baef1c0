"""A picture of the die."""

from functools import cache

import numpy as np

from ....model import Floats

_PIXELS = 65
_HALF_SIDE, _CORNER, _PIP_RADIUS, _PIP_PITCH = 0.7, 0.18, 0.125, 0.37
_IVORY, _INK = np.array([0.98, 0.96, 0.9]), np.array([0.1, 0.08, 0.16])
_PAIRS = ((1, 1), (1, -1), (1, 0))  # Each with the pip opposite it.


@cache
def die_face(number: int) -> Floats:
    """The die's face, as rows of RGBA."""
    points = np.dstack(np.meshgrid(*[np.linspace(-1, 1, _PIXELS)] * 2))
    pairs = [(sign * x, sign * y) for x, y in _PAIRS[: number // 2] for sign in (-1, 1)]
    pips = np.array([(0, 0)] * (number % 2) + pairs) * _PIP_PITCH
    from_pip = np.linalg.norm(points[:, :, None] - pips, axis=3).min(axis=2)
    from_core = np.linalg.norm(np.maximum(np.abs(points) - _HALF_SIDE + _CORNER, 0), axis=2)
    inked = _within(from_pip, _PIP_RADIUS)[:, :, None]
    return np.dstack([_IVORY + (_INK - _IVORY) * inked, _within(from_core, _CORNER)])


def _within(distances: Floats, radius: float) -> Floats:
    """1 within the radius and 0 beyond, blended across one pixel for a smooth edge."""
    return np.clip((radius - distances) * _PIXELS / 2 + 0.5, 0, 1)
