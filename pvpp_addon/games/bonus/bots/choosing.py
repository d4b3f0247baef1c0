"""Which ghosts a bot hides, when it has no plan."""

from random import Random

from ....model import Colour, Ghost, Size
from ..state import BonusState


def any_choice(state: BonusState, colour: Colour, rng: Random) -> list[Ghost]:
    """The large ghost or two others, so that the large one is as likely to go in any round."""
    reserve = state.reserve(colour)
    large = [ghost for ghost in reserve if ghost.size is Size.LARGE]
    others = [ghost for ghost in reserve if ghost.size is not Size.LARGE]
    if large and rng.randrange(1 + len(others) // 2) == 0:
        return large
    return rng.sample(others, 2)
