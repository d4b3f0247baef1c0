"""The play view's own workspace: a copy of the user's, cut down to one bare 3D view.

Blender's top bar stays, so its tabs lead back even in a file that is opened without the add-on.
Blender changes workspace only between events, so a timer finishes what `enter` begins.
"""

from contextlib import ExitStack
from functools import partial
from typing import Any

import bpy
from bpy.app import handlers
from bpy.types import Area, Context, SpaceView3D, Window, WorkSpace

from ....blender.pointers import not_none, window_manager
from ....blender.scene.tags import has
from ....model import Message
from ...core import viewport, watch
from ...core.handlers import add_handler
from ...core.mode import mode_of
from ...core.session import session
from ...core.text import translated
from ...placing import hand
from . import framing, status

_CAME_FROM = "pvpp_came_from"  # Marks the workspace as ours, and names the one to go back to.
_REGIONS = ("toolbar", "ui", "tool_header", "header")
SOON = 0.01  # Seconds.


def is_ours(workspace: WorkSpace) -> bool:
    return has(workspace, _CAME_FROM)


def has_screen(context: Context) -> bool:
    """Whether the hall is in a mode that the play view can show."""
    return context.mode == "OBJECT" and mode_of(watch.current(context)).screen is not None


def enter(context: Context) -> None:
    window = not_none(context.window)
    came_from, session.play.came_from = window.workspace.name, window.workspace.session_uid
    if ours := next(iter(_ours()), None):
        window.workspace = ours
    else:
        before = set(bpy.data.workspaces)
        bpy.ops.workspace.duplicate()
        (ours,) = set(bpy.data.workspaces) - before
        ours.name = translated(Message("Play View"))
        for space in _spaces(ours):  # Or Blender would draw the whole hall once more.
            _show_objects(space, False)
            space.shading.type, space.overlay.show_overlays = "SOLID", False
    ours[_CAME_FROM], ours.object_mode = came_from, "OBJECT"
    session.play.workspaces.add(ours.session_uid)
    session.play.framed_sizes.clear()
    session.play.is_menu_open = session.play.is_mouse_followed = False
    session.play.cue = None
    session.start_timer(_tend_on_arrival, SOON)


def _tend_on_arrival() -> float | None:
    """A timer. After a slow click it is due before Blender has changed workspace.

    No drawing would ask again: the copy of a maximised view's workspace may have no 3D view.
    """
    if _ours() and not any(map(status.shows_play_view, window_manager().windows)):
        return SOON
    tend_soon()
    return None


def leave() -> None:
    """Take each window back to where it came from, and delete our workspace."""
    for ours in _ours():
        if all(map(is_ours, bpy.data.workspaces)):  # The user has deleted theirs, and keeps this.
            _hand_over(ours)
            continue
        if any(map(status.shows_play_view, window_manager().windows)):
            hand.let_go()
        _send_back(ours)
        # Not one of the session's timers: it must also run after we are disabled.
        bpy.app.timers.register(partial(_delete_when_unused, ours.session_uid), first_interval=SOON)
    session.play.workspaces.clear()
    session.play.drawn = None


def _send_back(ours: WorkSpace) -> None:
    """Blender moves one window in each event, and never a temporary one."""
    others = [each for each in bpy.data.workspaces if not is_ours(each)]
    key, name = session.play.came_from, ours[_CAME_FROM]
    others.sort(key=lambda each: (each.session_uid != key, each.name != name))
    for window in window_manager().windows:
        if others and window.workspace == ours and not window.screen.is_temporary:
            ours.object_mode = others[0].object_mode  # Or Modeling would go into Edit Mode.
            window.workspace = others[0]


def _delete_when_unused(key: int) -> float | None:
    """A timer. Not `workspace.delete`, which deletes the workspace on show whatever it is told."""
    for ours in [each for each in bpy.data.workspaces if each.session_uid == key]:
        if any(window.workspace == ours for window in window_manager().windows):
            _send_back(ours)
            return SOON
        bpy.data.batch_remove([ours, *ours.screens])
    return None


def is_in_order(window: Window, area: Area) -> bool:
    """A stray click at the view's edge can open Blender's toolbar, or split the view."""
    space = viewport.space_of(area)
    has_regions = any(getattr(space, f"show_region_{name}") for name in _REGIONS)
    return len(window.screen.areas) == 1 and not has_regions and not framing.needs_mending(area)


def tend_soon() -> None:
    if session.play.workspaces and not bpy.app.background:
        session.start_timer(_tend, SOON)


def _tend() -> float | None:
    """A timer: end a play view that has nothing to show, and put any other in order."""
    windows = list(window_manager().windows)
    playing = list(filter(status.shows_play_view, windows))
    for window in playing or windows[:1]:
        with bpy.context.temp_override(window=window):
            if not has_screen(bpy.context):
                leave()
            elif playing and not _put_in_order(window):
                return SOON
    return None


def _put_in_order(window: Window) -> bool:
    """Take a step towards one bare, framed view, and say whether that was the last."""
    area = viewport.view_area(bpy.context)
    if area is None:
        window.screen.areas[0].type = "VIEW_3D"
        return False
    if any(each.bl_idname.startswith("SCREEN_OT") for each in window.modal_operators):
        return False  # An edge is being dragged.
    if area.as_pointer() not in session.play.framed_sizes:
        _strip(window, area)
    for name in _REGIONS:
        if getattr(viewport.space_of(area), f"show_region_{name}"):
            setattr(viewport.space_of(area), f"show_region_{name}", False)
    if _close_another(window, area):
        while _close_another(window, area):
            pass
        return False  # The view has its new size only after this event.
    framing.mend(bpy.context)
    return True


def _close_another(window: Window, area: Area) -> bool:
    close: Any = bpy.ops.screen.area_close
    for other in window.screen.areas:
        with bpy.context.temp_override(window=window, area=other):
            if other != area and close.poll() and close() == {"FINISHED"}:
                return True
    return False


def _strip(window: Window, area: Area) -> None:
    space = viewport.space_of(area)
    with bpy.context.temp_override(window=window, area=area, region=viewport.main_region(area)):
        if space.region_quadviews:
            bpy.ops.screen.region_quadview()
        bpy.ops.wm.tool_set_by_id(name="builtin.select_box")  # Others act on a press, before us.
    window.screen.show_statusbar = space.show_gizmo = space.overlay.show_overlays = False
    space.shading.type, space.lock_object, space.lock_cursor = "SOLID", None, False
    space.use_local_camera = space.lock_camera = False
    view = viewport.view_of(space)
    view.lock_rotation, view.view_rotation = False, viewport.OVERVIEW
    _show_objects(space, False)


def _hand_over(ours: WorkSpace) -> None:
    del ours[_CAME_FROM]
    for space in _spaces(ours):
        _show_objects(space, True)
        space.show_region_header = space.show_gizmo = space.overlay.show_overlays = True


def _show_objects(space: SpaceView3D, are_shown: bool) -> None:
    for name in dir(space):
        if name.startswith("show_object_viewport_"):
            setattr(space, name, are_shown)


def _ours() -> list[WorkSpace]:
    marked = (each for each in bpy.data.workspaces if is_ours(each))
    return [each for each in marked if each.session_uid in session.play.workspaces]


def _spaces(workspace: WorkSpace) -> list[SpaceView3D]:
    areas = (area for screen in workspace.screens for area in screen.areas)
    return [viewport.space_of(area) for area in areas if area.type == "VIEW_3D"]


def adopt_saved() -> None:
    """Go on with the play view of a file that was saved in it, or recovered from a crash."""
    if not bpy.app.background:
        saved = (each for each in bpy.data.workspaces if is_ours(each))
        session.play.workspaces.update(each.session_uid for each in saved)
        _show_all_objects(False)
        tend_soon()


def _show_all_objects(are_shown: bool) -> None:
    for ours in _ours():
        for space in _spaces(ours):
            _show_objects(space, are_shown)
    status.redraw()


def register(cleanup: ExitStack) -> None:
    # A saved file shows its hall to whoever opens it without the add-on.
    add_handler(cleanup, lambda: _show_all_objects(True), handlers.save_pre)
    after_saving = handlers.save_post, handlers.save_post_fail
    add_handler(cleanup, lambda: _show_all_objects(False), *after_saving)
    session.start_timer(adopt_saved)  # Blender's data can't be read while an add-on is enabled.
