"""Long work in a window: a short modal operator that shows progress and ends in one undo step."""

import time
from dataclasses import dataclass, field
from typing import Any, ClassVar

import bpy
from bpy.types import Context, Event, Timer

from ..blender.reading import Reading
from ..model.message import Message, PvppError
from ..model.progress import Progress, Work, finish
from . import watch
from .command import Command, Outcome
from .text import show_status

# Seconds of work between two redraws. It paces the window, and has no bearing on the result.
_SLICE = 0.1
_FIRST_SLICE = 0.3  # Quick work is done before a progress bar can flicker.


@dataclass(eq=False)
class _Job:
    work: Work[Any]
    timer: Timer
    scene: int
    began_with: Reading | None
    progress: Progress = field(default_factory=lambda: Progress(Message("Starting"), 0.0))


_jobs: list[_Job] = []  # One at most.


class LongCommand(Command):
    """A subclass writes `work` and `done`. From a script, it runs straight through."""

    #: Whether the work is dropped when the hall changes under it.
    follows_hall: ClassVar[bool] = True

    def work(self, context: Context) -> Work[Any]:
        """Take what is needed from the context now: it is not valid between the work's steps."""
        raise NotImplementedError

    def done(self, context: Context, result: Any, /) -> Message | None:
        """Apply the work's result, and give what to report."""
        raise NotImplementedError

    def run(self, context: Context) -> Message | None:
        return self.done(context, finish(self.work(context)))

    @classmethod
    def _common_obstacle(cls, context: Context) -> Message | None:
        if _jobs:
            return Message("Wait for the work in progress, or press Esc")
        return super()._common_obstacle(context)

    def execute(self, context: Context) -> Outcome:
        """Also after a dialog or a file browser, the work of a click runs in the background."""
        if bpy.app.background or not self.options.is_invoke:
            return super().execute(context)
        watch.forget()
        try:
            work = self.work(context)
        except PvppError as error:
            return self.refuse(error.message)
        timer = context.window_manager.event_timer_add(0.01, window=context.window)
        self._job = _Job(work, timer, context.scene.session_uid, watch.current(context))
        _jobs.append(self._job)
        if outcome := self._advance(context, self._job, _FIRST_SLICE):
            return outcome
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        job = self._job
        if job not in _jobs:
            return {"CANCELLED", "PASS_THROUGH"}
        if event.type == "ESC" and event.value == "PRESS":
            return self._give_up(Message("Stopped"))
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        if self.follows_hall and (why := self._why_outdated(context, job)):
            return self._give_up(why)
        return self._advance(context, job, _SLICE) or {"PASS_THROUGH"}

    def cancel(self, context: Context) -> None:
        if self._job in _jobs:
            stop()

    def _advance(self, context: Context, job: _Job, seconds: float) -> Outcome | None:
        """None while there is more to do."""
        until = time.monotonic() + seconds
        try:
            while time.monotonic() < until:
                job.progress = next(job.work)
        except StopIteration as end:
            stop()
            result = end.value
            return self.attempt(lambda: self.done(context, result))
        except PvppError as error:
            stop()
            return self.refuse(error.message)
        except BaseException:
            stop()
            raise
        _show_progress(job.progress)
        return None

    def _why_outdated(self, context: Context, job: _Job) -> Message | None:
        """Why the result could no longer be applied where it was asked for."""
        if context.scene.session_uid != job.scene:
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
    return _jobs[0].progress if _jobs else None


@watch.on_interrupt
def stop() -> None:
    """Drop the running work, if there is any. Its `finally` clauses run."""
    if _jobs:
        job = _jobs.pop()
        bpy.context.window_manager.event_timer_remove(job.timer)
        _show_progress(None)
        watch.redraw()
        job.work.close()


def _show_progress(progress: Progress | None) -> None:
    """In the status bar and the sidebar. To redraw the viewport too would slow the work."""
    text = None
    if progress:
        doing, percent = progress.doing, round(100 * progress.fraction)
        text = Message("{doing}: {percent}%. Press Esc to stop", doing=doing, percent=percent)
    show_status(text)
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions:
                if (area.type, region.type) == ("VIEW_3D", "UI"):
                    region.tag_redraw()


def _same_hall(before: Reading | None, now: Reading | None) -> bool:
    if before is None or now is None:
        return before is now
    return (before.stored, before.layout) == (now.stored, now.layout)


class PVPP_OT_stop(Command):
    """Stop the work in progress"""

    bl_idname, bl_label, bl_options = "pvpp.stop", "Stop", set()
    uses, needs_object_mode = None, False

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        return None if _jobs else Message("No work is in progress")

    def run(self, context: Context) -> Message:
        stop()
        return Message("Stopped")
