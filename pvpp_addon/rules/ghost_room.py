"""The room that ghosts take. Each is round about its upright axis, so its profile is enough."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from ..geometry.body import Body
from ..geometry.solid import Solid
from ..model import Floats, Mesh
from .measures import TOLERANCE


def overlapping_ghosts(ghosts: Mapping[str, Solid]) -> Iterator[tuple[str, str]]:
    names, bodies = list(ghosts), [ghost.body for ghost in ghosts.values()]
    places = np.array([complex(*body.pose.location[:2]) for body in bodies])
    radii = np.array([radius_of(body.mesh) for body in bodies])
    near = np.abs(places[:, None] - places) < radii[:, None] + radii
    for first, second in np.argwhere(near).tolist():
        if first < second and ghosts_overlap(bodies[first], bodies[second]):
            yield names[first], names[second]


def ghosts_overlap(first: Body, second: Body) -> bool:
    (x, y, z), (other_x, other_y, other_z) = first.pose.location, second.pose.location
    distance = math.hypot(x - other_x, y - other_y)
    if distance >= radius_of(first.mesh) + radius_of(second.mesh) - TOLERANCE:
        return False
    return distance < _reach(first.mesh, z, second.mesh, other_z) - TOLERANCE


@lru_cache(maxsize=64)
def _reach(first: Mesh, z: float, second: Mesh, other_z: float) -> float:
    """The distance at which two ghosts touch, standing at these heights."""
    (ours, our_radii), (theirs, their_radii) = profile_of(first), profile_of(second)
    ours, theirs = ours + z, theirs + other_z
    low, high = max(ours[0], theirs[0]), min(ours[-1], theirs[-1])
    heights = np.clip(np.concatenate([ours, theirs]), low, high)
    reach = np.interp(heights, ours, our_radii) + np.interp(heights, theirs, their_radii)
    return float(reach.max()) if high - low > TOLERANCE else 0.0


@lru_cache(maxsize=16)
def radius_of(ghost: Mesh) -> float:
    return float(profile_of(ghost)[1].max())


@lru_cache(maxsize=16)
def profile_of(ghost: Mesh) -> tuple[Floats, Floats]:
    """Heights, rising, and the ghost's radius at each."""
    heights, rings = np.unique(ghost.vertices[:, 2].round(9), return_inverse=True)
    radii = np.zeros(len(heights))
    np.maximum.at(radii, rings, np.hypot(ghost.vertices[:, 0], ghost.vertices[:, 1]))
    return heights, radii
