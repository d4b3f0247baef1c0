"""Which ghosts a bot hides."""

from random import Random

from ....model import Colour, Ghost, Size
from ..state import BonusState

# Hidden early, the large ghost is likely lost. Hidden late, it leaves one more ghost to face the
# early looks. Neither is much the better, so chance decides.
_LARGE_NOW = 0.5


def any_choice(state: BonusState, colour: Colour, rng: Random) -> list[Ghost]:
    """The large ghost or two others, so that the large one is as likely to go in any round."""
    large, others = _large_and_others(state, colour)
    if large and rng.randrange(1 + len(others) // 2) == 0:
        return large
    return rng.sample(others, 2)


def planned_choice(state: BonusState, colour: Colour, rng: Random) -> list[Ghost]:
    """The large ghost or the two smallest, which are the fittest to last through many looks."""
    large, others = _large_and_others(state, colour)
    if large and (not others or rng.random() < _LARGE_NOW):
        return large
    return sorted(others, key=lambda ghost: ghost.size is not Size.SMALL)[:2]


def _large_and_others(state: BonusState, colour: Colour) -> tuple[list[Ghost], list[Ghost]]:
    reserve = state.reserve(colour)
    large = [ghost for ghost in reserve if ghost.size is Size.LARGE]
    return large, [ghost for ghost in reserve if ghost not in large]
