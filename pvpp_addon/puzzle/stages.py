"""Long work that is made of other long work."""

from ..model.message import Message
from ..model.progress import Progress, Result, Work


def stage(
    work: Work[Result], start: float, end: float, doing: Message | None = None
) -> Work[Result]:
    """`work`, with its progress running from `start` to `end`, and never backwards."""
    reached = 0.0
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        reached = max(reached, progress.fraction)
        yield Progress(doing or progress.doing, start + (end - start) * reached)
