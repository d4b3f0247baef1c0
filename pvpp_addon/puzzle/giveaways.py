"""Rays by which sight has caught a ghost. Each catches it again in any lead that leaves it clear.

They do for reflections and slivers what beams do for the plain view.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from ..sight.sighting import Sighting, Via
from .board import Board
from .lookout import Lookout, Options

_MOST_FOR_A_TARGET = 24


class Giveaways:
    def __init__(self, board: Board) -> None:
        self._board = board
        # By target: the options that a ray may glance off, and those that may cut it.
        self._rays: defaultdict[int, deque[tuple[frozenset[int], frozenset[int]]]] = defaultdict(
            lambda: deque(maxlen=_MOST_FOR_A_TARGET)
        )

    def keep(self, lookout: Lookout, options: Options, target: int, sighting: Sighting) -> None:
        """`sighting` was made with `options` in place, so none of those cuts its ray."""
        legs = pairwise(np.array(sighting.ray))
        near = frozenset[int]().union(*(self._board.options_near(*leg) for leg in legs))
        mirrors = near & lookout.mirrors if sighting.via is Via.MIRROR else frozenset()
        self._rays[target].appendleft((mirrors.intersection(options), near.difference(options)))

    def without_the_caught(self, options: Options, targets: Iterable[int]) -> list[int]:
        return [target for target in targets if not self._is_caught(options, target)]

    def _is_caught(self, options: Sequence[int], target: int) -> bool:
        return any(
            cutting.isdisjoint(options) and mirrors.issubset(options)
            for mirrors, cutting in self._rays[target]
        )
