"""The pieces of a hall and their poses: everything that sight depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .pieces import Furniture, Ghost, Piece
from .pose import Pose
from .shape import Shape
from .text.message import Message, PvppError

FIRST_SHAPE_SET = "hotel-1"


@dataclass(frozen=True)
class Layout:
    """A hall's pieces. `shapes` has the designer's own, which replace stock ones of their name."""

    furniture: tuple[Furniture, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    shapes: Mapping[str, Shape] = field(default_factory=dict, hash=False)
    shape_set: str = FIRST_SHAPE_SET
    covered_mirror: bool = False

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*self.furniture, *self.ghosts)

    def piece(self, piece_id: str) -> Piece:
        for piece in self.pieces:
            if piece.id == piece_id:
                return piece
        raise PvppError(Message("There is no piece “{id}”", id=piece_id))

    def with_poses(self, poses: Mapping[str, Pose | None]) -> "Layout":
        """The layout with some pieces, named by id, moved or sent beside the board."""
        for piece_id in poses:
            self.piece(piece_id)
        return replace(
            self,
            furniture=tuple(p.at(poses[p.id]) if p.id in poses else p for p in self.furniture),
            ghosts=tuple(p.at(poses[p.id]) if p.id in poses else p for p in self.ghosts),
        )
