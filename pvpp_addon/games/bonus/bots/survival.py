"""What a ghost is worth: its chance to last through this look and those to come."""

from collections.abc import Sequence

import numpy as np

from ....model import WIDTH, Bools, Door, Floats, Ghost, Layout, Progress, Work
from ....sight.sight import sight_of
from ..state import BonusState

# Furniture moves before each later look: a bare ghost may yet be covered, and a safe one bared.
_BARE, _SAFE = 0.3, 0.9


def later_doors(state: BonusState) -> list[Door]:
    sides = (state.side.clockwise(steps) for steps in range(1, state.rounds - state.round + 1))
    return [door for side in sides for door in side.doors]


def later_chances(hidden: Bools) -> Floats:
    """Each ghost's chance to last through the later looks, from (later door, ghost) guesses."""
    by_side = hidden.reshape(len(hidden) // WIDTH, WIDTH, hidden.shape[1]).sum(axis=1) / WIDTH
    chances: Floats = (_BARE + (_SAFE - _BARE) * by_side).prod(axis=0)
    return chances


def chances_now(
    state: BonusState, layout: Layout, ghosts: Sequence[Ghost], progress: Progress
) -> Work[Floats]:
    """Each ghost's chance to last through this round's look, by sight itself."""
    yield progress
    looks = sight_of(layout).looks(state.side.doors, ghosts).values()
    return np.array([sum(ghost.id not in seen for seen in looks) / WIDTH for ghost in ghosts])


def best_first(values: Floats) -> list[int]:
    """The indices from highest value to lowest. Rounding keeps a sum's last bit from deciding."""
    order: list[int] = np.argsort(-values.round(9), kind="stable").tolist()
    return order
