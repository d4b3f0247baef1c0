"""What a move records as caught or settled. Records are trusted, and only checked for sense."""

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
    if name := _first_unplaced_or_repeated(caught, layout.ghosts):
        message = Message(
            "“{ghost}” is recorded as caught, but is no ghost in the hall or is listed twice",
            ghost=name,
        )
        raise RuleError(Rule.RECORD, message, name)


def after_settling(
    layout: Layout, recorded: tuple[Placement, ...] | None, placed: str | None = None
) -> tuple[Layout, tuple[Placement, ...]]:
    """The layout after settling, and the pieces that settled. `placed` was just put down."""
    if recorded is not None:
        _check_settled(layout, recorded, placed)
    settled = settle(layout) if recorded is None else recorded
    return layout.with_poses({each.piece: each.pose for each in settled}), settled


def _check_settled(layout: Layout, settled: Sequence[Placement], placed: str | None) -> None:
    others = [piece for piece in layout.pieces if piece.id != placed]
    if name := _first_unplaced_or_repeated([each.piece for each in settled], others):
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


def _first_unplaced_or_repeated(names: Sequence[str], pieces: Iterable[Piece]) -> str | None:
    return next(iter(Counter(names) - Counter(piece.id for piece in pieces if piece.pose)), None)
