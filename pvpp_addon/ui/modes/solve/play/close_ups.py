"""Pointing out a seen ghost in a keyhole: a ring, and a close-up if it is faint."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from .....model import Door, Ghost, Layout
from .....shapes.catalogue import body_of
from .....sight.sight import sight_of
from ....play.cameras import close_up_camera, peek_camera, project
from ....play.icons import Icon
from ....play.palette import GLOW
from ....play.stage import Effect, Peek, Stage
from ....play.tiles import Ring, Tile
from ....play.zones import Rect
from ..showing import Catch

_SLIVER = 0.3  # A ghost that shows less of itself gets a close-up.
_LEAST_RING = 34.0


def close_up(layout: Layout, catch: Catch, rect: Rect) -> Iterator[Tile]:
    """A ring round the little that shows, and the rest of the ghost traced."""
    stage = Stage(layout, {catch.ghost.id: Effect(is_traced=not catch.is_in_mirror)})
    camera = close_up_camera(layout, catch.door, catch.ghost, catch.sighting)
    yield Tile(rect, Peek(stage, catch.door, camera))
    yield Tile(Rect.around(*rect.centre, 0.3 * rect.height), Ring(), ink=GLOW)


def ring_round(
    peek: Peek, rect: Rect, catch: Catch, is_faint: bool, least: float = _LEAST_RING
) -> tuple[float, float, float]:
    """The centre and radius of a ring round the ghost, or round the little that shows of it."""
    camera, body = (
        peek_camera(peek, rect.width / rect.height),
        body_of(peek.stage.layout, catch.ghost),
    )
    points = body.vertices if body and not is_faint else [catch.sighting.ray[1]]
    places = np.array([project(camera, rect, point) or rect.centre for point in points])
    centre = (places.min(axis=0) + places.max(axis=0)) / 2
    radius = np.linalg.norm(places - centre, axis=1).max()
    return float(centre[0]), float(centre[1]), max(float(radius) + 12, least)


def is_too_faint(layout: Layout, catch: Catch) -> bool:
    return catch.is_in_mirror or _share(layout, catch.door, catch.ghost) < _SLIVER


def lens_icon(catch: Catch) -> Icon:
    return Icon.MIRROR if catch.is_in_mirror else Icon.MAGNIFIER


@lru_cache(maxsize=8)
def _share(layout: Layout, door: Door, ghost: Ghost) -> float:
    return sight_of(layout).shares(door, [ghost])[ghost.id]
