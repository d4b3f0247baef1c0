"""Doing what a tile says, and whether that can be done now."""

from typing import Any

import bpy
from bpy.types import Context

from ....model import Message
from ...core.session import session
from ...placing import hand
from ..tiles import Action, Run
from . import status

TAKE = "place_piece"
#: These can't be a move, so the piece in the hand simply goes back.
_PUT_THE_PIECE_BACK = {"leave_play_view", "leave_mode", "new_game"}
PUT_DOWN_FIRST = Message("Put the piece down first")


def refusal_of(context: Context, action: Action | None) -> Message | None:
    """Why a tile is dim. A piece on its way to a button was never meant to be put down there."""
    if not isinstance(action, Run):
        return None
    if session.held and action.operator not in {TAKE, "stop", *_PUT_THE_PIECE_BACK}:
        return PUT_DOWN_FIRST
    command: Any = bpy.types.Operator.bl_rna_get_subclass_py(f"PVPP_OT_{action.operator}")
    reason: Message | None = command.why_disabled(context)
    return reason


def perform(context: Context, action: Action) -> None:
    if refusal := refusal_of(context, action):
        status.cue(refusal)
        return
    session.play.cue = None
    if isinstance(action, Run):
        session.play.is_menu_open = False
        hand.let_go()
        getattr(bpy.ops.pvpp, action.operator)("INVOKE_DEFAULT", True, **action.properties)  # type: ignore[attr-defined]
    else:
        action(context)
    status.redraw()
