"""The lobby and the night round it. They lie behind every piece, since scenery hides nothing."""

from typing import Any

import numpy as np

from ....model import CENTRE, Point, Side
from ....present.surfaces import scenery_corners
from ....shapes.catalogue import shape_set
from ....shapes.kit import moved
from ....shapes.lobby.corners import lamp_places, standard_lamp
from ....shapes.lobby.floor import DEPTH, floor
from ....shapes.lobby.sides import reach_of
from ....shapes.lobby.upper_storey import CHANDELIER_HEIGHT, chandelier, upper_storey
from ....shapes.lobby.walls import solid_wall
from . import shaders
from .batches import shared_batch_of, square
from .canvas import clear, state
from .lens import Lens, affine
from .store import kept

_LAMPLIT_GROUND, _NIGHT = (0.1, 0.25, 0.28, 1.0), (0.035, 0.085, 0.13, 1.0)
_PLINTH = 0.2
_BULB_HEIGHT = 1.0
# Tiles lie over the gallery, and from low down the pieces do. Both must stand out from it.
_GLOOM_BY_HEIGHT = (1.0, 5.0), (0.42, 0.3)


def draw_lobby(lens: Lens, shape_set_name: str) -> None:
    """Draw it without the walls and the lamps that stand between the eye and the floor."""
    reach = reach_of(shape_set(shape_set_name).keyhole)
    from_centre = lens.eye - CENTRE
    standing = [side for side in Side if from_centre @ side.inward > -reach]
    is_indoors = lens.is_mirrored or (len(standing) == 4 and lens.eye[2] < CHANDELIER_HEIGHT)
    parts = [_floor(reach), *(_wall(reach, side) for side in standing)]
    for place in lamp_places(reach):
        if any(np.subtract(place, CENTRE) @ side.inward < 0 for side in standing):
            parts.append(_lamp(place))
    gloom = np.interp(lens.eye[2], *_GLOOM_BY_HEIGHT)
    lights = {"centre": (*CENTRE, gloom), "lamp": (reach - 0.5, reach - 0.5, _BULB_HEIGHT, 0)}

    clear(color=_NIGHT)
    if not is_indoors:
        to_ground = lens.to_picture @ affine(np.eye(3), (*CENTRE[:2], -DEPTH))
        with state(blend="NONE"):
            shaders.GROUND.draw(
                square(), to_ground, near=_LAMPLIT_GROUND, far=_NIGHT, reach=reach + _PLINTH
            )
    with state("LESS", "NONE", lens.backs, writes_depth=True):
        for batch in [*parts, *(_overhead(reach) if is_indoors else ())]:
            shaders.SCENERY.draw(batch, lens.to_picture, **lights)


@kept(1)
def _floor(reach: float) -> Any:
    return shared_batch_of(scenery_corners(floor(reach)))


@kept(4)
def _wall(reach: float, side: Side) -> Any:
    return shared_batch_of(scenery_corners(solid_wall(reach, side)))


@kept(4)
def _lamp(place: Point) -> Any:
    return shared_batch_of(scenery_corners(moved(standard_lamp(), place)))


@kept(1)
def _overhead(reach: float) -> list[Any]:
    return [shared_batch_of(scenery_corners(part(reach))) for part in (upper_storey, chandelier)]
