"""Places to try for ghosts, and the making of a legal turn out of them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from random import Random

from ..model import WIDTH, Ghost, Layout, Placement, Pose, Side
from ..rules.ghost_room import radius_of
from ..rules.placement import placing_problem
from ..shapes.catalogue import mesh_of


def pose_near(layout: Layout, ghost: Ghost, x: float, y: float, z: float = 0.0) -> Pose:
    """A pose at a point, or as near to it as the hall's sides allow."""
    radius = radius_of(mesh_of(layout, ghost))
    x, y = (min(max(each, radius), WIDTH - radius) for each in (x, y))
    return Pose((x, y, z)).rounded()


def random_poses(layout: Layout, ghost: Ghost, rng: Random) -> Iterator[Pose]:
    """Random poses on the floor, without end."""
    while True:
        yield pose_near(layout, ghost, rng.uniform(0, WIDTH), rng.uniform(0, WIDTH))


def poses_near_furniture(layout: Layout, ghost: Ghost, rng: Random, reach: float) -> Iterator[Pose]:
    """Random poses on the floor within `reach` of the middle of a piece, without end."""
    poses = [piece.pose for piece in layout.furniture if piece.pose]
    while poses:
        x, y, _ = rng.choice(poses).location
        angle, distance = rng.uniform(0, math.tau), rng.uniform(0, reach)
        x, y = x + distance * math.cos(angle), y + distance * math.sin(angle)
        yield pose_near(layout, ghost, x, y)
    yield from random_poses(layout, ghost, rng)


def facing(pose: Pose, side: Side) -> Pose:
    """A ghost's pose, turned to face a side."""
    inward_x, inward_y, _ = side.inward
    return Pose(pose.location, (0.0, 0.0, math.degrees(math.atan2(-inward_x, inward_y)))).rounded()


def first_legal(
    layout: Layout,
    side: Side,
    ghosts: Sequence[Ghost],
    wishes: Callable[[Ghost], Iterable[Pose]],
    rng: Random,
) -> tuple[Placement, ...]:
    """A placement for each ghost: the first legal pose of its `wishes`, or else a random one.

    Each faces the watched side, so that the keyhole shot has a face in it.
    """
    placed = []
    for ghost in ghosts:
        places = chain(wishes(ghost), random_poses(layout, ghost, rng))
        poses = (facing(each, side) for each in places)
        pose = next(pose for pose in poses if not placing_problem(layout, ghost.id, pose))
        placed.append(Placement(ghost.id, pose))
        layout = layout.with_poses({ghost.id: pose})
    return tuple(placed)
