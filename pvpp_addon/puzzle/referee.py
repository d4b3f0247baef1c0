"""The last word on a lead is sight's. Leads share most of their questions, so answers are kept."""

from collections.abc import Generator, Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ..geometry.body import Body
from ..model.arrays import Bools, Floats
from ..model.hall import Door
from ..shapes.catalogue import bodies_of, shape_set
from ..sight.sight import sight_of
from ..sight.sighting import Via
from .board import Board

Options: TypeAlias = tuple[int, ...]
# Yields after each piece of work, and returns the targets that pass.
Passing: TypeAlias = Generator[None, None, list[int]]

_STEPS_FOR_A_LOOK = 30
_TRIANGLES_IN_A_STEP = 300
_MOST_ANSWERS_KEPT = 500_000


class Referee:
    """A target passes if no door sees it; or, given a `share`, if none sees that much of it."""

    def __init__(self, board: Board, share: float | None = None) -> None:
        self.steps = 0
        self._board, self._share = board, share
        self._lookouts = [_Lookout(board, door) for door in board.doors]
        # Whether a target passes, or None if it shows and a mirror may be to blame.
        self._answers: dict[tuple[Door, Options, int], bool | None] = {}
        meshes = [body.mesh for body in bodies_of(board.layout).values()]
        meshes += [kind.mesh for kind in board.kinds]
        triangles = sum(len(mesh.triangles) for mesh in meshes)
        self._cost = _STEPS_FOR_A_LOOK + triangles // _TRIANGLES_IN_A_STEP

    def passing(self, options: Options, targets: Sequence[int], wanted: int) -> Passing:
        """Those of the targets that pass; none as soon as fewer than `wanted` can."""
        if len(self._answers) > _MOST_ANSWERS_KEPT:
            self._answers.clear()
        options, left = tuple(sorted(options)), list(targets)
        for lookout in self._lookouts:
            self.steps += len(left) // 32
            questions = {target: lookout.in_play(options, target) for target in left}
            answers = yield from self._answer(lookout, questions)
            # Furniture that is out of the direct line may still stand before a mirror.
            in_doubt = {target: options for target in left if answers[target] is None}
            answers |= yield from self._answer(lookout, in_doubt)
            left = [target for target in left if answers[target]]
            if len(left) < wanted:
                return []
        return left

    def _answer(
        self, lookout: "_Lookout", questions: dict[int, Options]
    ) -> Generator[None, None, dict[int, bool | None]]:
        door = lookout.door
        new: dict[Options, list[int]] = {}
        for target, options in questions.items():
            if (door, options, target) not in self._answers:
                new.setdefault(options, []).append(target)
        for options, targets in new.items():
            self._ask_sight(lookout, options, targets)
            yield
        return {
            target: self._answers[door, options, target] for target, options in questions.items()
        }

    def _ask_sight(self, lookout: "_Lookout", options: Options, targets: list[int]) -> None:
        board, door = self._board, lookout.door
        sight = sight_of(board.layout.with_poses(board.poses(options)))
        ghosts = [board.targets[target] for target in targets]
        self.steps += self._cost + 3 * len(ghosts)
        seen = sight.look(door, ghosts)
        if self._share is None:
            shown = {name: how.via is Via.MIRROR for name, how in seen.items()}
        else:
            self.steps += self._cost + 10 * len(seen)
            shares, mirrored = sight.shares(door, ghosts), lookout.faces_a_mirror(options)
            shown = {name: mirrored for name in seen if shares[name] >= self._share}
        for target, ghost in zip(targets, ghosts, strict=True):
            answer = None if shown.get(ghost.id) else ghost.id not in shown
            self._answers[door, options, target] = answer


class _Lookout:
    """Which of the free furniture can make a difference to what one door sees of a target."""

    def __init__(self, board: Board, door: Door) -> None:
        self.door = door
        self._board = board
        self._eye = shape_set(board.layout.shape_set).keyhole.eye(door)
        self._in_play: dict[int, frozenset[int]] = {}

    def in_play(self, options: Options, target: int) -> Options:
        if not options:
            return ()
        if target not in self._in_play:
            near = np.flatnonzero(self._near(target)).tolist()
            self._in_play[target] = self._mirrors.union(near)
        in_play = self._in_play[target]
        return tuple(option for option in options if option in in_play)

    def faces_a_mirror(self, options: Iterable[int]) -> bool:
        return self._has_locked_mirror or not self._mirrors.isdisjoint(options)

    def _near(self, target: int) -> Bools:
        """Whether each option's box, grown by the ghost's radius, meets the line to the ghost."""
        ghost = self._board.targets[target]
        assert ghost.pose
        mesh = shape_set(self._board.layout.shape_set).ghosts[ghost.size]
        radius = np.hypot(*mesh.vertices.T[:2]).max() + 0.01
        way = (np.array(ghost.pose.location) - self._eye)[:2]
        sides = self._board.option_boxes + np.array([[-radius], [radius]]) - self._eye[:2]
        times = sides / np.where(way == 0, 1e-30, way)
        enter = times.min(axis=1).max(axis=1, initial=0.0)
        near: Bools = enter <= times.max(axis=1).min(axis=1, initial=1.0)
        return near

    @cached_property
    def _mirrors(self) -> frozenset[int]:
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
