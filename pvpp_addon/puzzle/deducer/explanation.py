"""What the deducer finds, as values that a screen can draw."""

from dataclasses import dataclass
from enum import StrEnum

from ...model import Cell, Door, Message, Pose
from ...model.text.message import Paragraph
from ...sight.sighting import Sighting


class Technique(StrEnum):
    """The ways to reason, the simplest first."""

    SAFE_CELL = "safe-cell"
    ONLY_COVER = "only-cover"
    TWO_JOBS = "two-jobs"
    CELLS_TAKEN = "cells-taken"
    MIRROR = "mirror"
    NEEDED_ELSEWHERE = "needed-elsewhere"
    SHARE_OUT = "share-out"
    WHAT_IF = "what-if"

    @property
    def label(self) -> Message:
        return {
            Technique.SAFE_CELL: Message("Safe cell"),
            Technique.ONLY_COVER: Message("Only cover"),
            Technique.TWO_JOBS: Message("Two jobs"),
            Technique.CELLS_TAKEN: Message("Cells taken"),
            Technique.MIRROR: Message("Mirror"),
            Technique.NEEDED_ELSEWHERE: Message("Needed elsewhere"),
            Technique.SHARE_OUT: Message("Share out"),
            Technique.WHAT_IF: Message("What if"),
        }[self]


@dataclass(frozen=True, kw_only=True)
class Reason:
    """Something to check on the board: where to `look`, and `why` it matters.

    `others` are the other pieces that it speaks of. Each of the `rays` runs from one of the
    `doors`, and shows a ghost that would be seen.
    """

    look: Message
    why: Message
    ghosts: tuple[str, ...] = ()
    doors: tuple[Door, ...] = ()
    others: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    rays: tuple[Sighting, ...] = ()

    @property
    def message(self) -> Message:
        return Paragraph(self.why)


@dataclass(frozen=True, kw_only=True)
class Step(Reason):
    """A reason, and the poses that it leaves to one piece. With one left, the piece is placed.

    Of pieces that can be swapped, it speaks of one. `closed` are the poses that it takes from the
    last of them, so that none can stand there.
    """

    technique: Technique
    piece: str
    left: tuple[Pose, ...]
    ruled_out: tuple[Pose, ...]
    closed: tuple[Pose, ...]
    conclusion: Message

    @property
    def message(self) -> Message:
        return Paragraph(self.why, self.conclusion)


@dataclass(frozen=True)
class Guess:
    """Where reasoning stops: of the pieces still to place, the one with the fewest poses left."""

    piece: str
    left: tuple[Pose, ...]
    message: Message


@dataclass(frozen=True)
class Explanation:
    """The steps that place every piece, or else lead to a `guess` or to a `dead_end`.

    A deducible puzzle has exactly one solution, and one with a dead end has none.
    """

    steps: tuple[Step, ...]
    guess: Guess | None = None
    dead_end: Reason | None = None

    @property
    def deducible(self) -> bool:
        return not (self.guess or self.dead_end)

    @property
    def techniques(self) -> tuple[Technique, ...]:
        """Those that it uses, the simplest first."""
        used = {step.technique for step in self.steps}
        return tuple(technique for technique in Technique if technique in used)

    @property
    def placed(self) -> dict[str, Pose]:
        """The pieces that the steps place, in their order."""
        return {step.piece: step.left[0] for step in self.steps if len(step.left) == 1}

    @property
    def message(self) -> Message:
        if self.dead_end:
            return Message(
                "Reasoning shows that it has no solution. {cause}", cause=self.dead_end.message
            )
        if self.guess:
            return self.guess.message
        return Message("It can be solved without a guess. Steps: {count}", count=len(self.steps))
