"""The puzzle being solved, over the hall."""

import numpy as np
from bpy.types import Context

from ....blender.scene.snapshot import HallSnapshot
from ....geometry.body import Body
from ....model import Floats, Message, PuzzleKind
from ....puzzle.analysis.hint import Hint
from ....puzzle.grid.spots import cells_of, free_pieces
from ....shapes.catalogue import mesh_of
from ...core.session import session
from ...overlay.sketch import BAD, GLASS, GOOD, LAMP, Sketch, faded
from ...overlay.symbols import flag
from . import attempt, symbols, words
from .symbols import pose_shown

_MOST_TRIANGLES_IN_AN_IMAGE = 20_000
_IMAGE_INKS = ((0.05, 0.25, 0.55, 0.4), (0.1, 0.45, 0.8, 0.4), faded(GLASS, 0.4))


def show_puzzle(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    layout, puzzle = snapshot.layout, snapshot.stored.required_puzzle
    symbols.watching_doors(sketch, layout, puzzle)
    if verdict := attempt.verdict(snapshot):
        sketch.banner(words.outcome(verdict), GOOD if verdict.solved else LAMP)
        symbols.verdicts(sketch, layout, verdict.seen)
        for key in {problem.pieces[0] for problem in verdict.problems}:
            flag(sketch, layout, layout.piece(key), Message("Breaks a rule"), BAD)
        return
    sketch.banner(words.task(snapshot.stored), small=True)
    if step := attempt.hint(snapshot):
        _show_hint(sketch, snapshot, step)
    if not session.held:
        pieces = free_pieces(layout, puzzle)
        # One flag, at the far end of the trays: more would cover the pieces behind them.
        waiting = [piece for piece in pieces if piece.pose is None]
        farthest = max(waiting, key=lambda p: pose_shown(layout, p).location[1], default=None)
        for piece in pieces:
            text = Message("Click to place") if piece is farthest else None
            symbols.outline(sketch, layout, piece, text, GOOD)


def _show_hint(sketch: Sketch, snapshot: HallSnapshot, step: Hint) -> None:
    sketch.banner(step.message, GLASS, small=True)
    if step.piece is None:
        return
    layout = snapshot.layout
    piece = layout.piece(step.piece)
    if step.pose is None:
        flag(sketch, layout, piece, Message("Not here"), GLASS)
        return
    wanted = piece.at(step.pose)
    if attempt.is_followed(layout, step):
        symbols.outline(sketch, layout, wanted, Message("Just so"), GOOD)
        return
    is_there = cells_of(layout, piece) == cells_of(layout, wanted)
    must_turn = is_there and snapshot.stored.required_puzzle.kind is PuzzleKind.GRID
    text = Message("Now turn it") if must_turn else Message("Like this")
    symbols.outline(sketch, layout, wanted, text, GLASS)
    image = Body(mesh_of(layout, piece), step.pose)
    if len(image.mesh.triangles) <= _MOST_TRIANGLES_IN_AN_IMAGE:
        _show_image(sketch, image.triangles)


def _show_image(sketch: Sketch, triangles: Floats) -> None:
    """Sketch a see-through piece, shaded by its faces' directions to show how it stands."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    axes = np.abs(normals).argmax(axis=1)
    for axis, ink in enumerate(_IMAGE_INKS):
        sketch.surface(triangles[axes == axis], ink)
