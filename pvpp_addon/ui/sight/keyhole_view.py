"""The viewport at a door's keyhole, and the way back. The scene's own camera is left alone."""

from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Context, Object, SpaceView3D

from ...blender.pointers import not_none, scene_of
from ...blender.scene.tags import ROLE, Role, root_above, roots
from ...blender.scenery.door_rig import aim_camera
from ...blender.scenery.lobby import show_overhead
from ...model import Door
from ..core import viewport
from ..core.session import session
from ..play.window import status as play_view

_CEILING_SHOWN = "pvpp_ceiling_shown"
_CHECK_EVERY = 0.5
_WHOLE_FRAME = 29.3  # The zoom at which a camera's frame is as large as its region.
# These would hang in the view, or show a selected ghost through the furniture that hides it.
_DISTRACTIONS = (
    "show_extras",
    "show_outline_selected",
    "show_object_origins",
    "show_relationship_lines",
    "show_cursor",
)


@dataclass(frozen=True)
class EarlierView:
    """The view to come back to. Blender keeps its centre and distance, but not its rotation."""

    perspective: Any = "PERSP"
    rotation: tuple[float, ...] = viewport.OVERVIEW[:]
    use_local_camera: bool = False
    camera_name: str = ""
    lock_camera: bool = False
    zoom: float = 0.0
    offset: tuple[float, ...] = (0.0, 0.0)
    overlays: tuple[str, ...] = _DISTRACTIONS  # Those that were on.


def is_on(context: Context) -> bool:
    area = viewport.view_area(context)
    return area is not None and _is_at_keyhole(viewport.space_of(area))


def enter(context: Context, door: Door) -> None:
    """Put the view at this door. From another door, the view to come back to stays the first."""
    camera, area = aim_camera(scene_of(context), door), viewport.view_area(context)
    if area is None or play_view.is_on(context):
        return
    space = viewport.space_of(area)
    view = viewport.view_of(space)
    if space.as_pointer() not in session.earlier_views and not _is_at_keyhole(space):
        session.earlier_views[space.as_pointer()] = EarlierView(
            view.view_perspective,
            view.view_rotation[:],
            space.use_local_camera,
            space.camera.name if space.camera else "",
            space.lock_camera,
            view.view_camera_zoom,
            tuple(view.view_camera_offset),
            tuple(name for name in _DISTRACTIONS if getattr(space.overlay, name)),
        )
    space.use_local_camera, space.camera, space.lock_camera = True, camera, False
    for name in _DISTRACTIONS:
        setattr(space.overlay, name, False)
    view.view_perspective = "CAMERA"
    region = viewport.main_region(area)
    left, bottom, right, top = viewport.uncovered(area, region)
    view.view_camera_zoom = _WHOLE_FRAME
    view.view_camera_offset = (
        (region.width - left - right) / 4 / max(region.width, 1),
        (region.height - bottom - top) / 4 / max(region.height, 1),
    )
    keep_watch()


def leave(context: Context) -> None:
    area = viewport.view_area(context)
    if area and _is_at_keyhole(viewport.space_of(area)):
        _put_back(viewport.space_of(area))
        _match_ceilings()


def leave_all() -> None:
    """Leave the keyhole in every viewport."""
    if borrowed := _borrowed_spaces():
        for space in borrowed:
            _put_back(space)
        _match_ceilings()


def _is_at_keyhole(space: SpaceView3D) -> bool:
    return viewport.view_of(space).view_perspective == "CAMERA" and _has_the_eye(space)


def _has_the_eye(space: SpaceView3D) -> bool:
    return space.camera is not None and space.camera.get(ROLE) == Role.CAMERA


def _put_back(space: SpaceView3D) -> None:
    earlier = session.earlier_views.pop(space.as_pointer(), EarlierView())
    view = viewport.view_of(space)
    if view.view_perspective == "CAMERA":
        view.view_perspective, view.view_rotation = earlier.perspective, earlier.rotation
    if earlier.use_local_camera:
        space.camera = bpy.data.objects.get(earlier.camera_name)
    space.use_local_camera, space.lock_camera = earlier.use_local_camera, earlier.lock_camera
    view.view_camera_zoom, view.view_camera_offset = earlier.zoom, earlier.offset
    for name in earlier.overlays:
        setattr(space.overlay, name, True)


def _spaces() -> list[SpaceView3D]:
    areas = [area for screen in bpy.data.screens for area in screen.areas]
    return [space for area in areas for space in area.spaces if isinstance(space, SpaceView3D)]


def _borrowed_spaces() -> list[SpaceView3D]:
    return [space for space in _spaces() if space.as_pointer() in session.earlier_views]


def keep_watch() -> None:
    _match_ceilings()
    if _borrowed_spaces():
        session.start_timer(_check_views, _CHECK_EVERY)


def _check_views() -> float | None:
    """A timer that gives a user who orbits out of the keyhole their camera and settings back."""
    _adopt_others()
    for space in _borrowed_spaces():
        if not _is_at_keyhole(space):
            _put_back(space)
    _match_ceilings()
    return _CHECK_EVERY if _borrowed_spaces() else None


def _match_ceilings() -> None:
    if bpy.app.is_job_running("RENDER"):
        return
    for root in {root for scene in bpy.data.scenes for root in roots(scene) if not root.library}:
        if (wanted := _wants_ceiling(root)) != bool(root.get(_CEILING_SHOWN)):
            root[_CEILING_SHOWN] = wanted
            show_overhead(root, wanted)


def _wants_ceiling(root: Object) -> bool:
    """Whether every view is at the keyhole. From anywhere else, the ceiling hides the hall."""
    views = [viewport.space_of(a) for w, a in viewport.all_views() if w.scene in root.users_scene]
    at_keyholes = filter(_is_at_keyhole, _borrowed_spaces())
    inside = [space for space in at_keyholes if root_above(not_none(space.camera)) == root]
    return bool(views) and all(space in inside and not space.region_quadviews for space in views)


def adopt_saved_views() -> None:
    """Give the views of a file that was saved at the keyhole a way back to the overview."""
    _adopt_others()
    keep_watch()


def _adopt_others() -> None:
    """A view that was copied at the keyhole, as by a split, goes back as its original does."""
    earlier = next(iter(session.earlier_views.values()), EarlierView())
    for space in _spaces():
        was_at_keyhole = _has_the_eye(space) and not space.overlay.show_cursor
        if space.use_local_camera and (was_at_keyhole or _is_at_keyhole(space)):
            session.earlier_views.setdefault(space.as_pointer(), earlier)
