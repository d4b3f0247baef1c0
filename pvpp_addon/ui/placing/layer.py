"""Whether the piece in the hand may stay where it is, shown before the click."""

from bpy.types import Context

from ...blender.scene.snapshot import HallSnapshot
from ...model import Message
from ..core.session import session
from ..overlay.sketch import BAD, GOOD, LAMP, PLAIN, Sketch
from ..overlay.symbols import flag
from . import hand


def show_held(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    held = session.held
    if held is None:
        if refusal := hand.last_refusal(snapshot):
            sketch.banner(refusal, BAD, small=True)
        return
    if held.preview is None:
        text, ink = Message("Click to put it back"), PLAIN
    elif held.preview.refusal:
        text, ink = Message("Not here"), BAD
        sketch.banner(held.preview.refusal, BAD, small=True)
    elif held.preview.remark:
        text, ink = held.preview.remark, LAMP
    else:
        text, ink = Message("Click to put it here"), GOOD
    for piece in snapshot.layout.pieces:
        if piece.id == held.piece.id:
            flag(sketch, snapshot.layout, piece, text, ink)
