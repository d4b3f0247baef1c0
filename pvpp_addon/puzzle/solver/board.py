"""A grid puzzle as the solver sees it: what may stand where, and which beams that cuts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from ...geometry.body import Body
from ...model import (
    Bools,
    Cell,
    Floats,
    Furniture,
    Ghost,
    Layout,
    Mesh,
    Message,
    Pose,
    Puzzle,
    Size,
)
from ...model.progress import Progress, Work
from ...shapes.catalogue import body_of
from ..grid.attempt import locked_problems
from ..grid.likeness import Likeness, likeness_of
from ..grid.spots import Spot, all_spots, cell_bits, legal_spots, unsolved
from .beams import Beams, fan_to
from .voxel_stacks import SLOTS, VoxelStacks, fixed_stacks, grid_stacks, slot_of

_PREPARING = Message("Tracing the lines of sight")
_NEAR = 0.01


@dataclass(frozen=True)
class ShapeGroup:
    """Free furniture that is alike. Which piece takes which spot makes no difference."""

    likeness: Likeness
    pieces: tuple[Furniture, ...]

    @property
    def mesh(self) -> Mesh:
        return self.likeness.mesh


@dataclass(frozen=True)
class Candidate:
    """A legal spot for the group with that number."""

    group: int
    spot: Spot


class Board:
    """A puzzle's candidates and targets, which the solver names by their numbers.

    `targets` are the locked ghosts, then the seats: a free ghost's size on a legal cell.
    """

    def __init__(self, layout: Layout, puzzle: Puzzle) -> None:
        self.layout = unsolved(layout, puzzle)
        self.doors = tuple(dict.fromkeys(puzzle.doors))
        self.problems = locked_problems(layout, puzzle)

        alike: dict[Likeness, list[Furniture]] = {}
        for piece in layout.furniture:
            if piece.id in puzzle.free:
                alike.setdefault(likeness_of(layout, piece), []).append(piece)
        self.groups = tuple(ShapeGroup(like, tuple(pieces)) for like, pieces in alike.items())
        self.candidates = tuple(
            Candidate(number, spot)
            for number, group in enumerate(self.groups)
            for spot in legal_spots(layout, puzzle, group.pieces[0])
        )

        self.free_ghosts: dict[Size, list[Ghost]] = {}
        for ghost in layout.ghosts:
            if ghost.id in puzzle.free:
                self.free_ghosts.setdefault(ghost.size, []).append(ghost)
        targets = [ghost for ghost in self.layout.ghosts if body_of(layout, ghost)]
        self.locked_ghosts = len(targets)
        self.seat_cells: dict[int, Cell] = {}
        for ghost, *_ in self.free_ghosts.values():
            for spot in legal_spots(layout, puzzle, ghost):
                self.seat_cells[len(targets)] = spot.corner
                targets.append(ghost.at(spot.pose))
        self.targets = tuple(
            Ghost(str(number), ghost.colour, ghost.size, ghost.pose)
            for number, ghost in enumerate(targets)
        )

    @cached_property
    def candidate_cells(self) -> Beams:
        """The cells of each candidate, a bit for each."""
        return np.array([cell_bits(each.spot.cells) for each in self.candidates], dtype=np.uint64)

    @cached_property
    def leaves_room(self) -> Bools:
        """By candidate and target: false where a solid piece would take a seat's cell."""
        solid = [self.groups[each.group].likeness.solid for each in self.candidates]
        seats = np.zeros(len(self.targets), dtype=np.uint64)
        for seat, cell in self.seat_cells.items():
            seats[seat] = cell_bits([cell])
        taken = self.candidate_cells * np.array(solid, dtype=np.uint64)
        room: Bools = taken[:, None] & seats == 0
        return room

    def candidates_near(self, start: Floats, end: Floats, radius: float = 0.0) -> list[int]:
        """The candidates whose box, seen from above, may come within `radius` of a segment."""
        way, reach = (end - start)[:2], radius + _NEAR
        sides = self._candidate_boxes + np.array([[-reach], [reach]]) - start[:2]
        times = sides / np.where(way == 0, 1e-30, way)
        enter = times.min(axis=1).max(axis=1, initial=0.0)
        leave = times.max(axis=1).min(axis=1, initial=1.0)
        near: list[int] = np.flatnonzero(enter <= leave).tolist()
        return near

    @cached_property
    def _candidate_boxes(self) -> Floats:
        """The lowest and the highest x and y of each candidate: (n, 2, 2)."""
        turned: dict[tuple[int, int], Floats] = {}
        boxes = np.empty((len(self.candidates), 2, 2))
        for box, candidate in zip(boxes, self.candidates, strict=True):
            pose, like = candidate.spot.pose, (candidate.group, candidate.spot.turns)
            if like not in turned:
                turned[like] = Body(self.groups[candidate.group].mesh, pose).bounds - pose.location
            box[:] = (turned[like] + pose.location)[:, :2]
        return boxes

    def poses(self, candidates: Iterable[int], seats: Iterable[int] = ()) -> dict[str, Pose]:
        """The free pieces on some candidates and seats, by id."""
        furniture = [iter(group.pieces) for group in self.groups]
        ghosts = {size: iter(ghosts) for size, ghosts in self.free_ghosts.items()}
        poses = {}
        for candidate in (self.candidates[number] for number in sorted(candidates)):
            poses[next(furniture[candidate.group]).id] = candidate.spot.pose
        for seat in sorted(seats):
            poses[next(ghosts[self.targets[seat].size]).id] = Pose(self.seat_cells[seat].centre)
        return poses

    def key(self, poses: Mapping[str, Pose]) -> frozenset[tuple[Likeness, Pose]]:
        """A key that two placements share when they differ only by a swap of like pieces."""
        layout = self.layout
        return frozenset((likeness_of(layout, layout.piece(id_)), at) for id_, at in poses.items())


@dataclass(frozen=True, eq=False)
class Cover:
    """Sets of beams, by target and door.

    `whole` pass the keyhole, and `clear` the locked furniture too. `cut` has an index before those:
    the candidate that may stop them.
    """

    whole: Beams
    clear: Beams
    cut: Beams

    @staticmethod
    def unknown(board: Board) -> "Cover":
        """A cover with no beams, which leaves every verdict to sight."""
        clear = np.zeros((len(board.targets), 1), dtype=np.uint64)
        return Cover(clear, clear, np.zeros((len(board.candidates), *clear.shape), dtype=np.uint64))


def cover_of(board: Board, own_padding: int = 0) -> Work[Cover]:
    """Trace a board's beams. The designer's own shapes get `own_padding` more voxels round them."""
    padding = defaultdict(int, {shape.mesh: own_padding for shape in board.layout.shapes.values()})
    locked: list[tuple[VoxelStacks, int]] = []
    for piece in board.layout.furniture:
        if body := body_of(board.layout, piece):
            yield Progress(_PREPARING, 0.0)
            locked.append(locked_stacks(body.mesh, body.pose, padding[body.mesh]))
    free: dict[int, VoxelStacks] = {}
    for group in sorted({candidate.group for candidate in board.candidates}):
        yield Progress(_PREPARING, 0.0)
        mesh = board.groups[group].mesh
        free[group] = grid_stacks(mesh, padding[mesh])
    shapes = list(dict.fromkeys([*(stacks for stacks, _ in locked), *free.values()]))

    touched: list[list[Beams]] = []
    clear = np.zeros((len(board.targets), len(board.doors)), dtype=np.uint64)
    for (row, target), (column, door) in product(enumerate(board.targets), enumerate(board.doors)):
        if len(touched) % 16 == 0:
            yield Progress(_PREPARING, len(touched) / clear.size)
        assert target.pose
        fan = fan_to(board.layout.shape_set, door, target.size, target.pose.location)
        clear[row, column] = fan.beams
        touched.append(fan.touched(shapes))
    table = np.array(touched, dtype=np.uint64).reshape(*clear.shape, len(shapes), SLOTS)
    whole = clear.copy()
    for stacks, slot in locked:
        clear &= ~table[:, :, shapes.index(stacks), slot]
    cut = table.transpose(2, 3, 0, 1)[
        [shapes.index(free[candidate.group]) for candidate in board.candidates],
        [slot_of(candidate.spot) for candidate in board.candidates],
    ]
    return Cover(whole, clear, cut & clear)


def locked_stacks(mesh: Mesh, pose: Pose, padding: int) -> tuple[VoxelStacks, int]:
    """A locked piece's stacks and slot. On the grid, it shares those of its shape."""
    for spot in all_spots(mesh):
        if spot.pose == pose:
            return grid_stacks(mesh, padding), slot_of(spot)
    return fixed_stacks(mesh, pose, padding), 0
