"""Using a control on the piece in the hand, by its key or its button."""

from bpy.types import Context

from ..core import watch
from ..core.session import session
from . import hand
from .controls import Control
from .turning_view import STEP, turn_view

_VIEW_TURNS = {Control.VIEW_LEFT: -STEP, Control.VIEW_RIGHT: STEP}


def use(context: Context, control: Control, *, finely: bool = False) -> None:
    if control is Control.CANCEL:
        hand.let_go()
    elif control in _VIEW_TURNS:
        turn_view(context, _VIEW_TURNS[control])
    elif session.held:
        hand.adjust(context, session.held, control, finely=finely)
    watch.redraw()
