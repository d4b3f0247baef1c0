"""A door's field of view as a picture on the floor, whatever the furniture.

No single line bounds it. The keyhole is widest above the eye and narrows towards the floor, so a
small ghost slips out of view where a large one still shows.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..model import WIDTH, Door, Floats, Keyhole, Mesh
from ..shapes.shape_set import ShapeSet
from .hull import hull_of

_POINTS_IN_AN_EDGE = 13
_MARGIN = 0.01  # For a ghost's flat sides, and for sight's own clearance.


@dataclass(frozen=True, eq=False)
class FieldOfView:
    """Two outlines on the floor, each to be filled as a fan from its first corner.

    A ghost on the floor that touches `certain` is seen, unless furniture hides it. A ghost that is
    clear of `possible` is not, at any height, except in a mirror. `edges` bound `certain`.
    """

    certain: Floats
    possible: Floats
    edges: tuple[Floats, ...]


@cache
def field_of(stock: ShapeSet, door: Door) -> FieldOfView:
    keyhole = stock.keyhole
    depths = np.append(0, keyhole.eye_setback + np.linspace(0, WIDTH, _POINTS_IN_AN_EDGE))
    surely = np.min([_reach(keyhole, mesh, depths[1:]) for mesh in stock.ghosts.values()], axis=0)
    widest = max(u for u, _ in keyhole.outline)
    certain, edges = _outline(keyhole, door, depths, np.append(0, surely - _MARGIN))
    return FieldOfView(certain, _outline(keyhole, door, depths, widest * depths)[0], edges)


def _reach(keyhole: Keyhole, ghost: Mesh, depths: Floats) -> Floats:
    """How far aside a point may be, at each depth, for a ghost that touches it to be seen."""
    radii, heights = hull_of(ghost).profile.T
    turn = np.linspace(-np.pi / 2, np.pi / 2, 25)
    aside, inward = np.cos(turn), np.sin(turn)
    centres = depths[:, None] + radii.max() * inward
    # Each point of each of the ghost's rings, on the side towards the door's centre line.
    distances = centres[..., None, None] + np.outer(radii, inward)
    slopes = _half_width(keyhole, (heights[:, None] - keyhole.eye_height) / distances)
    farthest_centres = (slopes * distances + np.outer(radii, aside)).max(axis=(2, 3))
    reach: Floats = (farthest_centres - radii.max() * aside).min(axis=1)
    return reach


def _half_width(keyhole: Keyhole, heights: Floats) -> Floats:
    """How far right the opening goes at some heights of the picture. Its left is the same."""
    v, u = np.array(sorted((v, u) for u, v in keyhole.outline if u >= 0)).T
    widths: Floats = np.interp(heights, v, u, left=-np.inf, right=-np.inf)
    return widths


def _outline(
    keyhole: Keyhole, door: Door, depths: Floats, reach: Floats
) -> tuple[Floats, tuple[Floats, ...]]:
    """The floor within `reach` of the centre line and between the hall's sides, and its edges."""
    foot, axes = keyhole.eye(door) * (1, 1, 0), keyhole.axes(door)[::2]
    edges, corners = [], []
    for way, room in ((-1, door.number - 0.5), (1, WIDTH - door.number + 0.5)):
        end = min(room, reach[-1])
        points = np.column_stack([reach, depths])[reach < end]
        along_the_side = np.array([(end, np.interp(end, reach, depths)), (end, depths[-1])])
        points = np.vstack([points, along_the_side])
        side = foot + points * (way, 1) @ axes
        edges.append(side[:-1])
        corners.append(side)
    far_end = foot + depths[-1] * axes[1]
    return np.vstack([far_end, corners[0][::-1], corners[1][1:]]), tuple(edges)
