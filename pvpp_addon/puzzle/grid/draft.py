"""A puzzle in its hall, and the same with one thing changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...model import Door, Ghost, Layout, Piece, Pose, Puzzle


@dataclass(frozen=True)
class Draft:
    layout: Layout
    puzzle: Puzzle

    def with_door(self, door: Door) -> "Draft":
        return Draft(self.layout, replace(self.puzzle, doors=(*self.puzzle.doors, door)))

    def without_door(self, door: Door) -> "Draft":
        doors = tuple(other for other in self.puzzle.doors if other != door)
        return Draft(self.layout, replace(self.puzzle, doors=doors))

    def with_ghost(self, ghost: Ghost) -> "Draft":
        return Draft(replace(self.layout, ghosts=(*self.layout.ghosts, ghost)), self.puzzle)

    def without_piece(self, piece_id: str) -> "Draft":
        layout = replace(
            self.layout,
            furniture=tuple(piece for piece in self.layout.furniture if piece.id != piece_id),
            ghosts=tuple(piece for piece in self.layout.ghosts if piece.id != piece_id),
        )
        free = tuple(other for other in self.puzzle.free if other != piece_id)
        return Draft(layout, replace(self.puzzle, free=free))

    def with_locked(self, poses: Mapping[str, Pose]) -> "Draft":
        free = tuple(other for other in self.puzzle.free if other not in poses)
        return Draft(self.layout.with_poses(poses), replace(self.puzzle, free=free))

    def with_piece(self, piece: Piece, *, free: bool) -> "Draft":
        """The draft with a piece added, or in the place of the one that has its id."""
        pieces = ({each.id: each for each in self.layout.pieces} | {piece.id: piece}).values()
        layout = replace(
            self.layout,
            furniture=tuple(each for each in pieces if not isinstance(each, Ghost)),
            ghosts=tuple(each for each in pieces if isinstance(each, Ghost)),
        )
        ids = dict.fromkeys((*self.puzzle.free, piece.id))
        kept = tuple(each for each in ids if free or each != piece.id)
        return Draft(layout, replace(self.puzzle, free=kept))
