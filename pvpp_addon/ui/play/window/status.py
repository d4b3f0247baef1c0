"""What any part of the interface may ask of the play view, or tell it."""

from bpy.types import Context

from ....blender.pointers import window_manager
from ....model import Message
from ...core.session import session
from .state import Cue


def is_on(context: Context) -> bool:
    """Whether this window shows the play view."""
    window = context.window
    return window is not None and window.workspace.session_uid in session.play.workspaces


def cue(text: Message) -> None:
    """Answer a wrong click gently: the caption says this for a moment."""
    session.play.cue = Cue(text)
    redraw()


def skip() -> None:
    """End the motions under way."""
    session.play.timeline.skip()
    redraw()


def redraw() -> None:
    for window in window_manager().windows:
        if window.workspace.session_uid in session.play.workspaces:
            for area in window.screen.areas:
                area.tag_redraw()
