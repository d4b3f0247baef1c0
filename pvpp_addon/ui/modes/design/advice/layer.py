"""An offer, or the cause of "no solution", drawn over the hall."""

from .....geometry.body import Body
from .....model import Cell, Door, Layout, Message, Piece
from .....puzzle.analysis.conflict import Conflict
from .....puzzle.finishing.changes import Change
from .....puzzle.finishing.offers import Offer
from .....puzzle.grid.draft import Draft
from .....shapes.catalogue import mesh_of, shape_set
from ....overlay.sketch import BAD, GOOD, Ink, Sketch, faded
from ....overlay.symbols import field_of_view
from ...solve import symbols


def show_conflict(sketch: Sketch, draft: Draft, conflict: Conflict) -> None:
    """Only the doors and the pieces that can't be satisfied together, joined by lines."""
    layout = draft.layout
    text = Message("In conflict") if conflict.doors else Message("No room")
    for door in conflict.doors:
        field_of_view(sketch, layout, door, strength=0.12)
    for piece in map(layout.piece, conflict.pieces):
        symbols.outline(sketch, layout, piece, text, BAD)
        if piece.pose and piece.id not in draft.puzzle.free:
            for door in conflict.doors:
                ends = [door.threshold, piece.pose.location]
                sketch.line([(x, y, 0.03) for x, y, _ in ends], BAD, 4, on_top=True)


def show_offer(sketch: Sketch, draft: Draft, offer: Offer) -> None:
    """What would come in green, and what would go in red."""
    sketch.banner(Message("A preview: nothing has changed yet"), small=True)
    for door in offer.draft.puzzle.doors:
        if door in draft.puzzle.doors:
            field_of_view(sketch, draft.layout, door, strength=0.08)
    for change in offer.changes:
        if isinstance(change.before, Door):
            text = Message("{door} stops watching", door=change.before.name)
            _show_door(sketch, draft.layout, change.before, text, BAD)
        if isinstance(change.after, Door):
            text = Message("{door} watches", door=change.after.name)
            field_of_view(sketch, draft.layout, change.after, GOOD, 0.06, named=False)
            _show_door(sketch, draft.layout, change.after, text, GOOD)
        _show_piece_change(sketch, draft.layout, offer.draft.layout, change)
    after = offer.draft.layout
    for piece in map(after.piece, offer.draft.puzzle.free):
        if piece.id in draft.puzzle.free and piece.pose != draft.layout.piece(piece.id).pose:
            _see_through(sketch, after, piece)
            symbols.outline(sketch, after, piece, Message("In the solution"), GOOD)


def _show_door(sketch: Sketch, layout: Layout, door: Door, text: Message, ink: Ink) -> None:
    sketch.label(shape_set(layout.shape_set).keyhole.eye(door), text, ink)


def _show_piece_change(sketch: Sketch, before: Layout, after: Layout, change: Change) -> None:
    old, new, text = change.before, change.after, change.action.label
    if isinstance(old, Door) or isinstance(new, Door):
        return
    if new and (new.pose or old is None or old.pose):
        # One that is added or freed for the player shows where the solution has it.
        placed = after.piece(new.id)
        _see_through(sketch, after, placed)
        symbols.outline(sketch, after, placed, text, GOOD)
        if old and old.pose and placed.pose and placed.pose != old.pose:
            symbols.outline(sketch, before, old, None, BAD)
            ends = (Cell.under(pose.location).centre for pose in (old.pose, placed.pose))
            sketch.line([(x, y, 0.03) for x, y, _ in ends], GOOD, 3, on_top=True)
    elif old:
        symbols.outline(sketch, before, before.piece(old.id), text, GOOD if new else BAD)


def _see_through(sketch: Sketch, layout: Layout, piece: Piece) -> None:
    if piece.pose:
        sketch.surface(Body(mesh_of(layout, piece), piece.pose).triangles, faded(GOOD, 0.55))
