"""What a ghost is worth to a bot: the points that it can expect, and its chance to go unseen."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ....bots.quick_sight import QuickSight
from ....model import WIDTH, Bools, Door, Floats, Ghost, Size
from ....rules.solids import Solids
from ..paths import cell_of, steps_out
from ..state import StandardState
from .skill import Skill

_RESERVE = WIDTH + 1
_USUAL_CHANCE = {Size.SMALL: 0.7, Size.MEDIUM: 0.62, Size.LARGE: 0.5}
# In points: what a step of a later round could earn another ghost, and a ghost that breaks a tie.
_STEP_PRICE, _TIE_BREAK = 0.14, 0.05
_ANY_GHOST = 3
# The share of looks whose side is chosen for this ghost's sake, by its owner or against it.
_AIMED = 0.5


class Outlook:
    """A bot's view of the ghosts' prospects, after this round's walks."""

    def __init__(self, state: StandardState, skill: Skill) -> None:
        self.state, self.skill = state, skill
        self.doors = [Door(side, number) for side in state.sides for number in skill.doors]
        self._furniture = [solid.body for solid in Solids(state.layout).furniture.values()]
        # The cards to come are unknown, so it expects some like those that it has seen.
        usual = round(sum(card.steps for card in state.drawn) / len(state.drawn))
        self._worths = {
            size: _worths(self.points(size), _USUAL_CHANCE[size], usual, state.rounds - state.round)
            for size in Size
        }

    def points(self, size: Size) -> int:
        return self.state.deck.points(size) if self.skill.counts_points else _ANY_GHOST

    def stake(self, ghost: Ghost) -> float:
        """What its player loses if the ghost is seen where it stands."""
        worths, home = self._worths[ghost.size], self.state.player(ghost.colour).side
        return worths[steps_out(cell_of(ghost), home)] - worths[_RESERVE]

    def gain_by_leaving(self, ghost: Ghost) -> float:
        return self.points(ghost.size) - self._worths[ghost.size][_RESERVE]

    def hidden(self, ghosts: Sequence[Ghost], doors: Sequence[Door] = ()) -> Bools:
        """Whether each ghost seems hidden from each door: (door, ghost)."""
        return QuickSight(self.state.layout, doors or self.doors, ghosts).hidden(self._furniture)

    def by_side(self, hidden: Bools) -> Floats:
        """The share of each side's doors that a ghost is hidden from: (side, ghost)."""
        shares: Floats = hidden.reshape(len(self.state.sides), -1, hidden.shape[1]).mean(axis=1)
        return shares

    def chances(self, hidden: Bools) -> Floats:
        """Each ghost's chance to go unseen, though nobody knows who will choose the side."""
        shares, own = self.by_side(hidden), 1 / len(self.state.players)
        aimed = own * shares.max(axis=0) + (1 - own) * shares.min(axis=0)
        chances: Floats = np.round(_AIMED * aimed + (1 - _AIMED) * shares.mean(axis=0), 9)
        return chances


@lru_cache(maxsize=256)
def _worths(points: int, chance: float, usual: int, rounds: int) -> tuple[float, ...]:
    """What a ghost can expect with some rounds to go, by its steps from the way out."""
    if rounds == 0:
        return (points, *[_TIE_BREAK] * WIDTH, 0.0)
    later = _worths(points, chance, usual, rounds - 1)

    def best(away: int, steps: int) -> float:
        most = min(steps, away - (away == _RESERVE))
        ends = (
            (points if n == away else chance * later[away - n] + (1 - chance) * later[_RESERVE])
            - n * _STEP_PRICE
            for n in range(most + 1)
        )
        return max(ends)

    cards = [max(usual + luck, 1) for luck in (-2, -1, 0, 1, 2)]
    return tuple(sum(best(away, n) for n in cards) / len(cards) for away in range(_RESERVE + 1))
