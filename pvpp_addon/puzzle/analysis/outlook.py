"""Of a search that has stopped short: how far it has come, and the change that shrinks it most."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...model import DOORS, Door, Layout, Message, Piece, Pose, Progress, Work, subtask
from ...model.text.message import Paragraph
from ...shapes.catalogue import shape_set
from ...sight.sight import sight_of
from ..grid.attempt import judge
from ..grid.draft import Draft
from ..grid.spots import cell_names, cells_of, spot_of
from ..solver.beams import count
from ..solver.board import Board, Cover, cover_of
from ..solver.solutions import Limits, Poses, Tally, tally_of

# The nodes to sample at each depth: to size a search up, and to rank the changes first.
_WIDTH, _RANKING_WIDTH = 20, 5
_MOST_DOORS = 2  # Each new door has its beams to trace.
_GLANCE = Limits(steps=600, enough=1)
_DOING = Message("Looking for a change")


@dataclass(frozen=True)
class Shortcut:
    """A piece to lock, or a door to add. It `is_safe` if a known solution outlasts it."""

    change: Message
    is_safe: bool
    locked: Poses
    door: Door | None = None

    @property
    def message(self) -> Message:
        advice = Message("To shrink the search most: {change}", change=self.change)
        return advice if self.is_safe else Paragraph(advice, Message("That may leave no solution"))

    def made_in(self, draft: Draft) -> Draft:
        return draft.with_door(self.door) if self.door else draft.with_locked(self.locked)


@dataclass(frozen=True)
class SearchOutlook:
    """The search has `covered` so much of its `size`, which is a guess."""

    covered: int
    size: float
    shortcut: Shortcut | None

    @property
    def message(self) -> Message:
        if (percent := 100 * self.covered / self.size) < 1:
            return Message("By a rough guess, less than 1% has been searched")
        if percent > 200:
            return Message("How much is left can't be told")
        if percent > 50:
            return Message("By a rough guess, most has been searched")
        rounded = round(percent, 0 if percent < 10 else -1)
        return Message("By a rough guess, {percent}% has been searched", percent=int(rounded))

    @property
    def messages(self) -> tuple[Message, ...]:
        return (self.message, self.shortcut.message) if self.shortcut else (self.message,)


def outlook_of(draft: Draft, tally: Tally, *, with_shortcut: bool) -> Work[SearchOutlook]:
    size = yield from tally.search.size(_WIDTH)
    shortcut = None
    if with_shortcut:
        shortcut = yield from subtask(_shortcut(draft, tally, size), 0.0, 1.0, _DOING)
    return SearchOutlook(tally.covered, size, shortcut)


def _shortcut(draft: Draft, tally: Tally, size: float) -> Work[Shortcut | None]:
    """The best of a few changes. It keeps a solution, if one is known."""
    yield Progress(_DOING, 0.0)
    solved: Layout | None = draft.layout
    if not judge(draft.layout, draft.puzzle).solved:
        solved = next((draft.layout.with_poses(poses) for poses in tally.found.listed), None)
    cover = yield from subtask(cover_of(tally.board), 0.0, 0.0)
    shortcuts = [*_locks(draft, solved, tally.board, cover), *_new_doors(draft, solved)]
    ranked: list[tuple[float, Shortcut, Draft]] = []
    for shortcut in shortcuts:
        changed, done = shortcut.made_in(draft), len(ranked) / len(shortcuts)
        guess = yield from subtask(_size(changed, _RANKING_WIDTH), done, done)
        ranked.append((guess, shortcut, changed))
    best, to_beat = None, size / 2
    # The least of many guesses is apt to be too low, so each is made again with more care.
    for guess, shortcut, changed in sorted(ranked, key=lambda each: each[0]):
        if guess < to_beat and (guess := (yield from _size(changed, _WIDTH))) < to_beat:
            best, to_beat = shortcut, guess
    return best


def _size(draft: Draft, width: int) -> Work[float]:
    """Endless if the draft plainly has no solution: that is no way to shrink a search."""
    tally = yield from tally_of(draft.layout, draft.puzzle, 0)
    size = yield from tally.search.size(width)
    if size < _GLANCE.steps and width == _WIDTH:
        yield from tally.until(_GLANCE)
    return math.inf if tally.found.complete and not tally.found.count else size


def _locks(draft: Draft, solved: Layout | None, board: Board, cover: Cover) -> Iterator[Shortcut]:
    """One of each likeness: as in the solution, else where it stands, else on a likely spot."""
    layout = solved or draft.layout
    for first, likely in _likely_poses(board, cover) if len(draft.puzzle.free) > 1 else ():
        spot = spot_of(layout, layout.piece(first.id))
        pose = spot.pose if spot and spot.pose in likely else max(likely, key=likely.__getitem__)
        cells = cell_names(layout, first.at(pose))
        message = Message("lock “{piece}” on {cells}", piece=first.id, cells=cells)
        yield Shortcut(message, solved is not None, {first.id: pose})


def _likely_poses(board: Board, cover: Cover) -> Iterator[tuple[Piece, dict[Pose, int]]]:
    """A score for each legal pose: the beams that furniture cuts, or that a ghost is out of."""
    cuts = count(cover.cut[:, : board.locked_ghosts or None]).sum(axis=(1, 2))
    shows = count(cover.clear).sum(axis=1)
    scores: dict[Piece, dict[Pose, int]] = {}
    for candidate, cut in zip(board.candidates, cuts.tolist(), strict=True):
        scores.setdefault(board.groups[candidate.group].pieces[0], {})[candidate.spot.pose] = cut
    for seat, cell in board.seat_cells.items():
        ghost = board.free_ghosts[board.targets[seat].size][0]
        scores.setdefault(ghost, {})[Pose(cell.centre)] = -int(shows[seat])
    yield from scores.items()


def _new_doors(draft: Draft, solved: Layout | None) -> Iterator[Shortcut]:
    """The doors furthest from those that watch, as they see the most that is new."""
    doors = [door for door in DOORS if door not in draft.puzzle.doors]
    if solved:
        free = (piece for piece in solved.furniture if piece.id in draft.puzzle.free)
        taken = {cell for piece in free for cell in cells_of(solved, piece)}
        seen = sight_of(solved).looks(doors, solved.ghosts)
        doors = [door for door in doors if door.cell not in taken and not seen[door]]
    eye = shape_set(draft.layout.shape_set).keyhole.eye

    def apart(door: Door) -> float:
        return min(round(math.dist(eye(door), eye(other)), 6) for other in draft.puzzle.doors)

    for door in sorted(doors, key=apart, reverse=True)[:_MOST_DOORS]:
        message = Message("let {door} watch too", door=door.name)
        yield Shortcut(message, solved is not None, {}, door)
