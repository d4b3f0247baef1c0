"""The part of a keyhole's picture that a live view shows."""

from collections.abc import Iterable

import numpy as np

from ..model import Door, Floats, Keyhole

# The corners of what a keyhole always shows, in picture coordinates: from the hall's threshold to
# above the furniture, and wide enough for some brass.
BAND = np.array([[-1.0, -0.8], [1.0, 0.3]])
_MARGIN = 0.04
_STEP = 0.1  # So that the frame stays still while a piece is moved a little.


def keyhole_window(
    keyhole: Keyhole, door: Door, things: Iterable[Floats], band: Floats = BAND
) -> Floats:
    """Its lowest and highest corner. It crops away none of the `things`, which are hall points."""
    eye, axes = keyhole.eye(door), keyhole.axes(door)
    opening = _box(np.array(keyhole.outline))
    corners = [band]
    for points in things:
        located = (points - eye) @ axes.T
        box = _box(located[:, :2] / located[:, 2:].clip(min=keyhole.plate_distance))
        if (box[0] < opening[1]).all() and (box[1] > opening[0]).all():
            low, high = box.clip(*opening) / _STEP
            corners.append(np.array([np.floor(low), np.ceil(high)]) * _STEP)
    low, high = _box(np.vstack(corners))
    return np.array([low - _MARGIN, high + _MARGIN])


def _box(points: Floats) -> Floats:
    return np.array([points.min(axis=0), points.max(axis=0)])
