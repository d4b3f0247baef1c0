"""Why a draft could not be finished."""

from dataclasses import replace

from ...model import Furniture, Ghost, Message, Work
from ...model.text.message import Paragraph
from ..analysis.conflict import conflict_in
from ..analysis.level import MOST_STEPS
from ..grid.attempt import locked_problems
from ..grid.draft import Draft
from ..grid.likeness import likeness_of
from ..grid.spots import all_spots
from .pins import Pins

_STEPS = 20_000
_UNPIN = Message("Unpin one of them")


def sure_obstacle(draft: Draft, pins: Pins, level: int | None) -> Message | None:
    """What rules every change out, and can be told without a search."""
    layout = draft.layout
    for problem in locked_problems(layout, draft.puzzle):
        if pins.pieces.issuperset(problem.pieces):
            return Paragraph(problem.message, _UNPIN)
    free = [layout.piece(each) for each in draft.puzzle.free if each in pins.pieces]
    for piece in free:
        if isinstance(piece, Furniture) and not all_spots(likeness_of(layout, piece).mesh):
            return Message("“{piece}” is pinned, but too large for the hall", piece=piece.id)
    # Each free piece takes a step at least.
    if level and level <= len(MOST_STEPS) and len(free) > MOST_STEPS[level - 1]:
        too_many = Message(
            "Level {level} has at most {most} free pieces, and {count} are pinned",
            level=level,
            most=MOST_STEPS[level - 1],
            count=len(free),
        )
        return Paragraph(too_many, _UNPIN)
    return None


def likely_obstacle(draft: Draft, pins: Pins) -> Work[Message]:
    """What to say after a search in vain: a conflict among the pins, if there is one."""
    if not pins:
        return Message("No way was found. Search again, or ask for another level")
    pinned = Draft(draft.layout, replace(draft.puzzle, doors=tuple(sorted(pins.doors, key=str))))
    for piece in draft.layout.pieces:
        if piece.id not in pins.pieces and isinstance(piece, Ghost):
            pinned = pinned.without_piece(piece.id)
    if conflict := (yield from conflict_in(pinned, _STEPS)):
        return Paragraph(Message("No way was found that keeps the pins"), conflict.message, _UNPIN)
    return Message(
        "No way was found that keeps the pins. Unpin something, or ask for another level"
    )
