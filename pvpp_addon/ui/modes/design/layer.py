"""The draft, over the hall: its doors, its free pieces, live sight and the safe map."""

from collections.abc import Iterator, Mapping

from bpy.types import Context

from ....blender.scene.snapshot import HallSnapshot
from ....model import Cell, Door, Message, Piece, Size
from ....puzzle.analysis.review import Review
from ....puzzle.finishing.pins import Pins
from ....puzzle.grid.draft import Draft
from ....puzzle.grid.spots import cells_of
from ....sight.dragging import looks_after
from ...core.session import session
from ...overlay.sketch import BAD, GOOD, LAMP, PLAIN, Ink, Sketch
from ...overlay.symbols import flag
from ...sight import keyhole_view, result
from ..solve import symbols
from . import checking, editing
from .advice import steps
from .advice.finishing import finishing_of
from .advice.layer import show_conflict, show_offer
from .background import answer, in_one_step
from .safe_floor import mapped_doors, show_safe_map
from .settings import settings


def show_draft(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    if keyhole_view.is_on(context):
        return
    draft, options = editing.draft_of(snapshot), settings(context)
    mapped = mapped_doors(context, draft)
    is_busy = mapped or session.held or result.on_show(context, snapshot)
    if not is_busy and _show_advice(sketch, snapshot, draft):
        return
    symbols.watching_doors(sketch, draft.layout, draft.puzzle, tinted=not mapped)
    if mapped:
        show_safe_map(sketch, draft, Size(options.map_size), mapped)
    is_live = options.live_sight and draft.puzzle.doors and not result.on_show(context, snapshot)
    # A ghost has one flag: live sight's tells the rest too.
    judged = symbols.ghosts_in_hall(draft.layout) if is_live else []
    notes = {}
    for piece, text, ink in _tags(draft, editing.pins_of(snapshot)):
        symbols.outline(sketch, draft.layout, piece, None if piece in judged else text, ink)
        notes[piece.id] = text
    if not session.held and (next_need := editing.next_need(draft)):
        sketch.banner(next_need, small=True)
    if is_live:
        _show_live_sight(sketch, draft, notes)


def _show_advice(sketch: Sketch, snapshot: HallSnapshot, draft: Draft) -> bool:
    """Sketch an offer, a step or a conflict, and give whether there is one. It needs the hall."""
    searched, found = finishing_of(snapshot), checking.review_of(draft)
    misses = [miss.poses for miss in found.fairness.near_misses] if found else []
    if searched and searched.on_show and searched.on_show.changes:
        show_offer(sketch, draft, searched.on_show)
    elif found and (number := steps.number_on_show(draft)):
        steps.show_step(sketch, draft, found, number)
    elif found and found.conflict and not checking.number_on_show(draft.layout, misses):
        show_conflict(sketch, draft, found.conflict)
    else:
        return False
    return True


def _turning(draft: Draft, found: Review) -> set[frozenset[Cell]]:
    """The cells of the pieces that other solutions only turn, while a solution is on show."""
    listed = found.solutions.listed
    number = checking.number_on_show(draft.layout, listed)
    return {
        cells_of(draft.layout, draft.layout.piece(key).at(listed[group.numbers[0] - 1][key]))
        for group in found.turn_groups
        if number in group.numbers
        for key in group.turning
    }


def _tags(draft: Draft, pins: Pins) -> Iterator[tuple[Piece, Message, Ink]]:
    held, found = session.held, checking.review_of(draft)
    turning = _turning(draft, found) if found else set()
    for piece in draft.layout.pieces:
        if held and held.piece.id == piece.id:
            continue
        if found and piece.id in found.idle_pieces:
            text, ink = Message("Makes no difference"), PLAIN
        elif (
            turning and piece in draft.layout.furniture and cells_of(draft.layout, piece) in turning
        ):
            text, ink = Message("Works turned too"), LAMP
        elif piece.id in draft.puzzle.free:
            text, ink = (
                Message("Free, pinned") if piece.id in pins.pieces else Message("Free"),
                GOOD,
            )
        elif piece.pose is None:
            text, ink = Message("Locked, but not in the hall"), BAD
        elif piece.id in pins.pieces:
            text, ink = Message("Pinned"), PLAIN
        else:
            continue
        yield piece, text, ink


def _show_live_sight(sketch: Sketch, draft: Draft, notes: Mapping[str, Message]) -> None:
    layout, doors = draft.layout, draft.puzzle.doors

    def look() -> symbols.Seen:
        before, session.last_judged = session.last_judged or layout, layout
        return looks_after(before, layout, doors)

    seen = answer("live sight", (layout, doors), lambda: in_one_step(look))
    if seen is None:
        for ghost in symbols.ghosts_in_hall(layout):
            flag(sketch, layout, ghost, Message("…"), PLAIN)
        return
    symbols.verdicts(sketch, layout, seen, notes)
    found = checking.review_of(draft)
    misses = found.fairness.near_misses if found else ()
    if number := checking.number_on_show(layout, [miss.poses for miss in misses]):
        miss = misses[number - 1]
        sketch.banner(miss.message, LAMP, small=True)
        for sighting in seen[Door.named(miss.door)].values():
            sketch.screen_ring(sighting.ray[-1], LAMP)
