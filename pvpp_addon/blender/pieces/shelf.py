"""Where the user's own models wait while they are in no puzzle."""

import numpy as np
from bpy.types import Object, Scene

from ...model import CENTRE, Floats, Pose
from .cloth import cover
from .identity import unlabel
from .parts import parts_of
from .transforms import place, pose_of

_NORTH_OF_THE_LOBBY = 9.0


def shelve(scene: Scene, obj: Object, root: Object) -> None:
    """Take a user's own piece out of the hall. It is never deleted."""
    cover(obj, False)
    stretch = pose_of(obj, root).stretch
    place(obj, root, _spot_for_released(obj, stretch), stretch, parked=True)
    for member in (obj, *parts_of(obj)):
        unlabel(member)
        member.hide_render = False


def _spot_for_released(obj: Object, stretch: Floats) -> Pose:
    corners = np.array(obj.bound_box) @ stretch.T
    return Pose((CENTRE[0], _NORTH_OF_THE_LOBBY - corners[:, 1].min(), -corners[:, 2].min()))
