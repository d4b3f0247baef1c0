"""The puzzle being solved, over the hall."""

from bpy.types import Context

from ...blender.reading import Reading, Use
from ...geometry.body import Body
from ...model.message import Message
from ...puzzle.grid import free_pieces
from ...puzzle.hint import Hint
from ...shapes.catalogue import mesh_of
from ..overlay.figures import flag
from ..overlay.layers import layer
from ..overlay.sketch import BAD, GLASS, GOOD, LAMP, Sketch, faded
from ..placing import hand
from . import attempt, figures, words

_MOST_TRIANGLES_IN_AN_IMAGE = 20_000


@layer
def show_puzzle(sketch: Sketch, context: Context, reading: Reading) -> None:
    if reading.use is not Use.SOLVE:
        return
    layout, puzzle = reading.layout, reading.stored.puzzle
    figures.watching_doors(sketch, layout, puzzle)
    if verdict := attempt.verdict(reading):
        sketch.banner(words.outcome(verdict), GOOD if verdict.solved else LAMP)
        figures.verdicts(sketch, layout, verdict.seen)
        for key in {breach.pieces[0] for breach in verdict.breaches}:
            flag(sketch, layout, layout.piece(key), Message("Breaks a rule"), BAD)
        return
    sketch.banner(words.task(reading.stored), small=True)
    if step := attempt.hint(reading):
        _show_hint(sketch, reading, step)
    if not hand.held():
        for piece in free_pieces(layout, puzzle):
            text = None if piece.pose else Message("Click to place")
            flag(sketch, layout, figures.as_shown(layout, piece), text, GOOD)


def _show_hint(sketch: Sketch, reading: Reading, step: Hint) -> None:
    sketch.banner(step.message, GLASS, small=True)
    if step.piece is None:
        return
    layout = reading.layout
    piece = layout.piece(step.piece)
    if step.pose is None:
        flag(sketch, layout, piece, Message("Not here"), GLASS)
        return
    flag(sketch, layout, piece.at(step.pose), words.name_of(piece), GLASS)
    image = Body(mesh_of(layout, piece), step.pose)
    if len(image.mesh.triangles) <= _MOST_TRIANGLES_IN_AN_IMAGE:
        sketch.surface(image.triangles, faded(GLASS, 0.2))
