"""Long work in a window: a short modal operator that shows progress and ends in one undo step."""

from dataclasses import dataclass
from typing import Any, ClassVar

import bpy
from bpy.types import Context, Event, Timer

from ...blender.pointers import scene_of, window_manager
from ...blender.scene.snapshot import HallSnapshot
from ...model import Message, Progress, PvppError, Work, finish
from ...model.time_slices import SlicedWork
from ..play.window import status as play_view
from . import viewport, watch
from .command import Command, Outcome
from .session import session
from .text import show_status

# Seconds of work between two redraws.
_SLICE = 0.1
_STEPS_SHOWN = 8  # Of the play view's progress bar. Each redraw slows the work.
_FIRST_SLICE = 0.3  # Quick work is done before a progress bar can flicker.


@dataclass(eq=False)
class Job:
    work: "SlicedWork[Any]"
    timer: Timer
    scene: int
    began_with: HallSnapshot | None
    step_shown: int | None = None
    was_stopped_by_undo: bool = False


class LongCommand(Command):
    """A slow operator. A subclass writes `work` and `done`. A script runs it straight through."""

    #: Whether the work is dropped when the hall changes under it.
    follows_hall: ClassVar[bool] = True
    #: Whether it stops other work, instead of waiting for it.
    interrupts: ClassVar[bool] = False

    # None until the work starts: Blender also calls `cancel` when a file browser or dialog closes.
    _job: Job | None = None

    def work(self, context: Context) -> Work[Any]:
        """Start the work. Read the context now: it is not valid between the work's steps."""
        raise NotImplementedError

    def done(self, context: Context, result: Any, /) -> Message | None:
        """Apply the work's result, and give what to report."""
        raise NotImplementedError

    def run(self, context: Context) -> Message | None:
        return self.done(context, finish(self.work(context)))

    @classmethod
    def _common_refusal(cls, context: Context) -> Message | None:
        if session.job and not cls.interrupts:
            return Message("Wait for the work in progress, or press Esc")
        return super()._common_refusal(context)

    def execute(self, context: Context) -> Outcome:
        """Also after a dialog or a file browser, the work of a click runs in the background."""
        if bpy.app.background or not self.options.is_invoke:
            return super().execute(context)
        self.note_start()
        try:
            work = self.work(context)
        except PvppError as error:
            return self.refuse(error.message)
        stop()
        timer = window_manager().event_timer_add(0.01, window=context.window)
        job = Job(SlicedWork(work), timer, scene_of(context).session_uid, watch.current(context))
        self._job = session.job = job
        if outcome := self._advance(context, job, _FIRST_SLICE):
            return outcome
        window_manager().modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        job = self._job
        if job is None or job is not session.job:
            if job and job.was_stopped_by_undo and not self.follows_hall:
                self.warn(Message("Stopped, because of an undo"))  # Silence would pass for success.
            return {"CANCELLED", "PASS_THROUGH"}
        if event.type == "ESC" and event.value == "PRESS":
            return self._give_up(Message("Stopped"))
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        if self.follows_hall and (why := self._why_outdated(context, job)):
            return self._give_up(why)
        return self._advance(context, job, _SLICE) or {"PASS_THROUGH"}

    def cancel(self, context: Context) -> None:
        if self._job is session.job:
            stop()

    def _advance(self, context: Context, job: Job, seconds: float) -> Outcome | None:
        """Work for a slice, and give the outcome, or None while there is more to do."""
        try:
            is_done = job.work.advance(seconds)
        except BaseException as error:
            stop()
            if isinstance(error, PvppError):
                return self.refuse(error.message)
            raise
        if is_done:
            stop()
            return self.attempt(lambda: self.done(context, job.work.result))
        _show_progress(progress := job.work.progress)
        if progress and (step := int(progress.fraction * _STEPS_SHOWN)) != job.step_shown:
            job.step_shown = step
            play_view.redraw()
        return None

    def _why_outdated(self, context: Context, job: Job) -> Message | None:
        """Why the result could no longer be applied where it was asked for."""
        if scene_of(context).session_uid != job.scene:
            return Message("Stopped, because you went to another scene")
        if self.needs_object_mode and context.mode != "OBJECT":
            return Message("Stopped, because you left Object Mode")
        if not _same_hall(job.began_with, watch.current(context)):
            return Message("Stopped, because the hall has changed")
        return None

    def _give_up(self, why: Message) -> Outcome:
        stop()
        self.warn(why)
        return {"CANCELLED"}


def progress() -> Progress | None:
    """How far the running work has come, if there is any."""
    return session.job.work.progress if session.job else None


def stop(*, by_undo: bool = False) -> None:
    """Drop the running work, if there is any. Its `finally` clauses run."""
    if job := session.job:
        session.job, job.was_stopped_by_undo = None, by_undo
        window_manager().event_timer_remove(job.timer)
        _show_progress(None)
        watch.redraw()
        job.work.close()


def _show_progress(progress: Progress | None) -> None:
    """Show it in the status bar and the sidebar. Redrawing the viewport would slow the work."""
    text = None
    if progress:
        doing, percent = progress.doing, round(100 * progress.fraction)
        text = Message("{doing}: {percent}%. Press Esc to stop", doing=doing, percent=percent)
    show_status(text)
    for _, _, region in viewport.sidebars():
        region.tag_redraw()


def _same_hall(before: HallSnapshot | None, now: HallSnapshot | None) -> bool:
    if before is None or now is None:
        return before is now
    return (before.stored, before.layout) == (now.stored, now.layout)


class PVPP_OT_stop(Command):
    """Stop the work in progress"""

    bl_idname, bl_label, bl_options = "pvpp.stop", "Stop", set()
    needs_hall = needs_object_mode = False

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if session.job else Message("No work is in progress")

    def run(self, context: Context) -> Message:
        stop()
        return Message("Stopped")
