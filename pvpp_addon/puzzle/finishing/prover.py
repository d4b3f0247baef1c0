"""Proving a plan by sight, the solver and the deducer. What a failure shows is remembered."""

from collections.abc import Sequence
from dataclasses import replace

from ...model import DOORS, Furniture, Ghost, Layout, Message, Progress, Work
from ...rules.placement import problems
from ...sight.sight import sight_of
from ...sight.sighting import Via
from ..analysis.fairness import NUDGES, fairness, near_misses
from ..analysis.level import level_of
from ..deducer.explain import explain
from ..grid.draft import Draft
from ..grid.spots import unsolved
from ..solver.board import Board
from ..solver.solutions import BRIEF_STEPS, Limits, Poses, solve
from .estimate import Estimator
from .place_table import PlaceTable
from .plan import Plan

# A puzzle that is slow to prove would be slow to give a hint for.
_LIMITS = Limits(steps=12_000, listed=4, enough=4)
_LOOKING = Progress(Message("Looking for rival solutions"), 0.0)


class Prover:
    def __init__(self, table: PlaceTable, estimator: Estimator, level: int | None) -> None:
        self._table, self._estimator, self._level = table, estimator, level
        self._problems = _locked_problems(table.draft)
        self._looked_at: set[tuple[frozenset[int], tuple[int, ...], tuple[int, ...]]] = set()

    def proved(self, plan: Plan) -> Work[Draft | None]:
        """The plan as a draft with its level, if it is fair, and deducible at that level."""
        draft = self._table.draft_of(plan)
        layout, puzzle = draft.layout, draft.puzzle
        if (yield from self._shows_a_ghost(plan, plan.arrangement)):
            return None
        solutions = yield from solve(layout, puzzle, _LIMITS)
        if not solutions.is_unique:
            self._note_rivals(layout, solutions.listed)
            return None
        if (yield from self._is_fragile(plan)):
            return None
        misses, complete = yield from near_misses(layout, puzzle, solutions, _LIMITS, most=1)
        if misses or not complete:
            self._note_rivals(layout, [miss.poses for miss in misses])
            return None
        explanation = yield from explain(layout, puzzle)
        level = level_of(explanation)
        if not explanation.deducible or self._level not in (None, level):
            self._estimator.note_missed_level(plan)
            return None
        key, solution = Board(layout, puzzle).key, solutions.listed[0]
        intended = {piece: pose for piece in solution if (pose := layout.piece(piece).pose)}
        if key(solution) != key(intended) or not _locked_problems(draft) <= self._problems:
            return None
        return Draft(layout, replace(puzzle, level=level))

    def look_for_reflections(self, plan: Plan, arrangements: Sequence[list[int]]) -> Work[None]:
        """Beams know nothing of mirrors: let sight say which of some rivals a reflection ends."""
        seats = tuple(ghost.place for ghost in plan.ghosts)
        for arrangement in arrangements:
            if (question := (plan.doors, seats, tuple(arrangement))) not in self._looked_at:
                self._looked_at.add(question)
                yield from self._shows_a_ghost(plan, arrangement)

    def _is_fragile(self, plan: Plan) -> Work[bool]:
        """`fairness.fragile_pieces`, but each ghost that shows is written in the table."""
        if plan.free_counts[1] and (yield from self._shows_a_ghost(plan, plan.arrangement, NUDGES)):
            return True
        for nudge in reversed(NUDGES):
            for part in plan.furniture:
                nudged = {part.place: nudge}
                if part.free and (
                    yield from self._shows_a_ghost(plan, plan.arrangement, (), nudged)
                ):
                    return True
        return False

    def _shows_a_ghost(
        self,
        plan: Plan,
        arrangement: list[int],
        ghost_nudges: Sequence[tuple[float, float]] = (),
        nudged: dict[int, tuple[float, float]] | None = None,
    ) -> Work[bool]:
        yield _LOOKING
        table, seats = self._table, dict[str, int]()
        furniture: list[Furniture] = []
        ghosts: list[Ghost] = []
        for place in arrangement:
            piece = table.candidates[place]
            assert piece.pose
            pose = piece.pose.shifted(*(nudged or {}).get(place, (0.0, 0.0)))
            furniture.append(replace(piece, id=str(len(furniture)), pose=pose))
        for part in plan.ghosts:
            ghost = table.seats[part.place]
            assert ghost.pose
            for nudge in ghost_nudges if part.free and ghost_nudges else [(0.0, 0.0)]:
                seats[name := str(len(ghosts))] = part.place
                ghosts.append(replace(ghost, id=name, pose=ghost.pose.shifted(*nudge)))
        sight = sight_of(replace(table.draft.layout, furniture=tuple(furniture)))
        looks = sight.looks([DOORS[door] for door in sorted(plan.doors)], ghosts)
        for door, seen in looks.items():
            for name, sighting in seen.items():
                if sighting.via is Via.MIRROR or arrangement == plan.arrangement:
                    table.note_sighting(DOORS.index(door), seats[name], arrangement, sighting.via)
        return any(looks.values())

    def _note_rivals(self, layout: Layout, rivals: Sequence[Poses]) -> None:
        for poses in rivals:
            placed = (piece.at(poses[piece.id]) for piece in layout.furniture if piece.id in poses)
            self._estimator.note_rival([self._table.candidate_of(piece) for piece in placed])


def as_it_is(draft: Draft, level: int | None) -> Work[Draft | None]:
    """The draft with its level and its solution in place, if it needs no change."""
    layout, puzzle = draft.layout, draft.puzzle
    limits = Limits(BRIEF_STEPS, enough=2)
    solutions = yield from solve(layout, puzzle, limits)
    if not (solutions.is_unique and (yield from fairness(layout, puzzle, solutions, limits)).fair):
        return None
    explanation = yield from explain(layout, puzzle)
    if not explanation.deducible or level not in (None, its_level := level_of(explanation)):
        return None
    return Draft(layout.with_poses(solutions.listed[0]), replace(puzzle, level=its_level))


def _locked_problems(draft: Draft) -> set[tuple[str, frozenset[str]]]:
    """What the locked pieces do wrong, such as a ghost that floats now that its table has gone."""
    found = problems(unsolved(draft.layout, draft.puzzle))
    return {(problem.rule, frozenset(problem.pieces)) for problem in found}
