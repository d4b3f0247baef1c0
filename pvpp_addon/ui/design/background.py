"""Answers that the overlay wants at each redraw, without ever holding up a drag."""

import time
from collections.abc import Callable
from typing import Generic

import bpy

from ...model.progress import Result, Work, finish
from .. import watch

# Seconds. They pace the window, and have no bearing on any result.
_SLICE = 0.05
_REST = 0.15


class Background(Generic[Result]):
    """Work on the latest question only.

    While answers take less than a slice, each is given at once. Once one has taken longer, the
    next waits until the question has stopped changing, and is then worked out between redraws.

    Quote `Background[…]` in annotations: typing's cache would keep bpy alive, to hang at exit.
    """

    def __init__(self) -> None:
        self._question: object = None
        self._work: Work[Result] | None = None
        self._answer: Result | None = None
        self._spent = 0.0
        self._is_slow = False
        self._timer = self._advance  # Blender knows a timer by the identity of its function.
        watch.on_interrupt(self._drop)

    def answer(self, question: object, start: Callable[[], Work[Result]]) -> Result | None:
        """None while it is not known yet. The viewport is redrawn when it is."""
        if question != self._question:
            self._drop()
            self._question, self._work, self._spent = question, start(), 0.0
            if bpy.app.background:  # No timer runs there.
                self._answer, self._work = finish(self._work), None
            elif self._is_slow or not self._work_a_slice():
                bpy.app.timers.register(self._timer, first_interval=_REST)
        return self._answer

    def _advance(self) -> float | None:
        if not self._work_a_slice():
            return 0.01
        watch.redraw()
        return None

    def _work_a_slice(self) -> bool:
        """Whether the work is done."""
        began = time.thread_time()
        try:
            while time.thread_time() - began < _SLICE:
                next(self._work)
        except StopIteration as end:
            self._answer, self._work = end.value, None
        self._spent += time.thread_time() - began
        self._is_slow = self._spent > _SLICE or (self._is_slow and self._work is not None)
        return self._work is None

    def _drop(self) -> None:
        if bpy.app.timers.is_registered(self._timer):
            bpy.app.timers.unregister(self._timer)
        self._question = self._work = self._answer = None


def in_one_step(job: Callable[[], Result]) -> Work[Result]:
    yield from ()
    return job()
