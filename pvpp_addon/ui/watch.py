"""The hall as it stands, for panels, polls and the overlay: read once, until the scene changes.

Only plain values are kept, never Blender's own data, which undo and load would free.
"""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.app import handlers
from bpy.types import Context, Depsgraph, Scene

from ..blender.arrange import tidy
from ..blender.reading import Reading, read_hall
from ..blender.tags import ROLE, find_root
from ..model.message import Message, PvppError

# By scene: its reading, why it can't be read, or None where it has no hall.
_known: dict[int, Reading | Message | None] = {}
_interrupt_callbacks: list[Callable[[], None]] = []


def current(context: Context) -> Reading | None:
    """None where the scene has no hall, or one that can't be read."""
    known = _know(context)
    return known if isinstance(known, Reading) else None


def required(context: Context) -> Reading:
    known = _know(context)
    if isinstance(known, Reading):
        return known
    raise PvppError(known or Message("This scene has no hall: click Build Hall first"))


def trouble(context: Context) -> Message | None:
    """Why the scene's hall can't be read."""
    known = _know(context)
    return known if isinstance(known, Message) else None


def on_interrupt(callback: Callable[[], None]) -> Callable[[], None]:
    """A decorator: call this before an undo, a redo or a load, and when the add-on is disabled."""
    _interrupt_callbacks.append(callback)
    return callback


def is_dragging(context: Context) -> bool:
    """Whether G, R or S is under way, so that slow checks can wait for its end."""
    running = context.window.modal_operators if context.window else ()
    return any(operator.bl_idname.startswith("TRANSFORM_OT") for operator in running)


def redraw() -> None:
    """For a change that Blender doesn't know of, such as a new result."""
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()


def _know(context: Context) -> Reading | Message | None:
    scene = context.scene
    depsgraph = context.evaluated_depsgraph_get()  # Pending edits reach `_changed` here.
    if scene.session_uid not in _known:
        _known[scene.session_uid] = _read(scene, depsgraph)
    return _known[scene.session_uid]


def _read(scene: Scene, depsgraph: Depsgraph) -> Reading | Message | None:
    try:
        return read_hall(scene, depsgraph) if find_root(scene) else None
    except PvppError as error:
        return error.message


@handlers.persistent  # type: ignore[untyped-decorator]
def _changed(scene: Scene, depsgraph: Depsgraph) -> None:
    key = scene.session_uid
    if key in _known and _known[key] is None and not depsgraph.id_type_updated("COLLECTION"):
        return  # A hall can only arrive through a collection.
    _known.clear()  # Scenes may share a hall.
    if bpy.app.is_job_running("RENDER"):
        return  # Changing data under a render crashes it.
    if find_root(scene) is None:
        _known[key] = None
    elif any(ROLE in update.id for update in depsgraph.updates):
        known = _known[key] = _read(scene, depsgraph)
        if isinstance(known, Reading):
            tidy(scene, known)
        redraw()


@handlers.persistent  # type: ignore[untyped-decorator]
def _frame_changed(scene: Scene, *_: object) -> None:
    if _known.get(scene.session_uid) is not None:
        _known.clear()


@handlers.persistent  # type: ignore[untyped-decorator]
def _forget(*_: object) -> None:
    _known.clear()


@handlers.persistent  # type: ignore[untyped-decorator]
def _interrupt(*_: object) -> None:
    _known.clear()
    for callback in _interrupt_callbacks:
        callback()


_HANDLERS: tuple[tuple[Any, Any], ...] = (
    (handlers.depsgraph_update_post, _changed),
    (handlers.frame_change_post, _frame_changed),
    *((event, _interrupt) for event in (handlers.undo_pre, handlers.redo_pre, handlers.load_pre)),
    *((event, _forget) for event in (handlers.undo_post, handlers.redo_post, handlers.load_post)),
)


def register() -> None:
    for event, handler in _HANDLERS:
        event.append(handler)


def unregister() -> None:
    _interrupt()
    for event, handler in _HANDLERS:
        event.remove(handler)
