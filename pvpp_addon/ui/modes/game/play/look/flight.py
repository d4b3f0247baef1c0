"""The view's flight between the board and a keyhole."""

import math
from dataclasses import replace

import numpy as np

from ......model import Floats, as_point
from .....play.cameras import between
from .....play.screen import Screen
from .....play.stage import Camera, Effect
from .....play.timeline import eased

SECONDS = 1.5

_GHOSTS_GONE = 0.35  # Of the way down.


def fly(screen: Screen, keyhole: Camera, share: float) -> None:
    """Put the view that share of the way down from the board.

    The ghosts fade away early. From above they show through furniture, and from just beside the
    keyhole one would see those that it doesn't.
    """
    screen.view = _camera(screen.board_camera, keyhole, share)
    stage, left = screen.stage, 1 - share / _GHOSTS_GONE
    ghosts = [ghost.id for ghost in stage.layout.ghosts]
    if left > 0:
        effects = {**stage.effects, **dict.fromkeys(ghosts, Effect(opacity=left))}
        screen.stage = replace(stage, effects=effects)
    else:
        screen.stage = replace(stage, layout=stage.layout.with_poses(dict.fromkeys(ghosts)))


def _camera(board: Camera, keyhole: Camera, share: float) -> Camera:
    """It swings round to the door's side and sinks, and only then closes in on the keyhole."""
    start, end = _bearing(board), _bearing(keyhole)
    change = end - start
    change[0] = (change[0] + math.pi) % math.tau - math.pi
    swung, sunk, closed = eased(min(share / 0.7, 1)), eased(min(share / 0.9, 1)), eased(share**1.4)
    heading, pitch, distance = start + change * (swung, sunk, closed)
    away = np.array([math.cos(heading), math.sin(heading), 0]) * math.cos(pitch)
    away[2] = math.sin(pitch)
    target = between(board, keyhole, sunk).target
    eye = as_point(target + away * math.exp(distance))
    return replace(between(board, keyhole, closed), eye=eye, target=target)


def _bearing(camera: Camera) -> Floats:
    """The eye from its target: a heading, a pitch, and the logarithm of its distance."""
    x, y, z = np.subtract(camera.eye, camera.target)
    return np.array(
        [math.atan2(y, x), math.atan2(z, math.hypot(x, y)), np.log(math.hypot(x, y, z))]
    )
