"""The last word on a lead is sight's. Leads share most of their questions, so answers are kept."""

from collections.abc import Generator, Sequence
from typing import TypeAlias

from ..model.hall import Door
from ..shapes.catalogue import bodies_of
from ..sight.sight import sight_of
from ..sight.sighting import Via
from .board import Board, Cover
from .giveaways import Giveaways
from .lookout import Lookout, Options

# Yields after each piece of work, and returns the targets that pass.
Passing: TypeAlias = Generator[None, None, list[int]]

_STEPS_FOR_A_LOOK = 30
_TRIANGLES_IN_A_STEP = 300
_MOST_ANSWERS_KEPT = 500_000


class Referee:
    """A target passes if no door sees it; or, given a `share`, if none sees that much of it.

    A `cover` changes no answer. It suggests smaller questions, which more leads have in common.
    """

    def __init__(
        self, board: Board, share: float | None = None, cover: Cover | None = None
    ) -> None:
        self.steps = 0
        self._board, self._share = board, share
        self._lookouts = [Lookout(board, door) for door in board.doors]
        self._giveaways = Giveaways(board)
        # By door and target: whether each option may cut all the beams by itself.
        self._screens: dict[Door, list[list[bool]]] = {}
        if cover and board.options:
            self._screens = dict(
                zip(board.doors, (cover.cut == cover.clear).T.tolist(), strict=True)
            )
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
        options = tuple(sorted(options))
        left = self._giveaways.without_the_caught(options, targets)
        for lookout in self._lookouts:
            if len(left) < wanted:
                break
            self.steps += len(left) // 32
            questions = {target: lookout.in_play(options, target) for target in left}
            answers = yield from self._answer(lookout, self._narrowed(lookout, questions))
            unsettled = {target: questions[target] for target in left if not answers[target]}
            answers |= yield from self._answer(lookout, unsettled)
            # Furniture that is out of the direct line may still stand before a mirror.
            in_doubt = {target: options for target in left if answers[target] is None}
            answers |= yield from self._answer(lookout, in_doubt)
            left = [target for target in left if answers[target]]
        return left if len(left) >= wanted else []

    def _narrowed(self, lookout: Lookout, questions: dict[int, Options]) -> dict[int, Options]:
        """What one piece hides by itself stays hidden, whatever joins it that is no mirror."""
        door, narrowed = lookout.door, dict(questions)
        for target, options in questions.items() if self._screens else ():
            for screen in options:
                if self._screens[door][target][screen]:
                    few = tuple(
                        each for each in options if each == screen or each in lookout.mirrors
                    )
                    if self._answers.get((door, few, target), True):
                        narrowed[target] = few
                        break
        return narrowed

    def _answer(
        self, lookout: Lookout, questions: dict[int, Options]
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

    def _ask_sight(self, lookout: Lookout, options: Options, targets: list[int]) -> None:
        board, door = self._board, lookout.door
        sight = sight_of(board.layout.with_poses(board.poses(options)))
        ghosts = [board.targets[target] for target in targets]
        self.steps += self._cost + 3 * len(ghosts)
        seen = sight.look(door, ghosts)
        if self._share is None:
            shown = {name: how.via is Via.MIRROR for name, how in seen.items()}
            for target, ghost in zip(targets, ghosts, strict=True):
                if ghost.id in seen and board.options:
                    self._giveaways.keep(lookout, options, target, seen[ghost.id])
        else:
            self.steps += self._cost + 10 * len(seen)
            shares, mirrored = sight.shares(door, ghosts), lookout.faces_a_mirror(options)
            shown = {name: mirrored for name in seen if shares[name] >= self._share}
        for target, ghost in zip(targets, ghosts, strict=True):
            answer = None if shown.get(ghost.id) else ghost.id not in shown
            self._answers[door, options, target] = answer
