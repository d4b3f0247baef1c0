"""A quick guess at who is hidden: a few rays for each ghost, and no mirror.

It only ranks a bot's ideas. Verdicts come from sight.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from ..geometry.body import Body
from ..geometry.structure import unit
from ..model import Bools, Door, Floats, Ghost, Layout, Mesh
from ..rules.ghost_room import profile_of
from ..shapes.catalogue import mesh_of, shape_set
from ..sight.opening import opening_of

# Points of a ghost, the likeliest to show first: how far across and towards the eye, in radii, and
# how far up, in heights.
_AIMS = np.array(
    [
        (0, 0, 0.99),
        (-1, 0, 0.03),
        (1, 0, 0.03),
        (0, 1, 0.02),
        (-1, 0, 0.75),
        (1, 0, 0.75),
        (0, 1, 0.5),
    ]
)


class QuickSight:
    """Rays from some doors to some placed ghosts. Its arrays are (aim, door, ghost)."""

    def __init__(self, layout: Layout, doors: Sequence[Door], ghosts: Sequence[Ghost]) -> None:
        keyhole = shape_set(layout.shape_set).keyhole
        eyes = np.array([keyhole.eye(door) for door in doors]).reshape(-1, 1, 3)
        bases = np.array([ghost.pose.location for ghost in ghosts if ghost.pose]).reshape(-1, 3)
        one_of_each = {ghost.size: ghost for ghost in ghosts}
        by_size = {size: _aims(mesh_of(layout, ghost)) for size, ghost in one_of_each.items()}
        aims = np.array([by_size[ghost.size] for ghost in ghosts])
        across, forward, up = aims.reshape(-1, len(_AIMS), 3).T[:, :, None, :, None]
        toward = unit((eyes - bases) * (1, 1, 0))
        sideways = np.cross(toward, (0, 0, 1))
        self._ends = bases + across * sideways + forward * toward + up * np.array([0, 0, 1])
        self._starts = np.broadcast_to(eyes, self._ends.shape)
        axes = np.array([keyhole.axes(door) for door in doors]).reshape(-1, 3, 3)
        rays = (self._ends - eyes) @ axes.transpose(0, 2, 1)
        in_picture = (rays / rays[..., 2:]).reshape(-1, 3).T
        self.in_view = opening_of(keyhole).holds(in_picture, 0.0).reshape(rays.shape[:-1])

    def blocked(self, body: Body, rays: Bools) -> Bools:
        """Which of some rays a piece stops."""
        stopped = np.zeros_like(rays)
        if body.opaque and rays.any():
            stopped[rays] = body.opaque.cast(self._starts[rays], self._ends[rays]) <= 1
        return stopped

    def hidden(self, furniture: Iterable[Body]) -> Bools:
        """Whether each ghost is hidden from each door: (door, ghost)."""
        furniture = tuple(furniture)
        hidden = np.ones(self.in_view.shape[1:], dtype=np.bool_)
        for aims in (slice(0, 1), slice(1, 3), slice(3, None)):  # One clear ray spares the rest.
            clear = np.zeros_like(self.in_view)
            clear[aims] = self.in_view[aims] & hidden
            for body in furniture:
                clear &= ~self.blocked(body, clear)
            hidden &= ~clear.any(axis=0)
        return hidden


@lru_cache(maxsize=16)
def _aims(ghost: Mesh) -> Floats:
    heights, radii = profile_of(ghost)
    up = _AIMS[:, 2] * heights[-1]
    return np.column_stack([_AIMS[:, :2] * np.interp(up, heights, radii)[:, None], up])
