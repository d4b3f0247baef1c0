"""How far a plan is from a finished puzzle, in changes. It goes by beams alone, so it is quick."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import factorial, log2, prod

import numpy as np

from ...model import CELLS, DOORS, Bools, Floats, Ints, int_range
from ..grid.spots import cell_bits
from .place_table import PlaceTable
from .plan import Part, Plan

# A ghost with no more clear beams than this, out of 64, may well look hidden.
FEW_BEAMS = 6

_DOOR_CELLS = [cell_bits([door.cell]) for door in DOORS]
# The steps that the puzzles of each level usually have: two for furniture and one for a ghost.
_USUAL_STEPS = {1: (1, 2), 2: (3, 5), 3: (5, 8), 4: (7, 12)}
# What each flaw counts for. Each is more than the one change that may mend it.
_SEEN_GHOST, _SEEN_PINNED_GHOST, _SEEN_LINE = 1.4, 4.0, 0.3
_RIVALS, _DOUBLED_RIVALS = 1.3, 0.35
_STEP_OFF_LEVEL, _MISSED_LEVEL = 2.5, 0.15
_MOST_RIVALS_KEPT = 200


@dataclass(frozen=True, eq=False)
class Estimate:
    """`rivals` are other arrangements that look right. `flaws` counts them, and all else."""

    changes: int
    flaws: float
    off_level: float
    seen: list[Part]
    rivals: Ints
    has_spare_seats: bool

    @property
    def total(self) -> float:
        return self.changes + self.flaws + self.off_level


class Estimator:
    """Estimates the plans for one draft, and learns from those that fail their proof."""

    def __init__(self, table: PlaceTable, pinned: frozenset[int], level: int | None) -> None:
        self._table, self._pinned, self._level = table, pinned, level
        self._doors = frozenset(map(DOORS.index, table.draft.puzzle.doors))
        self._known_rivals: dict[tuple[int, ...], list[list[int]]] = defaultdict(list)
        self._missed_levels = Counter[tuple[int, int]]()

    def changes(self, plan: Plan) -> int:
        """Each piece that differs from the draft is one change, and so is a door that moves."""
        doors = max(len(plan.doors - self._doors), len(self._doors - plan.doors))
        removed = self._table.originals.keys() - {part.number for part in plan.parts}
        return doors + len(removed) + sum(not self._table.is_kept(part) for part in plan.parts)

    def off_level(self, plan: Plan) -> float:
        furniture, ghosts = counts = plan.free_counts
        steps = 2 * furniture + ghosts
        least, most = _USUAL_STEPS[self._level] if self._level else (1, steps)
        beyond = max(least - steps, steps - most, 0)
        return _STEP_OFF_LEVEL * beyond + _MISSED_LEVEL * self._missed_levels[counts]

    def estimate(self, plan: Plan) -> Estimate:
        ghosts, (arrangements, groups) = plan.ghosts, self._arrangements(plan)
        clear = self._table.clear(plan.doors, [ghost.place for ghost in ghosts], arrangements)
        lines_seen = (clear[:, :, 0] > 0).sum(axis=0).tolist()
        seen = [ghost for ghost, lines in zip(ghosts, lines_seen, strict=True) if lines]
        flaws = _SEEN_LINE * sum(lines_seen)
        flaws += sum(_SEEN_PINNED_GHOST if g.number in self._pinned else _SEEN_GHOST for g in seen)

        # A ghost that is seen will move or go, so it rules nothing out.
        locked = [row for row, ghost in enumerate(ghosts) if not (ghost.free or ghost in seen)]
        rows = np.flatnonzero((clear[:, locked] <= FEW_BEAMS).all(axis=(0, 1)))
        ways = self._seatings(plan, arrangements[rows])
        rivals = rows[1:][ways[1:] > 0]
        for number in (*np.bincount(groups[rivals]).tolist(), ways[0] - 1):
            flaws += _RIVALS + _DOUBLED_RIVALS * log2(number) if number >= 1 else 0
        changes, off_level = self.changes(plan), self.off_level(plan)
        return Estimate(changes, flaws, off_level, seen, arrangements[rivals], ways[0] > 1)

    def note_rival(self, candidates: list[int]) -> None:
        """The solver has found these places for the free furniture."""
        known, rival = self._known_rivals[self._kinds(candidates)], sorted(candidates)
        if rival not in known:
            known[:] = [*known[-_MOST_RIVALS_KEPT:], rival]

    def note_missed_level(self, plan: Plan) -> None:
        self._missed_levels[plan.free_counts] += 1

    def _kinds(self, candidates: list[int]) -> tuple[int, ...]:
        return tuple(sorted(int(self._table.like[each][0]) for each in candidates))

    def _arrangements(self, plan: Plan) -> tuple[Ints, Ints]:
        """The intended one, each free piece elsewhere and the known rivals; and their groups."""
        table, furniture = self._table, plan.furniture
        intended = np.array([plan.arrangement], dtype=np.intp)
        free = [column for column, part in enumerate(furniture) if part.free]
        groups = [intended]
        for column in free:
            others = open_candidates(table, plan, furniture[column])
            others = others[others != furniture[column].place]
            groups.append(intended.repeat(len(others), axis=0))
            groups[-1][:, column] = others
        places = sorted(furniture[column].place for column in free)
        if known := self._known_rivals.get(self._kinds(places)):
            rivals, locked = np.array(known), [part for part in furniture if not part.free]
            is_open = _are_open(table, plan, rivals, locked).all(axis=1)
            rivals = rivals[is_open & ((rivals[:, :, None] != places).all(axis=2).sum(axis=1) > 1)]
            groups.append(intended.repeat(len(rivals), axis=0))
            groups[-1][:, free] = rivals
        return np.concatenate(groups), int_range(len(groups)).repeat([*map(len, groups)])

    def _seatings(self, plan: Plan, arrangements: Ints) -> Floats:
        """About how many ways each arrangement has to seat the free ghosts."""
        table, ways, seated = self._table, np.ones(len(arrangements)), 0
        sizes = Counter(ghost.place // len(CELLS) for ghost in plan.ghosts if ghost.free)
        locked = table.seat_cells[[ghost.place for ghost in plan.ghosts if not ghost.free]]
        closed = np.bitwise_or.reduce(table.solid_cells[arrangements], axis=1)
        closed |= np.bitwise_or.reduce(locked)
        # The largest first: a cell that hides it would hide the smaller ones too.
        for size, wanted in sorted(sizes.items()):
            seats = size * len(CELLS) + int_range(len(CELLS))
            hidden = (table.clear(plan.doors, seats, arrangements) <= FEW_BEAMS).all(axis=0)
            safe = (hidden & (table.seat_cells[seats, None] & closed == 0)).sum(axis=0)
            for _ in range(wanted):
                ways *= np.maximum(safe - seated, 0)
                seated += 1
        return ways / prod(map(factorial, sizes.values()))


def open_candidates(table: PlaceTable, plan: Plan, part: Part) -> Ints:
    """The candidates that a piece of furniture may take while the others stay."""
    like = table.like[part.place]
    others = [other for other in plan.furniture if other != part]
    return like.compress(_are_open(table, plan, like, others))


def is_legal(table: PlaceTable, plan: Plan) -> bool:
    """Whether it is a puzzle whose pieces have room. Those locked as they were may overlap."""
    if not (plan.doors and plan.ghosts and any(plan.free_counts)):
        return False
    solid = int(np.bitwise_or.reduce(table.solid_cells[plan.arrangement]))
    for parts, cells, taken in (
        (plan.furniture, table.cells, _barred(plan)),
        (plan.ghosts, table.seat_cells, solid),
    ):
        for part in sorted(parts, key=lambda part: part.free or not table.is_kept(part)):
            closed = taken if part.free or not table.is_kept(part) else solid * part.is_ghost
            if closed & int(cells[part.place]):
                return False
            taken |= int(cells[part.place])
    return True


def _barred(plan: Plan) -> int:
    return sum({_DOOR_CELLS[door] for door in plan.doors})


def _are_open(table: PlaceTable, plan: Plan, candidates: Ints, standing: list[Part]) -> Bools:
    taken = np.bitwise_or.reduce(table.cells[[part.place for part in standing]])
    locked = table.seat_cells[[ghost.place for ghost in plan.ghosts if not ghost.free]]
    clashes = table.cells[candidates] & (taken | np.uint64(_barred(plan)))
    are_open: Bools = clashes | table.solid_cells[candidates] & np.bitwise_or.reduce(locked) == 0
    return are_open
