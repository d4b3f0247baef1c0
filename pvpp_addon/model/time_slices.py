"""Long work, done a moment at a time so that a window can redraw in between."""

from time import monotonic
from typing import Generic

from .progress import Progress, Result, Work
from .text.message import Message


class SlicedWork(Generic[Result]):
    """Work that advances in slices of time. The clock paces it, but never changes its result."""

    def __init__(self, work: Work[Result]) -> None:
        self._work, self.close = work, work.close
        self.progress = Progress(Message("Starting"), 0.0)
        self.result: Result | None = None
        self.is_done = False
        self.seconds_spent = 0.0

    def advance(self, seconds: float) -> bool:
        """Work for about this long, and return whether it is done."""
        began = monotonic()
        try:
            while not self.is_done and monotonic() - began < seconds:
                self.progress = next(self._work)
        except StopIteration as end:
            self.result, self.is_done = end.value, True
        self.seconds_spent += monotonic() - began
        return self.is_done
