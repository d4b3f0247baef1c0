"""What becomes of the session at an undo, a redo, a load, a save, and when we are disabled."""

from contextlib import ExitStack

import bpy
from bpy.app import handlers

from ..placing import hand
from ..play.window import workspace
from ..sight import keyhole_view
from . import watch, work
from .handlers import add_handler
from .mode import mode_of
from .session import session


def _before_undo() -> None:
    work.stop(by_undo=True)
    _interrupt()


def _interrupt() -> None:
    """End all that is under way. A bot that was about to play then waits for a click."""
    work.stop()
    hand.let_go()
    session.stop_timers()
    session.background.clear()
    watch.forget()


def _after_undo() -> None:
    """Leave the keyhole if need be. Undo keeps the view, from which a player could peek."""
    watch.forget()
    snapshot = watch.current(bpy.context)
    if snapshot and not mode_of(snapshot).stays_at_keyhole(snapshot):
        keyhole_view.leave_all()
    keyhole_view.keep_watch()
    workspace.tend_soon()


def _after_load() -> None:
    session.clear()
    keyhole_view.adopt_saved_views()
    workspace.adopt_saved()


def _end() -> None:
    _interrupt()
    keyhole_view.leave_all()
    workspace.leave()
    session.clear()


def register(cleanup: ExitStack) -> None:
    add_handler(cleanup, _before_undo, handlers.undo_pre, handlers.redo_pre)
    add_handler(cleanup, _interrupt, handlers.load_pre)
    add_handler(cleanup, _after_undo, handlers.undo_post, handlers.redo_post)
    add_handler(cleanup, _after_load, handlers.load_post)
    add_handler(cleanup, hand.let_go, handlers.save_pre)  # No file keeps a piece in mid-air.
    cleanup.callback(_end)
