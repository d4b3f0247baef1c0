"""Random changes to a plan, each with a fair chance of helping. None touches what is pinned."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

import numpy as np

from ...model import CELLS, DOORS, Floats, Ints, Size, int_range
from .estimate import FEW_BEAMS, Estimate, is_legal, open_candidates
from .place_table import PlaceTable
from .plan import ADDED, Part, Plan

Item = TypeVar("Item")

_GRID_SEATS = int_range(len(Size) * len(CELLS))
_DOORS_TRIED = 5
_MOST_RIVALS_WEIGHED = 24


class Mover:
    """Makes plans for one draft. A try that comes to nothing returns None."""

    def __init__(
        self, table: PlaceTable, pinned: frozenset[int], pinned_doors: frozenset[int], rng: Random
    ) -> None:
        self._table, self._pinned, self._pinned_doors, self._rng = table, pinned, pinned_doors, rng
        self._doors = frozenset(map(DOORS.index, table.draft.puzzle.doors))
        self._moves: dict[Callable[[Plan, Estimate], Plan | None], int] = {
            self._move_furniture: 5,
            self._give_a_job: 2,
            self._seat_ghost: 5,
            self._change_door: 4,
            self._free_or_lock: 2,
            self._remove: 1,
            self._add_furniture: 1,
            self._take_back: 3,
        }

    def first(self) -> Plan | None:
        """The draft with its free pieces somewhere, and without those that have no room."""
        table, parts = self._table, [*self._table.originals.values()]
        plan = Plan(self._doors, frozenset(part for part in parts if not part.free))
        self._rng.shuffle(parts)
        solid = np.bitwise_or.reduce(table.solid_cells[plan.arrangement])
        for ghost in plan.ghosts:
            if table.seat_cells[ghost.place] & solid and ghost.number not in self._pinned:
                plan = plan.swapping(ghost, None)
        for part in sorted(
            parts, key=lambda part: (part.is_ghost, part.number not in self._pinned)
        ):
            if not part.free:
                continue
            if placed := self._placed(plan, part):
                plan = plan.swapping(None, placed)
            elif part.number in self._pinned:
                return None
        return plan

    def changed(self, plan: Plan, estimate: Estimate) -> Plan | None:
        (move,) = self._rng.choices([*self._moves], [*self._moves.values()])
        changed = move(plan, estimate)
        return changed if changed and changed != plan and is_legal(self._table, changed) else None

    def _move_furniture(self, plan: Plan, _: Estimate) -> Plan | None:
        """Lift one or two pieces, and put each back where it hides the most."""
        movable = [part for part in plan.furniture if part.free or self._may_change(part)]
        lifted = self._rng.sample(movable, min(len(movable), self._rng.choice((1, 1, 2))))
        plan = replace(plan, parts=plan.parts.difference(lifted))
        for part in lifted:
            if (placed := self._placed(plan, part)) is None:
                return None
            plan = plan.swapping(None, placed)
        return plan

    def _give_a_job(self, plan: Plan, estimate: Estimate) -> Plan | None:
        """Move a free piece, and seat a ghost that it hides there and in few other places."""
        if (part := self._one_of([part for part in plan.furniture if part.free])) is None:
            return None
        rest, ghost = plan.swapping(part, None), self._ghost_to_seat(plan, estimate)
        rest = rest.swapping(ghost, None)
        candidates = open_candidates(self._table, rest, part)
        needed = [each.place for each in rest.ghosts if each not in estimate.seen]
        clear = self._clear_with(rest, needed, candidates).max(axis=(0, 1), initial=0)
        candidates, are_safe = candidates[clear <= FEW_BEAMS], clear[clear <= FEW_BEAMS] == 0
        seats = self._open_seats(rest, ghost)
        clear = self._clear_with(rest, seats, candidates).max(axis=0)
        rows, columns = np.nonzero((clear == 0) & are_safe)
        if not len(rows):
            return None
        chosen = self._among_least(np.log2((clear <= FEW_BEAMS).sum(axis=1)[rows]), 1.0)
        rest = rest.swapping(None, part._replace(place=int(candidates[columns[chosen]])))
        return rest.swapping(None, ghost._replace(place=int(seats[rows[chosen]])))

    def _seat_ghost(self, plan: Plan, estimate: Estimate) -> Plan | None:
        """Add, move or resize a ghost, to a safe seat that few of the rivals hide."""
        ghost = self._ghost_to_seat(plan, estimate)
        rest = plan.swapping(ghost, None)
        seats = self._open_seats(rest, ghost)
        for door in sorted(plan.doors):
            seats = seats[self._table.clear([door], seats, _intended(plan))[0, :, 0] == 0]
        if not len(seats):
            return None
        rivals = estimate.rivals[:: 1 + len(estimate.rivals) // _MOST_RIVALS_WEIGHED]
        left = (self._table.clear(plan.doors, seats, rivals) <= FEW_BEAMS).all(axis=0).sum(axis=1)
        chosen = self._among_least(np.log2(1 + left), 1.5)
        return rest.swapping(None, ghost._replace(place=int(seats[chosen])))

    def _change_door(self, plan: Plan, _: Estimate) -> Plan | None:
        """Add, move or remove a door. A new one is the one of a few that sees the fewest ghosts."""
        doors, roll = plan.doors, self._rng.random()
        if roll < 0.6:
            doors -= {self._one_of(sorted(doors - self._pinned_doors))}
        if roll > 0.1 and (others := [d for d in range(len(DOORS)) if d not in plan.doors]):
            tried = sorted(self._rng.sample(others, min(len(others), _DOORS_TRIED)))
            clear = self._table.clear(tried, [each.place for each in plan.ghosts], _intended(plan))
            doors |= {tried[self._among_least((clear > 0).sum(axis=(1, 2)), 1.2)]}
        return replace(plan, doors=doors)

    def _free_or_lock(self, plan: Plan, _: Estimate) -> Plan | None:
        if (part := self._one_of([*filter(self._may_change, sorted(plan.parts))])) is None:
            return None
        rest, part = plan.swapping(part, None), part._replace(free=not part.free)
        on_grid = _GRID_SEATS if part.is_ghost else self._table.like[part.place]
        placed = part if part.place in on_grid else self._placed(rest, part)
        return placed and rest.swapping(None, placed)

    def _remove(self, plan: Plan, estimate: Estimate) -> Plan | None:
        parts = estimate.seen if estimate.seen and self._rng.random() < 0.7 else sorted(plan.parts)
        return plan.swapping(self._one_of([*filter(self._may_change, parts)]), None)

    def _add_furniture(self, plan: Plan, _: Estimate) -> Plan | None:
        used = {self._table.candidates[place].shape for place in plan.arrangement}
        spares = (int(like[0]) for like in self._table.spares)
        unused = [place for place in spares if self._table.candidates[place].shape not in used]
        if (place := self._one_of(unused)) is None:
            return None
        part = Part(ADDED, place, free=self._rng.random() < 0.7, is_ghost=False)
        return plan.swapping(None, self._placed(plan, part))

    def _take_back(self, plan: Plan, _: Estimate) -> Plan | None:
        """Undo one change."""
        originals = self._table.originals
        removed = sorted(originals.keys() - {part.number for part in plan.parts})
        changes: list[tuple[Part | None, Part | None]] = [(None, originals[n]) for n in removed]
        changes += [
            (part, originals.get(part.number))
            for part in sorted(plan.parts)
            if not self._table.is_kept(part)
        ]
        added, dropped = sorted(plan.doors - self._doors), sorted(self._doors - plan.doors)
        if (count := len(changes) + max(len(added), len(dropped))) == 0:
            return None
        if (chosen := self._rng.randrange(count)) >= len(changes):
            back = self._rng.sample(dropped, min(len(dropped), 1))
            return replace(plan, doors=(plan.doors - {self._one_of(added)}).union(back))
        now, original = changes[chosen]
        rest = plan.swapping(now, None)
        if original and original.free:
            original = self._placed(rest, original)
        return rest.swapping(None, original)

    def _ghost_to_seat(self, plan: Plan, estimate: Estimate) -> Part:
        """One that is seen, or any, or else a new one: a removed one, if there is one."""
        ghosts = estimate.seen if estimate.seen and self._rng.random() < 0.6 else plan.ghosts
        ghost = self._one_of([each for each in ghosts if each.free or self._may_change(each)])
        if ghost and (ghosts is estimate.seen or self._rng.random() < 0.5):
            return ghost
        present = {part.number for part in plan.parts}
        removed = (n for n, p in self._table.originals.items() if p.is_ghost and n not in present)
        return Part(next(removed, ADDED), -1, free=self._rng.random() < 0.15, is_ghost=True)

    def _open_seats(self, plan: Plan, ghost: Part, *, resized: bool = True) -> Ints:
        table, seats = self._table, _GRID_SEATS
        closed = np.bitwise_or.reduce(table.seat_cells[[each.place for each in plan.ghosts]])
        closed |= np.bitwise_or.reduce(table.solid_cells[plan.arrangement])
        keeps_size = ghost.free and table.is_kept(ghost) and self._rng.random() < 0.7
        if keeps_size or not (resized and self._may_change(ghost)):
            size = list(Size).index(table.seats[ghost.place].size)
            seats = seats[seats // len(CELLS) == size]
        return seats.compress(table.seat_cells[seats] & closed == 0)

    def _placed(self, plan: Plan, part: Part) -> Part | None:
        """A part that the plan lacks, on one of the places that leave the least in sight."""
        if part.is_ghost:
            places = self._open_seats(plan, part, resized=False)
            clear = self._table.clear(plan.doors, places, _intended(plan))[:, :, 0]
            costs = (clear > 0).sum(axis=0) * 2.0
        else:
            places = open_candidates(self._table, plan, part)
            clear = self._clear_with(plan, [ghost.place for ghost in plan.ghosts], places)
            costs = (clear > 0).any(axis=0).sum(axis=0) + (clear > 0).sum(axis=(0, 1)) / 2
        if not len(places):
            return None
        return part._replace(place=int(places[self._among_least(costs, 1.8)]))

    def _clear_with(self, plan: Plan, seats: Sequence[int] | Ints, candidates: Ints) -> Ints:
        """The clear beams with each of some candidates added to the plan's furniture."""
        standing = _intended(plan).repeat(len(candidates), axis=0)
        return self._table.clear(plan.doors, seats, np.column_stack([standing, candidates]))

    def _among_least(self, costs: Ints | Floats, slack: float) -> int:
        """The index of a cost that is within a random part of `slack` of the least."""
        near = np.flatnonzero(costs <= costs.min() + slack * self._rng.random())
        return int(near[self._rng.randrange(len(near))])

    def _may_change(self, part: Part) -> bool:
        return part.number not in self._pinned

    def _one_of(self, items: Sequence[Item]) -> Item | None:
        return self._rng.choice(items) if items else None


def _intended(plan: Plan) -> Ints:
    return np.array([plan.arrangement], dtype=np.intp)
