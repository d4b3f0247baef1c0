"""Every place that a draft's pieces could take, and which beams the furniture cuts from there."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ...model import CELLS, DOORS, Colour, Furniture, Ghost, Ints, Piece, Pose, Size, int_range
from ...shapes.catalogue import body_of, mesh_of
from ...sight.sighting import Via
from ..grid.draft import Draft
from ..grid.likeness import Likeness, likeness_of
from ..grid.spots import cell_bits, cells_of, distinct_spots, spot_of
from ..solver.beams import BEAMS, count, fan_to
from ..solver.board import locked_stacks
from ..solver.voxel_stacks import VoxelStacks, grid_stacks, slot_of
from .plan import ADDED, Part, Plan


class PlaceTable:
    """A *candidate* is a kind of furniture at a pose, and a *seat* a size of ghost at one.

    Those on the grid come first, then those of pieces that are locked off it. A line is traced
    when it is first asked about. What sight finds that the beams missed is written in too.
    """

    def __init__(self, draft: Draft, spare_shapes: Sequence[str]) -> None:
        self.draft, layout = draft, draft.layout
        self.lines_traced = 0
        self.candidates: list[Furniture] = []
        self.seats = [
            Ghost("", Colour.BLUE, size, Pose(cell.centre)) for size, cell in product(Size, CELLS)
        ]
        #: By candidate: the candidates on the grid that a like piece may take.
        self.like: list[Ints] = []
        self._cells: list[int] = []
        self._slots: list[tuple[VoxelStacks, int]] = []
        self._on_grid: dict[Likeness, Ints] = {}
        self.spares = [self._kind(Furniture(shape, shape)) for shape in spare_shapes]
        parts = (self._part(number, piece) for number, piece in enumerate(layout.pieces))
        #: The draft's pieces, by number. A free one has just any place.
        self.originals = {part.number: part for part in parts if part}

        likes = [likeness_of(layout, each) for each in self.candidates]
        self.cells = np.array(self._cells, dtype=np.uint64)
        self.solid_cells = self.cells * np.array([like.solid for like in likes], dtype=np.uint64)
        self.reflects = np.array([bool(like.mesh.mirror_faces) for like in likes], dtype=np.bool_)
        self.reflects &= not layout.covered_mirror
        seat_cells = [cell_bits([cell]) for _, cell in product(Size, CELLS)]
        seat_cells += (cell_bits(cells_of(layout, seat)) for seat in self.seats[len(seat_cells) :])
        self.seat_cells = np.array(seat_cells, dtype=np.uint64)

        self._stacks = list(dict.fromkeys(stacks for stacks, _ in self._slots))
        self._rows = np.array([self._stacks.index(each) for each, _ in self._slots], dtype=np.intp)
        self._columns = np.array([slot for _, slot in self._slots], dtype=np.intp)
        self._is_traced = np.zeros((len(DOORS), len(self.seats)), dtype=np.bool_)
        self._beams = np.zeros(self._is_traced.shape, dtype=np.uint64)
        self._cut = np.zeros((*self._beams.shape, len(self.candidates)), dtype=np.uint64)
        self._mirrored = np.zeros(self._cut.shape, dtype=np.bool_)

    def clear(self, doors: Iterable[int], seats: Sequence[int] | Ints, arrangements: Ints) -> Ints:
        """How many beams are clear, by door, seat and arrangement: a row of candidates."""
        lines = np.array(sorted(doors), dtype=np.intp)[:, None], np.array(seats, dtype=np.intp)
        for row, column in np.argwhere(~self._is_traced[lines]):
            self._trace(lines[0][row, 0], lines[1][column])
        cut = np.bitwise_or.reduce(self._cut[lines].take(arrangements.T, axis=2), axis=2)
        clear = count(self._beams[lines][:, :, None] & ~cut)
        if self.reflects[arrangements].any():
            clear[self._mirrored[lines].take(arrangements.T, axis=2).any(axis=2)] = BEAMS
        return clear

    def note_sighting(self, door: int, seat: int, arrangement: Sequence[int], via: Via) -> None:
        """Sight has seen a seat past some candidates: from now on they leave a beam to it."""
        if via is Via.MIRROR:
            self._mirrored[door, seat, [each for each in arrangement if self.reflects[each]]] = True
            return
        beams = int(self._beams[door, seat]) or 1
        self._beams[door, seat] = beams
        self._cut[door, seat, list(arrangement)] &= ~np.uint64(beams & -beams)

    def piece_at(self, part: Part) -> Piece:
        """A part as a piece with a pose. One that is added has no id yet."""
        placed: Piece = (self.seats if part.is_ghost else self.candidates)[part.place]
        if part.number == ADDED:
            return replace(placed, id="")
        piece = self.draft.layout.pieces[part.number]
        if isinstance(piece, Ghost) and isinstance(placed, Ghost):
            piece = replace(piece, size=placed.size)
        return piece if self.is_kept(part) and not part.free else piece.at(placed.pose)

    def draft_of(self, plan: Plan) -> Draft:
        """A plan as a puzzle, with its intended solution in place."""
        draft, parts = self.draft, {part.number: part for part in plan.parts}
        for number in sorted(self.originals):
            if part := parts.get(number):
                draft = draft.with_piece(self.piece_at(part), free=part.free)
            else:
                draft = draft.without_piece(self.draft.layout.pieces[number].id)
        for part in sorted(part for part in plan.parts if part.number == ADDED):
            piece = self.piece_at(part)
            taken = (*self.draft.layout.pieces, *draft.layout.pieces)
            draft = draft.with_piece(_named(piece, {each.id for each in taken}), free=part.free)
        doors = tuple(DOORS[door] for door in sorted(plan.doors))
        return Draft(draft.layout, replace(draft.puzzle, doors=doors))

    def is_kept(self, part: Part) -> bool:
        """Whether a part is as the draft has it. Where a free one stands is no change."""
        original = self.originals.get(part.number)
        if original is None or not (original.free and part.free):
            return part == original
        return not part.is_ghost or self.seats[part.place].size is self.seats[original.place].size

    def candidate_of(self, piece: Furniture) -> int:
        """The candidate of a piece that stands exactly on one of its spots."""
        like = self._kind(piece).tolist()
        return int(next(each for each in like if self.candidates[each].pose == piece.pose))

    def _kind(self, piece: Furniture) -> Ints:
        like = likeness_of(self.draft.layout, piece)
        if like not in self._on_grid:
            spots = [spot for spot in distinct_spots(like.mesh) if spot.turns < like.turns]
            self._on_grid[like] = len(self.candidates) + int_range(len(spots))
            for spot in spots:
                self.candidates.append(piece.at(spot.pose))
                self.like.append(self._on_grid[like])
                self._cells.append(cell_bits(spot.cells))
                self._slots.append((grid_stacks(like.mesh, 0), slot_of(spot)))
        return self._on_grid[like]

    def _part(self, number: int, piece: Piece) -> Part | None:
        """None for a locked piece that is not in the hall."""
        layout, free = self.draft.layout, piece.id in self.draft.puzzle.free
        if not (free or body_of(layout, piece)):
            return None
        spot = spot_of(layout, piece)
        if isinstance(piece, Ghost):
            if spot is None and not free:
                self.seats.append(piece)
                return Part(number, len(self.seats) - 1, free, True)
            cell = CELLS.index(spot.corner) if spot else 0
            return Part(number, list(Size).index(piece.size) * len(CELLS) + cell, free, True)
        like = self._kind(piece)
        if spot:
            return Part(number, self.candidate_of(piece.at(spot.pose)), free, False)
        if free and len(like):
            return Part(number, int(like[0]), free, False)
        # A free piece that fits nowhere has a candidate that nothing allows, so it must go.
        pose = piece.pose or Pose((0.0, 0.0, 0.0))
        self.candidates.append(piece.at(pose))
        self.like.append(like)
        self._cells.append(cell_bits(CELLS if free else cells_of(layout, piece)))
        self._slots.append(locked_stacks(mesh_of(layout, piece), pose, 0))
        return Part(number, len(self.candidates) - 1, free, False)

    def _trace(self, door: int, seat: int) -> None:
        ghost = self.seats[seat]
        assert ghost.pose
        fan = fan_to(self.draft.layout.shape_set, DOORS[door], ghost.size, ghost.pose.location)
        self._is_traced[door, seat], self._beams[door, seat] = True, fan.beams
        if fan.beams and self._stacks:
            self._cut[door, seat] = np.array(fan.touched(self._stacks))[self._rows, self._columns]
            self.lines_traced += 1


def _named(piece: Piece, taken: set[str]) -> Piece:
    numbers = range(1, len(taken) + 2)
    if isinstance(piece, Ghost):
        names = [f"{piece.colour}-{piece.size}-{number}" for number in numbers]
    else:
        names = [piece.shape, *(f"{piece.shape}-{number + 1}" for number in numbers)]
    return replace(piece, id=next(name for name in names if name not in taken))
