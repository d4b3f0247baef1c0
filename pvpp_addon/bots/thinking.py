"""The progress report of a bot that is choosing its move."""

from ..model import Colour, Message, Progress


def thinking(colour: Colour, fraction: float) -> Progress:
    return Progress(Message("{player} is thinking", player=colour.label), fraction)
