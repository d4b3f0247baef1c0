"""What any part of the interface may ask of the play view, or tell it."""

from bpy.types import Context, Window

from ....blender.pointers import window_manager
from ....model import Message
from ...core.session import session
from .state import Cue


def is_on(context: Context) -> bool:
    """Whether this window shows the play view."""
    return context.window is not None and shows_play_view(context.window)


def shows_play_view(window: Window) -> bool:
    """The preferences, a file browser or a render are in our workspace too, if opened from it."""
    is_in_ours = window.workspace.session_uid in session.play.workspaces
    return is_in_ours and not window.screen.is_temporary


def cue(text: Message) -> None:
    """Answer a wrong click gently: the caption says this for a moment."""
    session.play.cue = Cue(text)
    redraw()


def skip() -> None:
    """End the motions under way."""
    session.play.timeline.skip()
    redraw()


def redraw() -> None:
    for window in filter(shows_play_view, window_manager().windows):
        for area in window.screen.areas:
            area.tag_redraw()
