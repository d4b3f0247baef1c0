"""How hard each bot tries. They all plan in the same way."""

from dataclasses import dataclass
from enum import Enum, auto


class Manner(Enum):
    """What a bot does about its rivals' cover: leaves it, gives it no thought, or takes it."""

    GENTLE = auto()
    HEEDLESS = auto()
    HUNTING = auto()


@dataclass(frozen=True)
class Skill:
    manner: Manner
    #: How many places near furniture it tries for each size of ghost.
    places: int
    #: How many moves of furniture it tries, and the shares of them that lie down or are stacked.
    ideas: int
    lying: float = 0.0
    stacked: float = 0.0
    #: Whether it minds the sides that the keyhole has yet to visit.
    looks_ahead: bool = True
    #: Whether it also tries the whole floor and the shelves, improves on its best moves, and checks
    #: its guesses by sight itself.
    is_thorough: bool = False


EASY = Skill(Manner.GENTLE, places=14, ideas=8, looks_ahead=False)
MEDIUM = Skill(Manner.HEEDLESS, places=20, ideas=10, lying=0.2)
STRONG = Skill(Manner.HUNTING, places=120, ideas=60, lying=0.45, stacked=0.25, is_thorough=True)
