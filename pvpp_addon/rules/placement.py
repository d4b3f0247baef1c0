"""Where furniture and ghosts may stand."""

from ..geometry.body import HALL_BOUNDS
from ..model.layout import Layout
from ..model.message import Message
from ..shapes.catalogue import body_of
from .problem import Problem, Rule

TOLERANCE = 0.005


def problems(layout: Layout) -> tuple[Problem, ...]:
    """Every breach of a placement rule."""
    found = []
    for piece in layout.pieces:
        body = body_of(layout, piece)
        if piece.pose and (
            body is None or ((body.bounds - HALL_BOUNDS) * [[-1], [1]]).max() > TOLERANCE
        ):
            message = Message("“{piece}” must be wholly inside the hall", piece=piece.id)
            found.append(Problem(Rule.INSIDE_HALL, (piece.id,), message))
    return tuple(found)
