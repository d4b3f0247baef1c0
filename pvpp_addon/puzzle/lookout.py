"""Which of the free furniture can make a difference to what one door sees."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ..geometry.body import Body
from ..model.arrays import Floats
from ..model.hall import Door
from ..shapes.catalogue import bodies_of, shape_set
from .board import Board

Options: TypeAlias = tuple[int, ...]


class Lookout:
    def __init__(self, board: Board, door: Door) -> None:
        self.door = door
        self._board = board
        self._eye = shape_set(board.layout.shape_set).keyhole.eye(door)
        self._in_play: dict[int, frozenset[int]] = {}

    def in_play(self, options: Options, target: int) -> Options:
        """Those near the straight line to a target, and the mirrors that face this way."""
        if not options:
            return ()
        if target not in self._in_play:
            ghost = self._board.targets[target]
            assert ghost.pose
            mesh = shape_set(self._board.layout.shape_set).ghosts[ghost.size]
            radius = np.hypot(*mesh.vertices.T[:2]).max()
            near = self._board.options_near(self._eye, np.array(ghost.pose.location), radius)
            self._in_play[target] = self.mirrors.union(near)
        in_play = self._in_play[target]
        return tuple(option for option in options if option in in_play)

    def faces_a_mirror(self, options: Iterable[int]) -> bool:
        return self._has_locked_mirror or not self.mirrors.isdisjoint(options)

    @cached_property
    def mirrors(self) -> frozenset[int]:
        """The options whose glass faces the eye."""
        board = self._board
        return frozenset(
            number
            for number, option in enumerate(board.options)
            if self._reflects(Body(board.kinds[option.kind].mesh, option.spot.pose))
        )

    @cached_property
    def _has_locked_mirror(self) -> bool:
        return any(map(self._reflects, bodies_of(self._board.layout).values()))

    def _reflects(self, body: Body) -> bool:
        mesh = body.mesh
        if self._board.layout.covered_mirror or not mesh.mirror_faces:
            return False
        corners: Floats = mesh.vertices[mesh.triangles[mesh.glass]] - body.pose.to_piece(self._eye)
        return bool((np.linalg.det(corners) < 1e-12).any())
