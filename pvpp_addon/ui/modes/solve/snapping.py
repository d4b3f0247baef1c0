"""How pieces follow the mouse in a puzzle."""

from collections.abc import Collection
from dataclasses import replace

from ....blender.scene.snapshot import HallSnapshot
from ....model import Ghost, Layout, Message, Puzzle, PuzzleKind
from ....puzzle.grid.attempt import plugging, puzzle_problems
from ....puzzle.grid.spots import snap, turns_of
from ....rules.dropping import on_floor
from ...placing.controls import TURNS, Control
from ...placing.handling import Grip, Handling, Preview


class InPuzzle(Handling):
    def __init__(self, layout: Layout, puzzle: Puzzle) -> None:
        super().__init__(layout)
        self.puzzle = puzzle

    def hold(self, piece_id: str, grip: Grip) -> Preview:
        return self._clear_of_doors(piece_id, super().hold(piece_id, grip))

    def drop(self, piece_id: str, grip: Grip) -> Preview:
        return self._clear_of_doors(piece_id, super().drop(piece_id, grip))

    def _clear_of_doors(self, piece_id: str, preview: Preview) -> Preview:
        plug = plugging(self.layout, self.puzzle, self.layout.piece(piece_id).at(preview.pose))
        return Preview(preview.pose, plug.message) if plug and not preview.refusal else preview


class OnGrid(InPuzzle):
    """Moves a piece from cell to cell, upright, in quarter turns."""

    turn_steps = (90.0, 90.0)

    def controls(self, piece_id: str) -> Collection[Control]:
        piece = self.layout.piece(piece_id)
        return () if isinstance(piece, Ghost) or turns_of(self.layout, piece) == 1 else TURNS

    def hold(self, piece_id: str, grip: Grip) -> Preview:
        piece, heading = self.layout.piece(piece_id), grip.rotation[2]
        quarters = round(heading / 90) % turns_of(self.layout, piece)
        turn = heading if isinstance(piece, Ghost) else 90.0 * quarters
        near = on_floor(self.layout, piece_id, grip.x, grip.y, (0.0, 0.0, turn)).pose
        pose = snap(self.layout, piece, near)
        # The cells before the doors are barred to free pieces only.
        doors = self.puzzle.doors if piece_id in self.puzzle.free else ()
        alone = replace(self.puzzle, doors=doors, free=(piece_id,))
        broken = puzzle_problems(self.layout.with_poses({piece_id: pose}), alone)
        return Preview(pose, next((p.message for p in broken if piece_id in p.pieces), None))


class _FreePiecesOnly(InPuzzle):
    def refusal(self, piece_id: str) -> Message | None:
        if piece_id in self.puzzle.free:
            return None
        return Message("“{piece}” is locked: move one of the other pieces", piece=piece_id)


class _FreePiecesOnGrid(_FreePiecesOnly, OnGrid):
    pass


def players_handling(snapshot: HallSnapshot) -> Handling:
    puzzle = snapshot.stored.required_puzzle
    handling = _FreePiecesOnGrid if puzzle.kind is PuzzleKind.GRID else _FreePiecesOnly
    return handling(snapshot.layout, puzzle)
