"""Which piece a click means in the play view."""

import numpy as np

from ....blender.scene.snapshot import HallSnapshot
from ....model import Floats, Ghost
from ...placing.handling import handling_of
from ...placing.pointing import AROUND, pieces_around, pieces_under
from ..cameras import ray_at
from ..screen import Screen

_REACH = 22  # Units each way: the thinnest piece is a target as wide as a finger.


def piece_at(
    screen: Screen, snapshot: HallSnapshot, x: float, y: float
) -> tuple[str, Floats | None]:
    """The piece's id, or "", and where it is met.

    One that may be taken comes first, and then a ghost, which shows through furniture.
    """
    layout, handling = snapshot.layout, handling_of(snapshot)
    placed = [piece for piece in layout.pieces if piece.pose]
    places = (np.array((x, y)) + _REACH * AROUND).tolist()
    rays = [ray_at(screen.board_camera, screen.zones.whole, *place) for place in places]
    under = pieces_under(layout, placed, rays[0])
    near = pieces_around(layout, placed, rays)

    def rank(key: str) -> tuple[bool, bool, bool]:
        is_refused, is_ghost = (
            handling.refusal(key) is not None,
            isinstance(layout.piece(key), Ghost),
        )
        return is_refused, not (is_ghost and not is_refused), key not in under

    piece_id = min(near, key=rank, default="")
    return piece_id, near.get(piece_id)
