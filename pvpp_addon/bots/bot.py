"""What a computer player is."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from ..model.game import Placement
from ..model.message import Message
from ..model.pieces import Colour
from ..model.progress import Progress, Work
from ..rules.state import State

MoveChooser: TypeAlias = Callable[[State, Colour, Random], Work[Placement | None]]
HideChooser: TypeAlias = Callable[[State, Colour, Random], Work[tuple[Placement, ...]]]


@dataclass(frozen=True)
class Bot:
    """One way to choose a legal furniture move (None passes), and one to hide ghosts legally."""

    move: MoveChooser
    hide: HideChooser


def thinking(colour: Colour, fraction: float) -> Progress:
    return Progress(Message("{player} is thinking", player=colour.label), fraction)
