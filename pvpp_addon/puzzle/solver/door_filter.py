"""Which of the free furniture can make a difference to what one door sees."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ...geometry.body import Body
from ...model import Door, Floats
from ...shapes.catalogue import bodies_of, shape_set
from .board import Board

Candidates: TypeAlias = tuple[int, ...]


class DoorFilter:
    def __init__(self, board: Board, door: Door) -> None:
        self.door = door
        self._board = board
        self._eye = shape_set(board.layout.shape_set).keyhole.eye(door)
        self._in_play: dict[int, frozenset[int]] = {}

    def in_play(self, candidates: Candidates, target: int) -> Candidates:
        """The candidates near the straight line to a target, and the mirrors facing the door."""
        if not candidates:
            return ()
        if target not in self._in_play:
            ghost = self._board.targets[target]
            assert ghost.pose
            mesh = shape_set(self._board.layout.shape_set).ghosts[ghost.size]
            radius = np.hypot(*mesh.vertices.T[:2]).max()
            near = self._board.candidates_near(self._eye, np.array(ghost.pose.location), radius)
            self._in_play[target] = self.mirrors.union(near)
        in_play = self._in_play[target]
        return tuple(candidate for candidate in candidates if candidate in in_play)

    def faces_a_mirror(self, candidates: Iterable[int]) -> bool:
        return self._has_locked_mirror or not self.mirrors.isdisjoint(candidates)

    @cached_property
    def mirrors(self) -> frozenset[int]:
        """The candidates whose glass faces the eye."""
        board = self._board
        return frozenset(
            number
            for number, candidate in enumerate(board.candidates)
            if self._reflects(Body(board.groups[candidate.group].mesh, candidate.spot.pose))
        )

    @cached_property
    def _has_locked_mirror(self) -> bool:
        return any(map(self._reflects, bodies_of(self._board.layout).values()))

    def _reflects(self, body: Body) -> bool:
        mesh = body.mesh.opaque
        if self._board.layout.covered_mirror or not mesh.mirror_faces:
            return False
        corners: Floats = mesh.vertices[mesh.triangles[mesh.glass]] - body.pose.to_piece(self._eye)
        return bool((np.linalg.det(corners) < 1e-12).any())
