"""The puzzle being solved, over the hall."""

from bpy.types import Context

from ....blender.scene.snapshot import HallSnapshot
from ....model import Message
from ....puzzle.grid.spots import free_pieces
from ...core.session import session
from ...overlay.sketch import BAD, GOOD, LAMP, Sketch
from ...overlay.symbols import door_label, flag
from . import attempt, showing, symbols, words
from .hints import pages
from .hints.overlay import show_in_overlay
from .symbols import pose_shown


def show_puzzle(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    layout, puzzle = snapshot.layout, snapshot.stored.required_puzzle
    page = pages.on_show(snapshot)
    symbols.fronts(sketch, snapshot.layout, puzzle)
    if page and page.reason:  # Its own lines are enough.
        for door in puzzle.doors:
            door_label(sketch, layout, door)
        symbols.crosses(sketch, layout, puzzle)
        show_in_overlay(sketch, snapshot, page)
        return
    symbols.watching_doors(sketch, layout, puzzle)
    if verdict := attempt.verdict(snapshot):
        sketch.banner(words.outcome(verdict), GOOD if verdict.solved else LAMP)
        if catch := showing.catch(snapshot):
            symbols.bold_sight_line(sketch, catch.sighting)
            flag(sketch, layout, catch.ghost, *symbols.seen_from({catch.door: catch.sighting}))
        elif verdict.solved:
            symbols.verdicts(sketch, layout, verdict.seen)
        for key in {problem.pieces[0] for problem in verdict.problems}:
            flag(sketch, layout, layout.piece(key), Message("Breaks a rule"), BAD)
        return
    sketch.banner(words.task(snapshot.stored), small=True)
    if page:
        show_in_overlay(sketch, snapshot, page)
    if not session.held:
        pieces = free_pieces(layout, puzzle)
        # One flag, at the far end of the trays: more would cover the pieces behind them.
        waiting = [piece for piece in pieces if piece.pose is None]
        farthest = max(waiting, key=lambda p: pose_shown(layout, p).location[1], default=None)
        for piece in pieces:
            text = Message("Click to place") if piece is farthest else None
            symbols.outline(sketch, layout, piece, text, GOOD)
