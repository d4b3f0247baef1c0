"""Recorded consequences. They are applied as they stand, so they are only checked for sense."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from ...model import Ghost, Layout, Message, Piece, Placement, Pose
from ...rules.measures import TOLERANCE
from ...rules.placement import inside_hall, upright
from ...rules.problem import Rule, RuleError
from ...rules.settling import settle
from ...rules.solids import Solids


def check_caught(layout: Layout, caught: Sequence[str]) -> None:
    if name := _first_stranger(caught, layout.ghosts):
        message = Message(
            "“{ghost}” is recorded as caught, but is no ghost in the hall or is listed twice",
            ghost=name,
        )
        raise RuleError(Rule.RECORD, message, name)


def after_settling(
    layout: Layout, recorded: tuple[Placement, ...] | None, placed: str | None = None
) -> tuple[Layout, tuple[Placement, ...]]:
    """The layout once all has settled, and what did. `placed` is the piece just put down."""
    if recorded is None:
        settled = settle(layout)
    else:
        _check_settled(layout, recorded, placed)
        settled = recorded
    return layout.with_poses({each.piece: each.pose for each in settled}), settled


def _check_settled(layout: Layout, settled: Sequence[Placement], placed: str | None) -> None:
    others = [piece for piece in layout.pieces if piece.id != placed]
    if name := _first_stranger([each.piece for each in settled], others):
        message = Message(
            "“{piece}” is recorded as settling, but is out of play, just moved or listed twice",
            piece=name,
        )
        raise RuleError(Rule.RECORD, message, name)
    for each in settled:
        if not _could_settle(layout, layout.piece(each.piece), each.pose):
            message = Message(
                "“{piece}” is recorded as settling in a place that it could not reach",
                piece=each.piece,
            )
            raise RuleError(Rule.RECORD, message, each.piece)


def _could_settle(layout: Layout, piece: Piece, pose: Pose) -> bool:
    solids = Solids(layout.with_poses({piece.id: pose}))
    if isinstance(piece, Ghost) and piece.pose:
        *start, start_z = piece.pose.location
        *end, end_z = pose.location
        dropped = math.dist(start, end) <= TOLERANCE and end_z <= start_z + TOLERANCE
        return dropped and upright(pose) and inside_hall(solids.ghosts.get(piece.id))
    return inside_hall(solids.furniture.get(piece.id))


def _first_stranger(names: Sequence[str], pieces: Iterable[Piece]) -> str | None:
    return next(iter(Counter(names) - Counter(piece.id for piece in pieces if piece.pose)), None)
