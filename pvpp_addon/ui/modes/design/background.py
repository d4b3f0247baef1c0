"""Answers that the overlay wants at each redraw, without ever holding up a drag."""

import math
from collections.abc import Callable
from typing import Generic

import bpy

from ....model import Result, Work
from ....model.time_slices import SlicedWork
from ...core import watch
from ...core.session import session

# In seconds.
_SLICE = 0.05
_REST = 0.15


def answer(topic: object, question: object, start: Callable[[], Work[Result]]) -> Result | None:
    """The answer to a topic's latest question, or None until it is known and the view redrawn."""
    background: Background[Result] = session.background.setdefault(topic, Background())
    return background.answer(question, start)


class Background(Generic[Result]):
    """The answer to one changing question. It is given at once while that takes under a slice.

    Once one has taken longer, the next waits until the question has stopped changing, and is then
    worked out between redraws.
    """

    def __init__(self) -> None:
        self._question: object = None
        self._work: SlicedWork[Result] | None = None
        self._is_slow = False
        self._timer = self._advance  # Blender knows a timer by the identity of its function.

    def answer(self, question: object, start: Callable[[], Work[Result]]) -> Result | None:
        if self._work is None or question != self._question:
            if bpy.app.timers.is_registered(self._timer):
                bpy.app.timers.unregister(self._timer)
            self._question, self._work = question, SlicedWork(start())
            if bpy.app.background:  # No timer runs there.
                self._work.advance(math.inf)
            elif self._is_slow or not self._work_a_slice(self._work):
                session.start_timer(self._timer, _REST)
        return self._work.result

    def _advance(self) -> float | None:
        if self._work and not self._work_a_slice(self._work):
            return 0.01
        watch.redraw()
        return None

    def _work_a_slice(self, work: SlicedWork[Result]) -> bool:
        is_done = work.advance(_SLICE)
        self._is_slow = work.seconds_spent > _SLICE or (self._is_slow and not is_done)
        return is_done


def in_one_step(job: Callable[[], Result]) -> Work[Result]:
    yield from ()
    return job()
