"""The keyhole's plate: before the eye in a peek, and as a token on the board."""

import math
from typing import Any

import numpy as np

from ....model import Door, Keyhole
from ....present.surfaces import painted_corners, plate_corners
from ....shapes.drawing import disc, patch
from ....shapes.kit import arc, join
from ..cameras import axes_of
from ..stage import Camera, Plate
from . import shaders
from .batches import shared_batch_of
from .canvas import state
from .lens import Lens, affine
from .store import kept

_TOKEN_SETBACK, _TOKEN_HEIGHT, _TOKEN_SCALE = 0.48, 0.2, 0.8  # At rest, it clears the buttons.
_TOKEN_FADES = (1.5, 4.0)  # As the eye comes this near.


def draw_plate(camera: Camera, aspect: float, keyhole: Keyhole, door: Door) -> None:
    lens = Lens.of(camera, aspect, near=keyhole.plate_distance / 10)
    to_hall = affine(keyhole.axes(door).T * (1, 1, -1), keyhole.eye(door))
    with state(blend="NONE"):
        shaders.PAINTED.draw(_plate(keyhole), lens.to_picture @ to_hall, opacity=1.0)


def draw_token(lens: Lens, camera: Camera, token: Plate) -> None:
    """It faces the camera, so that it reads as a keyhole from anywhere."""
    side = token.side
    along = np.add(np.multiply(side.rightward, token.number - 1), (0, 0, _TOKEN_HEIGHT))
    place = side.doors[0].threshold + along - np.multiply(side.inward, _TOKEN_SETBACK)
    opacity = np.interp(math.dist(place, camera.eye), _TOKEN_FADES, (0, 1))
    with state():
        to_picture = lens.to_picture @ affine(axes_of(camera).T * (1, 1, -1) * _TOKEN_SCALE, place)
        shaders.PAINTED.draw(_token(), to_picture, opacity=float(opacity))


@kept(1)
def _plate(keyhole: Keyhole) -> Any:
    return shared_batch_of(plate_corners(keyhole))


@kept(1)
def _token() -> Any:
    hole = [(-0.115, -0.25), (0.115, -0.25), *arc((0, 0.11), 0.135, -65, 245, 20)]
    rings = ((0.385, "plate wood"), (0.36, "plate lip"), (0.315, "plate groove"), (0.3, "brass"))
    ovals = [patch(arc((0, 0), r, 0, 351, 39, 1.22), 0, paint) for r, paint in rings]
    screws = [disc((x, -0.02), 0.03, 0, "plate groove") for x in (-0.22, 0.22)]
    corners = painted_corners(join(*ovals, *screws, patch(hole, 0, "ebony")))
    corners["colour"][:, :3] *= 0.94 + corners["position"] @ [[-0.15], [0.3], [0]]
    return shared_batch_of({name: corners[name] for name in ("position", "colour")})
