"""Whether the piece in the hand may stay where it is, shown before the click."""

from bpy.types import Context

from ...blender.reading import Reading
from ...model.message import Message
from ..overlay.figures import flag
from ..overlay.sketch import BAD, GOOD, LAMP, PLAIN, Sketch
from ..session import session
from . import hand


def show_held(sketch: Sketch, context: Context, reading: Reading) -> None:
    held = session.held
    if held is None:
        if refusal := hand.last_refusal(reading):
            sketch.banner(refusal, BAD, small=True)
        return
    if held.spot is None:
        text, ink = Message("Click to put it back"), PLAIN
    elif held.spot.problem:
        text, ink = Message("Not here"), BAD
        sketch.banner(held.spot.problem, BAD, small=True)
    elif held.spot.remark:
        text, ink = held.spot.remark, LAMP
    else:
        text, ink = Message("Click to put it here"), GOOD
    for piece in reading.layout.pieces:
        if piece.id == held.piece.id:
            flag(sketch, reading.layout, piece, text, ink)
