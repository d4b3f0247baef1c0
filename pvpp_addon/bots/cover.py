"""Quick guesses at the cover that ghosts would have, if one piece of furniture were moved."""

from collections.abc import Sequence

import numpy as np

from ..geometry.body import Body
from ..model import Bools, Door, Ghost, Layout
from ..rules.solids import Solids
from .quick_sight import QuickSight


class QuickCover:
    """Knows which rays each piece alone stops, so that a guess casts only at the moved piece."""

    def __init__(self, layout: Layout, doors: Sequence[Door], ghosts: Sequence[Ghost]) -> None:
        self._quick = quick = QuickSight(layout, doors, ghosts)
        furniture = Solids(layout).furniture
        stops = {name: quick.blocked(s.body, quick.in_view) for name, s in furniture.items()}
        layers = sum(stops.values(), np.zeros(quick.in_view.shape, dtype=np.intp))
        self._clear_without = {name: quick.in_view & (layers == s) for name, s in stops.items()}
        #: Whether each ghost is hidden from each door as the hall stands: (door, ghost).
        self.hidden: Bools = ~(quick.in_view & (layers == 0)).any(axis=0)

    def hidden_after(self, name: str, body: Body) -> Bools:
        """Like `hidden`, with one piece moved."""
        clear = self._clear_without[name]
        hidden: Bools = ~(clear & ~self._quick.blocked(body, clear)).any(axis=0)
        return hidden

    def hidden_without(self, name: str) -> Bools:
        """Like `hidden`, with one piece taken out of the hall."""
        hidden: Bools = ~self._clear_without[name].any(axis=0)
        return hidden
