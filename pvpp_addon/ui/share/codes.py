"""Copying and pasting a puzzle's share code."""

from bpy.props import StringProperty
from bpy.types import Context, Event

from ...blender.pointers import window_manager
from ...formats.share_code.share_code import decode, encode
from ...model import Message, PvppError
from ..core import watch
from ..core.command import Command, Outcome
from ..modes.hall.open_save import open_to_play
from ..play.window.entering import enter_if_clicked


class PVPP_OT_copy_code(Command):
    """Copy a short code that holds this puzzle, to paste into a message"""

    bl_idname, bl_label, bl_options = "pvpp.copy_code", "Copy Code", set()
    needs_object_mode = False

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        is_puzzle = watch.required(context).stored.puzzle is not None
        return None if is_puzzle else Message("Only a puzzle has a share code")

    def run(self, context: Context) -> Message:
        code = window_manager().clipboard = encode(watch.required(context).document)
        return Message("Copied: {code}", code=code)


class PVPP_OT_paste_code(Command):
    """Start the puzzle whose share code you have copied"""

    bl_idname, bl_label = "pvpp.paste_code", "Paste Code"
    needs_hall, replaces_hall = False, True

    code: StringProperty(
        name="Code", description="Empty takes it from the clipboard", options={"SKIP_SAVE"}
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        try:
            decode(self._text(context))  # Nobody is asked to give up their hall for a bad code.
        except PvppError as error:
            return self.refuse(error.message)
        return super().invoke(context, event)

    def run(self, context: Context) -> Message:
        open_to_play(context, decode(self._text(context)))
        enter_if_clicked(self, context)
        return Message("The pasted puzzle is ready")

    def _text(self, context: Context) -> str:
        return str(self.code or window_manager().clipboard)
