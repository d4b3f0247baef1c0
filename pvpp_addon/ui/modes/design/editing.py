"""Changing the draft. The doors and the list of free pieces are stored; poses are the objects'."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bpy.types import Context

from ....blender.pointers import scene_of
from ....blender.scene import stored
from ....blender.scene.snapshot import HallSnapshot
from ....blender.scene.status import update_status
from ....blender.scene.tags import hall_root
from ....model import DOORS, Layout, Message, Pose, PuzzleKind
from ....puzzle.finishing.pins import Pins
from ....puzzle.grid.draft import Draft
from ...core import watch
from ..solve.changes import rearrange
from ..solve.symbols import ghosts_in_hall


def draft_of(snapshot: HallSnapshot) -> Draft:
    return Draft(snapshot.layout, snapshot.document.required_puzzle)


def current(context: Context) -> Draft:
    return draft_of(watch.required(context))


def change(context: Context, draft: Draft, recorded: Mapping[str, Pose] | None = None) -> None:
    """Make this the draft. A free-hand puzzle keeps its recorded solution, unless given one."""
    snapshot = watch.required(context)
    layout = kept = _without_dropped_shapes(snapshot.layout, draft.layout)
    if draft.puzzle.kind is PuzzleKind.FREE_HAND:
        solution = snapshot.recorded if recorded is None else recorded
        kept = layout.with_poses({key: solution.get(key) for key in draft.puzzle.free})
    document = replace(snapshot.stored, layout=kept, puzzle=draft.puzzle)
    stored.store(hall_root(scene_of(context)), document)
    set_pins(context, pins_of(snapshot).within(draft))  # A new piece may get a removed one's id.
    rearrange(scene_of(context), snapshot.layout, layout)


def change_puzzle(context: Context, **changes: Any) -> None:
    draft = current(context)
    change(context, Draft(draft.layout, replace(draft.puzzle, **changes)))


def change_kind(context: Context, kind: PuzzleKind) -> None:
    """A grid puzzle that becomes free-hand keeps the cells before its doors barred."""
    if kind is not current(context).puzzle.kind:
        change_puzzle(context, kind=kind, bars_doors=kind is PuzzleKind.FREE_HAND)


def pins_of(snapshot: HallSnapshot) -> Pins:
    status = snapshot.status
    doors = frozenset(door for door in DOORS if door.name in (status.pinned_doors or ()))
    pins = Pins(frozenset(status.pinned_pieces or ()), doors)
    return pins.within(draft_of(snapshot)) if snapshot.stored.puzzle else Pins()


def set_pins(context: Context, pins: Pins) -> None:
    update_status(
        hall_root(scene_of(context)),
        pinned_pieces=sorted(pins.pieces) or None,
        pinned_doors=sorted(door.name for door in pins.doors) or None,
    )


def next_need(draft: Draft) -> Message | None:
    """The first thing that the draft needs before it is a puzzle."""
    layout, puzzle = draft.layout, draft.puzzle
    if not puzzle.doors:
        return Message("Choose the doors that watch")
    if not (ghosts_in_hall(layout) or any(ghost.id in puzzle.free for ghost in layout.ghosts)):
        return Message("Put a ghost in the hall")
    if not puzzle.free:
        return Message("Add furniture, or free a piece")
    return None


def _without_dropped_shapes(before: Layout, after: Layout) -> Layout:
    dropped = {p.shape for p in before.furniture} - {p.shape for p in after.furniture}
    return replace(after, shapes={k: v for k, v in after.shapes.items() if k not in dropped})
