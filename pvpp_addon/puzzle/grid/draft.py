"""A puzzle in its hall, and the same with one thing changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...model import Door, Ghost, Layout, Pose, Puzzle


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
