"""How pieces follow the mouse in a puzzle."""

from collections.abc import Collection
from dataclasses import replace

from ....blender.scene.snapshot import HallSnapshot
from ....model import Ghost, Layout, Message, Puzzle, PuzzleKind
from ....puzzle.grid.attempt import puzzle_problems
from ....puzzle.grid.spots import snap
from ....rules.dropping import on_floor
from ...placing.controls import TURNS, Control
from ...placing.handling import Grip, Handling, Preview


class InPuzzle(Handling):
    def __init__(self, layout: Layout, puzzle: Puzzle) -> None:
        super().__init__(layout)
        self.puzzle = puzzle


class OnGrid(InPuzzle):
    """Moves a piece from cell to cell, upright, in quarter turns."""

    turn_steps = (90.0, 90.0)

    def controls(self, piece_id: str) -> Collection[Control]:
        return () if isinstance(self.layout.piece(piece_id), Ghost) else TURNS

    def hold(self, piece_id: str, grip: Grip) -> Preview:
        piece, heading = self.layout.piece(piece_id), grip.rotation[2]
        turn = heading if isinstance(piece, Ghost) else 90.0 * round(heading / 90)
        near = on_floor(self.layout, piece_id, grip.x, grip.y, (0.0, 0.0, turn)).pose
        pose = snap(self.layout, piece, near)
        # The cells before the doors are barred to free pieces only.
        doors = self.puzzle.doors if piece_id in self.puzzle.free else ()
        alone = replace(self.puzzle, doors=doors, free=(piece_id,))
        broken = puzzle_problems(self.layout.with_poses({piece_id: pose}), alone)
        return Preview(pose, broken[0].message if broken else None)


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
