"""What a ray from the mouse meets in the hall."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from ...blender.parking import parking_spots
from ...geometry.body import Body
from ...model.arrays import Floats
from ...model.hall import CENTRE
from ...model.layout import Layout
from ...model.pieces import Piece
from ...shapes.catalogue import mesh_of

Ray: TypeAlias = tuple[Floats, Floats]  # Its start, and its unit direction.

_REACH = 30.0  # From the hall's centre: well past the trays.


def pieces_under(layout: Layout, pieces: Iterable[Piece], ray: Ray) -> dict[str, Floats]:
    """Where the ray first meets each of these pieces, waiting ones too, nearest first."""
    start, end = _near_the_hall(ray)
    spots = parking_spots(layout)
    bodies = {p.id: Body(mesh_of(layout, p), p.pose or spots[p.id]) for p in pieces}
    hits = sorted((float(body.cast(start, end)[0]), key) for key, body in bodies.items())
    return {key: start + (end - start) * fraction for fraction, key in hits if fraction <= 1}


def level_point(ray: Ray, height: float) -> Floats | None:
    """Where the ray is at a height. None if that is far from the hall, as at the horizon."""
    start, end = _near_the_hall(ray)
    if (start[2] - height) * (end[2] - height) >= 0:
        return None
    point: Floats = start + (end - start) * (height - start[2]) / (end[2] - start[2])
    return point


def _near_the_hall(ray: Ray) -> tuple[Floats, Floats]:
    """An orthographic view's ray starts too far away for a BVH tree's precision."""
    start, direction = ray
    nearest = float(np.subtract(CENTRE, start) @ direction)
    return start + direction * max(nearest - _REACH, 0), start + direction * (nearest + _REACH)
