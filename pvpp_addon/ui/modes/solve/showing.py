"""What a player has chosen to look at. It is no move, so undo knows nothing of it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from ....blender.scene.snapshot import HallSnapshot
from ....model import Door, Ghost, Layout, Message
from ....model.text.phrases import phrase_for
from ....puzzle.grid.attempt import Attempt
from ....sight.sighting import Sighting, Via
from ...core import watch
from ...core.session import session
from . import attempt


class Sheet(Enum):
    PUZZLES = auto()
    RULES = auto()


@dataclass(frozen=True)
class Showing:
    sheet: Sheet | None = None
    #: The door whose keyhole fills the play view.
    door: Door | None = None
    #: Which of a wrong answer's catches is on show, from 0, and whether through its keyhole.
    catch: int = 0
    is_at_catch: bool = False
    #: The page of each thing that has several, by its name.
    pages: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Catch:
    """One ghost that one door sees: the `number`th of a verdict's `count`."""

    door: Door
    ghost: Ghost
    sighting: Sighting
    number: int
    count: int

    @property
    def is_in_mirror(self) -> bool:
        return self.sighting.via is Via.MIRROR

    def message(self, layout: Layout) -> Message:
        named = {"door": self.door.name, "ghost": phrase_for(layout, self.ghost)}
        if self.is_in_mirror:
            return Message("Door {door} sees {ghost} in the mirror", **named)
        return Message("Door {door} sees {ghost}", **named)

    @property
    def place(self) -> Message:
        return Message("{number} of {count}", number=self.number, count=self.count)


def now() -> Showing:
    return session.showing or Showing()


def change(**changes: Any) -> None:
    session.showing = replace(now(), **changes)
    watch.redraw()


def catches(snapshot: HallSnapshot, verdict: Attempt) -> list[Catch]:
    """A verdict's catches, door by door. A broken rule comes first, so with one there are none."""
    found = [
        (door, ghost, seen[ghost.id])
        for door, seen in verdict.seen.items()
        for ghost in snapshot.layout.ghosts
        if ghost.id in seen and not verdict.problems
    ]
    return [Catch(*each, number, len(found)) for number, each in enumerate(found, 1)]


def catch(snapshot: HallSnapshot) -> Catch | None:
    """The catch on show."""
    verdict = attempt.verdict(snapshot)
    found = catches(snapshot, verdict) if verdict else []
    return found[now().catch % len(found)] if found else None
