"""Long work as a generator, so that a window can advance it from a timer and drop it to cancel."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from .text.message import Message

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    doing: Message
    fraction: float


Work: TypeAlias = Generator[Progress, None, Result]


def finish(work: Work[Result], report: Callable[[Progress], None] | None = None) -> Result:
    """Run `work` to its end."""
    while True:
        try:
            progress = next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
        if report:
            report(progress)


def subtask(
    work: Work[Result], start: float, end: float, doing: Message | None = None
) -> Work[Result]:
    """Run `work` as part of longer work: its progress goes from `start` to `end`, never back."""
    reached = 0.0
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        reached = max(reached, progress.fraction)
        yield Progress(doing or progress.doing, start + (end - start) * reached)
