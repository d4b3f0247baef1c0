"""Where each piece stands while it waits beside the board."""

from ...games.common.state import State
from ...model import Layout, Mesh, Pose
from ...shapes.waiting import box_pose, waiting_poses
from .reach import box_around

_HALF_A_SPOT = 1.0


def parking_poses(layout: Layout) -> dict[str, Pose]:
    """Each piece's pose beside the board: its own, whichever others are in the hall."""
    spots = waiting_poses(layout)
    for piece in layout.furniture:
        if own := layout.shapes.get(piece.shape):
            spots[piece.id] = _fitted(spots[piece.id], own.mesh)
    return spots


def layout_with_box(state: State) -> Layout:
    """A game's position with its caught ghosts in the box, apart from those in reserve."""
    return state.layout.with_poses({key: box_pose(n) for n, key in enumerate(state.boxed)})


def _fitted(spot: Pose, mesh: Mesh) -> Pose:
    """The spot, shifted so that a designer's shape of any size and origin stands on the tray."""
    corners = box_around(mesh) @ spot.matrix.T
    low, middle = corners.min(axis=0), corners.mean(axis=0)
    return spot.shifted(max(-middle[0], -low[0] - _HALF_A_SPOT), -middle[1], -low[2]).rounded()
