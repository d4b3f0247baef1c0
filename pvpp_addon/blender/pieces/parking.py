"""Where each piece stands while it waits beside the board."""

import numpy as np

from ...games.common.state import State
from ...model import Layout, Pose, as_point
from ...shapes.waiting import FURNITURE_PITCH, TRAY_WIDTH, box_pose, furniture_tray, waiting_poses
from .reach import box_around

_GAP = 0.2


def parking_poses(layout: Layout) -> dict[str, Pose]:
    """Each piece's pose beside the board: its own, whichever others are in the hall."""
    spots = waiting_poses(layout)
    if any(piece.shape in layout.shapes for piece in layout.furniture):
        spots |= _packed_furniture(layout)
    return spots


def layout_with_box(state: State) -> Layout:
    """A game's position with the ghosts that are boxed or got out, apart from the reserve."""
    gone = (*state.boxed, *state.escaped)
    return state.layout.with_poses({key: box_pose(n) for n, key in enumerate(gone)})


def _packed_furniture(layout: Layout) -> dict[str, Pose]:
    """Spots in columns from north to south, each large enough for its shape, of any origin."""
    (west, _), (south, north) = furniture_tray()
    spots, top, width = {}, north, TRAY_WIDTH
    for piece in layout.furniture:
        own = layout.shapes.get(piece.shape)
        corners = box_around(own.mesh) if own and own.mesh.faces else np.zeros((1, 3))
        low, middle, size = corners.min(axis=0), corners.mean(axis=0), np.ptp(corners, axis=0)
        across, deep = np.maximum(size[:2] + _GAP, (TRAY_WIDTH, FURNITURE_PITCH))
        if top < north and top - deep < south - _GAP:
            west, top, width = west + width, north, TRAY_WIDTH
        location = (west + across / 2 - middle[0], top - deep / 2 - middle[1], -low[2])
        spots[piece.id] = Pose(as_point(np.array(location))).rounded()
        top, width = top - deep, max(width, across)
    return spots
