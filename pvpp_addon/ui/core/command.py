"""The base of every operator: it says why it can't run, and reports errors without a traceback."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

import bpy
from bpy.types import Context, Event, Operator, UILayout

from ...blender.pointers import scene_of, window_manager
from ...blender.scene.transaction import transaction
from ...model import Message, PvppError
from ...model.text.terminal import printable
from ..placing import hand
from ..play.window import status as play_view
from . import pressed_button, watch
from .mode import allows_sight, operator_refusal
from .session import session
from .text import language, translated

Outcome: TypeAlias = set[Any]

SPOILER = Message("The sight tools are put away while you play: judge by eye")
_UNSAVED = Message(
    "What is in the hall now is not saved. To keep it, cancel and click Save in the sidebar. "
    "Undo will also bring it back"
)


class Command(Operator):
    """An operator of ours. A subclass named PVPP_OT_… writes `run`, and may set these flags."""

    bl_options = {"UNDO"}
    layout: UILayout

    #: Whether there must be a hall. Which modes it then works in is for them to say.
    needs_hall: ClassVar[bool] = True
    #: Whether it tells who is seen, and so is put away when that would spoil the game.
    shows_sight: ClassVar[bool] = False
    #: In Edit Mode, Blender's undo would not cover a change to the hall.
    needs_object_mode: ClassVar[bool] = True
    #: Whether a click asks first, if that would lose work.
    replaces_hall: ClassVar[bool] = False
    #: Whether people click it in quick succession, like an arrow. If not, a double click is one.
    repeats: ClassVar[bool] = False

    _browsed = False

    def run(self, context: Context) -> Message | None:
        """Do the job, and give what to report. To refuse, raise a PvppError at any point."""
        raise NotImplementedError

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        """A further reason why the button is disabled. Asked at each redraw, so keep it cheap."""
        return None

    @classmethod
    def why_disabled(cls, context: Context) -> Message | None:
        return cls._common_refusal(context) or cls.refusal(context)

    @classmethod
    def poll(cls, context: Context) -> bool:
        reason = cls.why_disabled(context)
        if reason:
            cls.poll_message_set(translated(reason))
        return pressed_button.answer_to_poll(context, cls.bl_idname, can_run=reason is None)

    def invoke(self, context: Context, event: Event) -> Outcome:
        if self.replaces_hall:
            return self.confirm_loss(event, Message("Replace the hall?"), Message("Replace"))
        return self.execute(context)

    def confirm_loss(self, event: Event, title: Message, yes: Message) -> Outcome:
        """Run, but ask first if the hall has changes that are in no .pvpp file."""
        if not has_unsaved_work(bpy.context):
            return self.execute(bpy.context)
        return window_manager().invoke_confirm(
            self,
            event,
            title=translated(title),
            message=translated(_UNSAVED),
            confirm_text=translated(yes),
            icon="WARNING",
            translate=False,
        )

    def open_file_browser(self) -> Outcome:
        self._browsed = True
        window_manager().fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> Outcome:
        self.note_start()
        return self.attempt(lambda: self.run(context))

    def note_start(self) -> None:
        """Read the hall afresh, and note what the next click and file browser need."""
        watch.forget()
        session.last_command_repeats = self.repeats
        if self._browsed:
            session.last_browsed = getattr(self, "filepath", "") or session.last_browsed

    def attempt(self, job: Callable[[], Message | None]) -> Outcome:
        """FINISHED with the job's report, or CANCELLED with its error and nothing changed."""
        if "UNDO" in self.bl_options:
            hand.let_go()  # No undo step keeps faded furniture, or a piece in mid-air.
        try:
            with transaction(scene_of(bpy.context)) as told:
                report = job()
        except PvppError as error:
            watch.forget()
            return self.refuse(error.message)
        finally:
            if session.arrival:
                session.arrival.is_fresh = False
        if report:
            self._tell("INFO", report)
        for message in told:
            self.warn(message)
        watch.redraw()
        return {"FINISHED"}

    def refuse(self, reason: Message) -> Outcome:
        self._tell("ERROR", reason)
        return {"CANCELLED"}

    def warn(self, message: Message) -> None:
        self._tell("WARNING", message)

    def _tell(self, kind: Any, message: Message) -> None:
        """Report to a person with the pieces' names, or to a script with their ids."""
        is_clicked = self.options.is_invoke or bpy.app.background  # No window, no `invoke`.
        if kind != "INFO" and is_clicked and play_view.is_on(bpy.context):
            play_view.cue(message)
            return
        snapshot = watch.current(bpy.context) if self.options.is_invoke else None
        text = message.text(language(), snapshot.names if snapshot else {})
        self.report({kind}, printable(text))  # Reports reach the terminal too.

    @classmethod
    def _common_refusal(cls, context: Context) -> Message | None:
        if cls.needs_object_mode and context.mode != "OBJECT":
            return Message("Go back to Object Mode first")
        if not cls.needs_hall:
            return None
        try:
            snapshot = watch.required(context)
        except PvppError as error:
            return error.message
        if cls.shows_sight and not allows_sight(snapshot):
            return SPOILER
        return operator_refusal(snapshot, cls.bl_idname.removeprefix("pvpp."))


def has_unsaved_work(context: Context) -> bool:
    """Whether replacing the hall would lose work. One that can't be read may hold anything."""
    if snapshot := watch.current(context):
        return snapshot.unsaved or snapshot.has_copies
    return watch.read_error(context) is not None
