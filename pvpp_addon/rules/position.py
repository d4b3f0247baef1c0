"""The hall as a file leaves it."""

from ..model.document import Document
from ..model.layout import Layout
from .game import state_of
from .placement import problems
from .problem import Problem, Rule


def position(document: Document) -> Layout:
    """The layout itself, or for a game the position after its last move."""
    return state_of(document).layout if document.game else document.layout


def position_problems(document: Document) -> tuple[Problem, ...]:
    """The breaches in that position. In a game, a ghost is only ever in another by dropping."""
    found = problems(position(document))
    return tuple(p for p in found if not (document.game and p.rule is Rule.GHOSTS_APART))
