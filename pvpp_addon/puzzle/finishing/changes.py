"""How one draft differs from another, in words and as values to draw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import zip_longest

from ...model import Door, Furniture, Ghost, Layout, Message, Piece, Size
from ...model.text.message import all_of
from ...model.text.phrases import phrase_for
from ..grid.draft import Draft
from ..grid.spots import cell_names


class Action(StrEnum):
    ADD = "add"
    REMOVE = "remove"
    MOVE = "move"
    RESIZE = "resize"
    LOCK = "lock"
    FREE = "free"

    @property
    def label(self) -> Message:
        return {
            Action.ADD: Message("Added"),
            Action.REMOVE: Message("Removed"),
            Action.MOVE: Message("Moved here"),
            Action.RESIZE: Message("Resized"),
            Action.LOCK: Message("Locked here"),
            Action.FREE: Message("Freed"),
        }[self]


@dataclass(frozen=True)
class Change:
    """All that happens to one door or one piece. A free piece has no pose here."""

    action: Action
    before: Door | Piece | None
    after: Door | Piece | None
    message: Message


def changes_between(before: Draft, after: Draft) -> tuple[Change, ...]:
    old, new = (
        {p.id: p.at(None) if p.id in each.puzzle.free else p for p in each.layout.pieces}
        for each in (before, after)
    )
    layouts = before.layout.with_poses(dict.fromkeys(before.puzzle.free)), after.layout
    pieces = (
        _piece_change(*layouts, old.get(key), new.get(key))
        for key in old | new
        if old.get(key) != new.get(key)
    )
    return (*_door_changes(before.puzzle.doors, after.puzzle.doors), *pieces)


def with_changes(draft: Draft, changes: Iterable[Change], finished: Draft) -> Draft:
    """A draft with some changes made, and the doors, level and solution of the `finished` one."""
    for change in changes:
        if isinstance(piece := change.after, Furniture | Ghost):
            if change.before and isinstance(piece, Furniture):  # Its shape may have a new key.
                piece = draft.layout.piece(piece.id).at(piece.pose)
            draft = draft.with_piece(piece, free=piece.pose is None)
        elif isinstance(change.before, Furniture | Ghost):
            draft = draft.without_piece(change.before.id)
    solution = {key: finished.layout.piece(key).pose for key in finished.puzzle.free}
    puzzle = replace(draft.puzzle, doors=finished.puzzle.doors, level=finished.puzzle.level)
    return Draft(draft.layout.with_poses(solution), puzzle)


def _door_changes(before: tuple[Door, ...], after: tuple[Door, ...]) -> Iterator[Change]:
    dropped, added = [d for d in before if d not in after], [d for d in after if d not in before]
    for old, new in zip_longest(dropped, added):
        if old and new:
            message = Message("let {door} watch instead of {old}", door=new.name, old=old.name)
            yield Change(Action.MOVE, old, new, message)
        elif new:
            yield Change(Action.ADD, None, new, Message("let {door} watch too", door=new.name))
        else:
            yield Change(Action.REMOVE, old, None, Message("stop {door} watching", door=old.name))


def _piece_change(before: Layout, after: Layout, old: Piece | None, new: Piece | None) -> Change:
    if old is None:
        assert new
        return Change(Action.ADD, None, new, _adding(after, new))
    called = phrase_for(before, old)
    if new is None:
        return Change(Action.REMOVE, old, None, Message("remove {piece}", piece=called))
    cells, done = "-".join(cell_names(after, new)), dict[Action, Message]()
    if old.pose and not new.pose:
        done[Action.FREE] = Message("free {piece}", piece=called)
    elif new.pose and not old.pose:
        done[Action.LOCK] = Message("lock {piece} on {cells}", piece=called, cells=cells)
    elif old.pose and new.pose and old.pose != new.pose:
        if isinstance(old, Furniture) and cell_names(before, old) == cell_names(after, new):
            done[Action.MOVE] = Message("turn {piece} on {cells}", piece=called, cells=cells)
        elif isinstance(old, Furniture) or old.pose.location != new.pose.location:
            done[Action.MOVE] = Message("move {piece} to {cells}", piece=called, cells=cells)
    if isinstance(old, Ghost) and isinstance(new, Ghost) and old.size is not new.size:
        size = _size(new.size)
        done[Action.RESIZE] = (
            Message("make it {size}", size=size)
            if done
            else Message("make {piece} {size}", piece=called, size=size)
        )
    message = all_of([*done.values()])
    if Action.FREE in done:
        message = Message("{change}: the player must find its place", change=message)
    return Change(next(iter(done)), old, new, message)


def _adding(layout: Layout, piece: Piece) -> Message:
    if isinstance(piece, Ghost):
        called = {
            Size.LARGE: Message("a large ghost"),
            Size.MEDIUM: Message("a medium ghost"),
            Size.SMALL: Message("a small ghost"),
        }[piece.size]
    else:
        called = phrase_for(layout, piece)
    if piece.pose is None:
        return Message("add {piece}, for the player to place", piece=called)
    cells = "-".join(cell_names(layout, piece))
    return Message("add {piece}, locked on {cells}", piece=called, cells=cells)


def _size(size: Size) -> Message:
    return {
        Size.LARGE: Message("large"),
        Size.MEDIUM: Message("medium"),
        Size.SMALL: Message("small"),
    }[size]
