"""The eye that the board is seen from, which Blender's own view holds, so that one may orbit.

Blender draws no object there, so that view is in hall coordinates, wherever the hall's root is.
"""

import math
from itertools import product

import numpy as np
from bpy.types import Area, Context
from mathutils import Euler, Vector

from ....model import CENTRE, WIDTH, as_point
from ...core import viewport
from ...core.session import session
from ..stage import Camera
from ..zones import Zones
from . import status

_TILT = math.radians(36)  # From looking straight down.
_TILTS = (math.radians(1), math.radians(80))  # Neither upside down nor under the floor.
_SLOPE = 0.26  # A long lens, so that the far row is nearly as wide as the near one.
_RIM, _HEADROOM = 0.45, 1.5  # In cells: the doors' numbers, and a tall piece in the far row.
_QUARTER = math.pi / 2
_ZOOMS, _LONGEST_PAN = (0.6, 1.3), 2.0  # Shares of the framed distance, and cells.


def zones_of(context: Context) -> Zones:
    area = _area(context)
    return Zones.of(*size_of(area)) if area else Zones.of()


def size_of(area: Area) -> tuple[int, int]:
    region = viewport.main_region(area)
    return region.width, region.height


def board_camera(context: Context, zones: Zones) -> Camera:
    """The view's eye, or the one that it is about to be given."""
    area = _area(context)
    if area is None or area.as_pointer() not in session.play.framed_sizes:
        return framed_camera(zones)
    if _is_resized(area):
        return framed_camera(zones, _side(area) * _QUARTER)
    space, (width, height) = viewport.space_of(area), size_of(area)
    view = viewport.view_of(space)
    eye = view.view_location + view.view_rotation @ Vector((0, 0, view.view_distance))
    slope = height / 2 / (max(width, height) * space.lens / viewport.SENSOR)
    return Camera(as_point(np.array(eye)), as_point(np.array(view.view_location)), slope)


def framed_camera(zones: Zones, heading: float = 0.0) -> Camera:
    """The nearest eye that has all the floor in `zones.board`. A heading of 0 is from the south."""
    axes = np.array(Euler((_TILT, 0, heading)).to_matrix()).T  # Right, up and back.
    floor = product((-_RIM, WIDTH + _RIM), (-_RIM, WIDTH + _RIM), [0.0])
    tops = product((0.5, WIDTH - 0.5), (0.5, WIDTH - 0.5), [_HEADROOM])
    x, y, z = axes @ (np.array([*floor, *tops]) - CENTRE).T
    board, middle = zones.board, zones.whole.height / 2
    edges = (board.width / 2, middle - board.top, middle - board.bottom)
    side, top, bottom = np.array(edges) * _SLOPE / middle
    highest, lowest = (y + top * z).max(), (y + bottom * z).min()
    distance = max((np.abs(x) / side + z).max(), (highest - lowest) / (top - bottom))
    target = CENTRE + axes[1] * (highest + lowest - (top + bottom) * distance) / 2
    return Camera(as_point(target + axes[2] * distance), as_point(target), _SLOPE)


def frame(context: Context, quarter_turns: int = 0) -> None:
    """Frame the floor from the nearest side, or from so many sides further to the right."""
    if area := _area(context):
        space, (width, height) = viewport.space_of(area), size_of(area)
        view = viewport.view_of(space)
        heading = (_side(area) + quarter_turns) * _QUARTER
        camera = framed_camera(zones_of(context), heading)
        space.lens = height / 2 / camera.slope * viewport.SENSOR / max(width, height)
        view.view_perspective, view.view_location = "PERSP", camera.target
        view.view_rotation = Euler((_TILT, 0, heading)).to_quaternion()
        view.view_distance = math.dist(camera.eye, camera.target)
        session.play.framed_sizes[area.as_pointer()] = width, height
        area.tag_redraw()


def reframe(context: Context) -> None:
    """Frame a view that was orbited, zoomed or panned."""
    zones = zones_of(context)
    if not is_framed(board_camera(context, zones), zones):
        frame(context)


def go_home(context: Context) -> None:
    """Frame the floor from the south, as a game or a puzzle begins."""
    if (area := _area(context)) and area.as_pointer() in session.play.framed_sizes:
        frame(context, -_side(area))


def is_framed(camera: Camera, zones: Zones) -> bool:
    framed = (framed_camera(zones, side * _QUARTER) for side in range(4))
    return any(math.dist(each.eye, camera.eye) < 0.01 for each in framed)


def needs_mending(area: Area) -> bool:
    view = viewport.view_of(viewport.space_of(area))
    is_level = abs(view.view_rotation.dot(_level(area).to_quaternion())) > 1 - 1e-6
    target, distance = _within_bounds(area)
    is_near = (target - view.view_location).length + abs(distance - view.view_distance) < 1e-3
    return not (is_level and is_near) or view.view_perspective != "PERSP" or _is_resized(area)


def mend(context: Context) -> None:
    """Frame a view that was resized, and keep any other level and on the hall."""
    if area := _area(context):
        view = viewport.view_of(viewport.space_of(area))
        view.view_perspective, view.view_rotation = "PERSP", _level(area).to_quaternion()
        if _is_resized(area):
            frame(context)
        view.view_location, view.view_distance = _within_bounds(area)


def _within_bounds(area: Area) -> tuple[Vector, float]:
    """The view's target and distance, held near those that frame the floor."""
    view, framed = (
        viewport.view_of(viewport.space_of(area)),
        framed_camera(Zones.of(*size_of(area))),
    )
    nearest, farthest = (share * math.dist(framed.eye, framed.target) for share in _ZOOMS)
    pan = view.view_location - Vector(CENTRE)
    pan.length = min(pan.length, math.dist(framed.target, CENTRE) + _LONGEST_PAN)
    return Vector(CENTRE) + pan, min(max(view.view_distance, nearest), farthest)


def _is_resized(area: Area) -> bool:
    return session.play.framed_sizes.get(area.as_pointer()) != size_of(area)


def _side(area: Area) -> int:
    """The side that the view is nearest to, in quarter turns from the south."""
    return round(_angles(area)[1] / _QUARTER)


def _level(area: Area) -> Euler:
    tilt, heading = _angles(area)
    return Euler((min(max(tilt, _TILTS[0]), _TILTS[1]), 0, heading))


def _angles(area: Area) -> tuple[float, float]:
    """The view's tilt and heading."""
    right, up, back = viewport.view_of(viewport.space_of(area)).view_rotation.to_matrix().col
    return math.atan2(up.z, back.z), math.atan2(right.y, right.x)


def _area(context: Context) -> Area | None:
    return viewport.view_area(context) if status.is_on(context) else None
