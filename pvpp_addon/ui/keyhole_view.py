"""The viewport at a door's keyhole, and the way back. The scene's own camera is left alone."""

from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Context, SpaceView3D

from ..blender.door_rig import aim
from ..blender.tags import ROLE, Role
from ..model.hall import Door
from . import viewport

_CHECK_EVERY = 0.5
_WHOLE_FRAME = 29.3  # The zoom at which a camera's frame is as large as its region.


@dataclass(frozen=True)
class _EarlierView:
    """Only the camera's settings: Blender itself keeps the place and turn of the ordinary view."""

    perspective: Any = "PERSP"
    use_local_camera: bool = False
    camera_name: str = ""
    lock_camera: bool = False
    zoom: float = 0.0
    offset: tuple[float, ...] = (0.0, 0.0)
    show_extras: bool = True


_earlier: dict[int, _EarlierView] = {}


def is_on(context: Context) -> bool:
    area = viewport.view_area(context)
    return area is not None and _is_at_keyhole(viewport.space_of(area))


def enter(context: Context, door: Door) -> None:
    """Also to go on to another door: the view to come back to stays the first."""
    camera, area = aim(context.scene, door), viewport.view_area(context)
    if area is None:
        return
    space = viewport.space_of(area)
    view = space.region_3d
    if not _has_our_camera(space):
        _earlier[space.as_pointer()] = _EarlierView(
            view.view_perspective,
            space.use_local_camera,
            space.camera.name if space.camera else "",
            space.lock_camera,
            view.view_camera_zoom,
            tuple(view.view_camera_offset),
            space.overlay.show_extras,
        )
    space.use_local_camera, space.camera, space.lock_camera = True, camera, False
    space.overlay.show_extras = False  # The lights' symbols would hang in the view.
    view.view_perspective = "CAMERA"
    region = viewport.main_region(area)
    left, bottom, right, top = viewport.uncovered(area, region)
    view.view_camera_zoom = _WHOLE_FRAME
    view.view_camera_offset = (
        (region.width - left - right) / 4 / max(region.width, 1),
        (region.height - bottom - top) / 4 / max(region.height, 1),
    )
    if not bpy.app.timers.is_registered(_give_back_cameras):
        bpy.app.timers.register(_give_back_cameras, first_interval=_CHECK_EVERY)


def leave(context: Context) -> None:
    area = viewport.view_area(context)
    if area and _is_at_keyhole(viewport.space_of(area)):
        _put_back(viewport.space_of(area))


def _has_our_camera(space: SpaceView3D) -> bool:
    camera = space.camera
    return space.use_local_camera and camera is not None and camera.get(ROLE) == Role.CAMERA


def _is_at_keyhole(space: SpaceView3D) -> bool:
    camera, in_camera = space.camera, space.region_3d.view_perspective == "CAMERA"
    return in_camera and camera is not None and camera.get(ROLE) == Role.CAMERA


def _put_back(space: SpaceView3D) -> None:
    earlier, view = _earlier.pop(space.as_pointer(), _EarlierView()), space.region_3d
    if view.view_perspective == "CAMERA":
        view.view_perspective = earlier.perspective
    if earlier.use_local_camera:
        space.camera = bpy.data.objects.get(earlier.camera_name)
    space.use_local_camera, space.lock_camera = earlier.use_local_camera, earlier.lock_camera
    view.view_camera_zoom, view.view_camera_offset = earlier.zoom, earlier.offset
    space.overlay.show_extras = earlier.show_extras


def _borrowed_spaces() -> list[SpaceView3D]:
    areas = [area for screen in bpy.data.screens for area in screen.areas]
    spaces = [space for area in areas for space in area.spaces if isinstance(space, SpaceView3D)]
    return [space for space in spaces if space.as_pointer() in _earlier]


def _give_back_cameras() -> float | None:
    """A user who orbits out of the keyhole expects Numpad 0 to show their own camera again."""
    for space in _borrowed_spaces():
        if not _is_at_keyhole(space):
            _put_back(space)
    return _CHECK_EVERY if _borrowed_spaces() else None


def unregister() -> None:
    for space in _borrowed_spaces():
        _put_back(space)
    if bpy.app.timers.is_registered(_give_back_cameras):
        bpy.app.timers.unregister(_give_back_cameras)
