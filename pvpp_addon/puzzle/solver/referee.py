"""Judges arrangements by sight. They share most of their questions, so answers are kept."""

from collections.abc import Generator, Sequence
from typing import TypeAlias

from ...model import Door
from ...shapes.catalogue import bodies_of
from ...sight.sight import sight_of
from ...sight.sighting import Via
from .board import Board, Cover
from .door_filter import Candidates, DoorFilter
from .sighting_cache import SightingCache

# Yields after each piece of work, and returns the targets that pass.
Passing: TypeAlias = Generator[None, None, list[int]]
# By target: the candidates to judge it behind.
Questions: TypeAlias = dict[int, Candidates]

_STEPS_FOR_A_LOOK = 30
_TRIANGLES_IN_A_STEP = 300
_MOST_ANSWERS_KEPT = 500_000


class Referee:
    """Passes a target if no door sees it; or, given a `share`, if none sees that much of it.

    A `cover` changes no answer. It suggests smaller questions, which recur more often.
    """

    def __init__(
        self, board: Board, share: float | None = None, cover: Cover | None = None
    ) -> None:
        self.steps = 0
        self._board, self._share = board, share
        self._door_filters = [DoorFilter(board, door) for door in board.doors]
        self._sighting_cache = SightingCache(board)
        # By door and target: whether each candidate may cut all the beams by itself.
        self._screens: dict[Door, list[list[bool]]] = {}
        if cover and board.candidates:
            cuts_all = (cover.cut == cover.clear).T.tolist()
            self._screens = dict(zip(board.doors, cuts_all, strict=True))
        # Whether a target passes, or None if it shows and a mirror may be to blame.
        self._answers: dict[tuple[Door, Candidates, int], bool | None] = {}
        meshes = [body.mesh for body in bodies_of(board.layout).values()]
        meshes += [group.mesh for group in board.groups]
        triangles = sum(len(mesh.triangles) for mesh in meshes)
        self._cost = _STEPS_FOR_A_LOOK + triangles // _TRIANGLES_IN_A_STEP

    def passing(self, candidates: Candidates, targets: Sequence[int], wanted: int) -> Passing:
        """The targets that pass; an empty list as soon as fewer than `wanted` can."""
        if len(self._answers) > _MOST_ANSWERS_KEPT:
            self._answers.clear()
        candidates = tuple(sorted(candidates))
        left = self._sighting_cache.uncaught(candidates, targets)
        for door_filter in self._door_filters:
            if len(left) < wanted:
                break
            self.steps += len(left) // 32
            questions = {target: door_filter.in_play(candidates, target) for target in left}
            answers = yield from self._answer(door_filter, self._narrowed(door_filter, questions))
            unsettled = {target: questions[target] for target in left if not answers[target]}
            answers |= yield from self._answer(door_filter, unsettled)
            # Furniture that is out of the direct line may still stand before a mirror.
            in_doubt = {target: candidates for target in left if answers[target] is None}
            answers |= yield from self._answer(door_filter, in_doubt)
            left = [target for target in left if answers[target]]
        return left if len(left) >= wanted else []

    def _narrowed(self, door_filter: DoorFilter, questions: Questions) -> Questions:
        """Smaller questions: what one piece hides stays hidden, unless a mirror joins it."""
        door, mirrors, narrowed = door_filter.door, door_filter.mirrors, dict(questions)
        for target, candidates in questions.items() if self._screens else ():
            for screen in candidates:
                if self._screens[door][target][screen]:
                    few = tuple(each for each in candidates if each == screen or each in mirrors)
                    if self._answers.get((door, few, target), True):
                        narrowed[target] = few
                        break
        return narrowed

    def _answer(
        self, door_filter: DoorFilter, questions: Questions
    ) -> Generator[None, None, dict[int, bool | None]]:
        door = door_filter.door
        new: dict[Candidates, list[int]] = {}
        for target, candidates in questions.items():
            if (door, candidates, target) not in self._answers:
                new.setdefault(candidates, []).append(target)
        for candidates, targets in new.items():
            self._look(door_filter, candidates, targets)
            yield
        return {target: self._answers[door, questions[target], target] for target in questions}

    def _look(self, door_filter: DoorFilter, candidates: Candidates, targets: list[int]) -> None:
        board, door = self._board, door_filter.door
        sight = sight_of(board.layout.with_poses(board.poses(candidates)))
        ghosts = [board.targets[target] for target in targets]
        self.steps += self._cost + 3 * len(ghosts)
        seen = sight.look(door, ghosts)
        if self._share is None:
            shown = {name: how.via is Via.MIRROR for name, how in seen.items()}
            for target, ghost in zip(targets, ghosts, strict=True):
                if ghost.id in seen and board.candidates:
                    self._sighting_cache.keep(door_filter, candidates, target, seen[ghost.id])
        else:
            self.steps += self._cost + 10 * len(seen)
            shares, mirrored = sight.shares(door, ghosts), door_filter.faces_a_mirror(candidates)
            shown = {name: mirrored for name in seen if shares[name] >= self._share}
        for target, ghost in zip(targets, ghosts, strict=True):
            answer = None if shown.get(ghost.id) else ghost.id not in shown
            self._answers[door, candidates, target] = answer
