"""One piece of furniture let go: it drops, then tips about its support."""

from collections.abc import Sequence

import numpy as np

from ..geometry.body import HALL_BOUNDS
from ..geometry.collision import fall, sunk
from ..geometry.contacts import Contacts, contacts, floor_contacts
from ..geometry.solid import Solid
from ..geometry.statics import Support, wobbled_centres
from ..geometry.tipping import hinge, levelled, tipped
from .measures import TOLERANCE, WOBBLE
from .resting import holds, stands_alone

_MOST_TIPS = 16
_OVERHEAD = -0.1  # A contact whose normal points lower than this bears no weight.


def let_go(solid: Solid, obstacles: Sequence[Solid]) -> Solid:
    """The solid where it stops falling, with its pose rounded. It may still be unable to stay."""
    for _ in range(_MOST_TIPS):
        solid = dropped(solid, obstacles)
        touching = _contacts(solid, obstacles)
        if _rests(solid, touching):
            level = dropped(levelled(solid), obstacles)
            tidy = level.pose == solid.pose or (
                is_clear(level, obstacles) and _rests(level, _contacts(level, obstacles))
            )
            return level if tidy else solid
        centres = np.concatenate([[solid.centre], wobbled_centres(solid, WOBBLE)])
        pivot = hinge(touching.points[touching.normals[:, 2] > _OVERHEAD], centres)
        turned = tipped(solid, *pivot, obstacles) if pivot else None
        if turned is None:
            break
        solid = turned
    return dropped(solid, obstacles)


def is_clear(solid: Solid, obstacles: Sequence[Solid]) -> bool:
    return not any(sunk(solid, obstacle, TOLERANCE) for obstacle in obstacles)


def at_height(solid: Solid, height: float) -> Solid:
    """The solid with its lowest point at a height."""
    return solid.at(solid.pose.shifted(z=height - solid.bounds[0, 2]).rounded())


def above(solid: Solid, obstacles: Sequence[Solid]) -> Solid:
    """The solid lifted over all the obstacles."""
    return at_height(solid, max((float(each.bounds[1, 2]) for each in obstacles), default=0.0))


def pushed_inside(solid: Solid) -> Solid:
    """The solid slid the shortest way that brings it within the hall's sides."""
    least, most = HALL_BOUNDS - solid.bounds
    x, y, _ = np.minimum(np.maximum(least, 0.0), most)
    return solid.at(solid.pose.shifted(x, y).rounded())


def dropped(solid: Solid, obstacles: Sequence[Solid]) -> Solid:
    return solid.at(solid.pose.shifted(z=-fall(solid, obstacles, TOLERANCE)).rounded())


def _contacts(solid: Solid, obstacles: Sequence[Solid]) -> Contacts:
    touching = (contacts(solid, obstacle, TOLERANCE) for obstacle in obstacles)
    return Contacts.joined([floor_contacts(solid, TOLERANCE), *touching])


def _rests(solid: Solid, touching: Contacts) -> bool:
    return stands_alone(solid) or (
        bool(touching) and holds({"": solid}, [Support("", None, touching)])
    )
