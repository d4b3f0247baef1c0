"""Rays that have caught a ghost. Each catches it again wherever furniture leaves it clear.

They do for reflections and slivers what beams do for the plain view.
"""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from ...sight.sighting import Sighting, Via
from .board import Board
from .door_filter import Candidates, DoorFilter

_MOST_FOR_A_TARGET = 24


class SightingCache:
    def __init__(self, board: Board) -> None:
        self._board = board
        # By target: the candidates that a ray may reflect off, and those that may cut it.
        self._rays: list[deque[tuple[frozenset[int], frozenset[int]]]]
        self._rays = [deque(maxlen=_MOST_FOR_A_TARGET) for _ in board.targets]

    def keep(
        self, door_filter: DoorFilter, candidates: Candidates, target: int, sighting: Sighting
    ) -> None:
        """Remember a ray. It was found with `candidates` in place, so none of those cuts it."""
        legs = pairwise(np.array(sighting.ray))
        near = frozenset[int]().union(*(self._board.candidates_near(*leg) for leg in legs))
        mirrors = near & door_filter.mirrors if sighting.via is Via.MIRROR else frozenset()
        cutting = near.difference(candidates)
        self._rays[target].appendleft((mirrors.intersection(candidates), cutting))

    def uncaught(self, candidates: Candidates, targets: Iterable[int]) -> list[int]:
        return [target for target in targets if not self._is_caught(candidates, target)]

    def _is_caught(self, candidates: Candidates, target: int) -> bool:
        return any(
            cutting.isdisjoint(candidates) and mirrors.issubset(candidates)
            for mirrors, cutting in self._rays[target]
        )
