"""A change that leaves a puzzle with one solution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

from ...model import CELLS, DOORS, Colour, Ghost, Layout, Message, Pose, Puzzle, Size
from ...model.progress import Progress, Work
from ...sight.sight import sight_of
from ..grid.draft import Draft
from ..grid.likeness import likeness_of
from ..grid.spots import cell_names, cells_of, solid_cells
from ..solver.solutions import Limits, Poses, Solutions, solve

_MOST_CHANGES = 6
_SAMPLE = 24
_DOING = Message("Looking for a change")


@dataclass(frozen=True)
class Suggestion:
    """The changes, and the puzzle after them, with its one solution in place."""

    changes: tuple[Message, ...]
    layout: Layout
    puzzle: Puzzle

    @property
    def message(self) -> Message:
        return Message("To leave one solution: {changes}", changes=self.changes)


@dataclass(frozen=True)
class _Change:
    """A changed puzzle, and how many of the sampled solutions survive the change."""

    message: Message
    draft: Draft
    survivors: int


def suggest(draft: Draft, solutions: Solutions, steps: int) -> Work[Suggestion | None]:
    """The changes to make: one if that is enough (a door, else a lock, else a ghost), or a few."""
    changes: list[Message] = []
    while len(solutions.listed) > 1 and len(changes) < _MOST_CHANGES:
        sample = solutions.listed[:: -(-len(solutions.listed) // _SAMPLE)]
        best: _Change | None = None
        # None comes between the pieces of work, so that the caller can pause.
        for change in chain(*(each(draft, sample) for each in (_new_doors, _locks, _new_ghosts))):
            yield Progress(_DOING, len(changes) / _MOST_CHANGES)
            if change and 0 < change.survivors < (best.survivors if best else len(sample)):
                best = change
                if best.survivors == 1:
                    break
        if best is None:
            return None
        changes.append(best.message)
        draft = best.draft
        solutions = yield from solve(draft.layout, draft.puzzle, Limits(steps // 10))
    if not solutions.is_unique or not changes:
        return None
    return Suggestion(tuple(changes), draft.layout.with_poses(solutions.listed[0]), draft.puzzle)


def _new_doors(draft: Draft, sample: Sequence[Poses]) -> Iterator[_Change | None]:
    survivors = {door: 0 for door in DOORS if door not in draft.puzzle.doors}
    for poses in sample:
        solved = draft.layout.with_poses(poses)
        free = (piece for piece in solved.furniture if piece.id in poses)
        taken = {cell for piece in free for cell in cells_of(solved, piece)}
        open_doors = [door for door in survivors if door.cell not in taken]
        for door, seen in sight_of(solved).looks(open_doors, solved.ghosts).items():
            survivors[door] += not seen
        yield None
    for door, left in survivors.items():
        yield _Change(Message("let {door} watch too", door=door.name), draft.with_door(door), left)


def _locks(draft: Draft, sample: Sequence[Poses]) -> Iterator[_Change]:
    if len(draft.puzzle.free) < 2:
        return
    layout = draft.layout
    likes = {id_: likeness_of(layout, layout.piece(id_)) for id_ in draft.puzzle.free}
    survivors = Counter((likes[id_], pose) for poses in sample for id_, pose in poses.items())
    for id_, pose in dict.fromkeys(item for poses in sample for item in poses.items()):
        cells = cell_names(layout, layout.piece(id_).at(pose))
        message = Message("lock “{piece}” on {cells}", piece=id_, cells=cells)
        yield _Change(message, draft.with_locked({id_: pose}), survivors[likes[id_], pose])


def _new_ghosts(draft: Draft, sample: Sequence[Poses]) -> Iterator[_Change | None]:
    seats = {
        Ghost(f"{size} {cell.name}", Colour.RED, size, Pose(cell.centre)): cell
        for size in Size
        for cell in CELLS
    }
    survivors: Counter[Ghost] = Counter()
    for poses in sample:
        solved = draft.layout.with_poses(poses)
        taken = {cell for ghost in solved.ghosts for cell in cells_of(solved, ghost)}
        taken |= solid_cells(solved)
        safe = [ghost for ghost, cell in seats.items() if cell not in taken]
        for door in draft.puzzle.doors:
            seen = sight_of(solved).look(door, safe)
            safe = [ghost for ghost in safe if ghost.id not in seen]
            yield None
        survivors.update(safe)
    used = {piece.id for piece in draft.layout.pieces}
    for seat, left in survivors.items():
        names = (f"{seat.colour}-{seat.size}-{number}" for number in count(1))
        ghost = Ghost(next(n for n in names if n not in used), seat.colour, seat.size, seat.pose)
        message = Message(
            "add a locked ghost ({size}) on {cell}", size=seat.size.label, cell=seats[seat].name
        )
        yield _Change(message, draft.with_ghost(ghost), left)
