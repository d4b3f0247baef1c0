"""A bot's progress."""

from ..model.message import Message
from ..model.pieces import Colour
from ..model.progress import Progress


def thinking(colour: Colour, fraction: float) -> Progress:
    return Progress(Message("{player} is thinking", player=colour.label), fraction)
