"""One step towards a solution, from where the player is."""

import math
from dataclasses import dataclass

import numpy as np

from ...model import Ghost, Layout, Message, Piece, Pose, Puzzle, PuzzleKind, PvppError, Work
from ...shapes.catalogue import body_of
from ..grid.attempt import judge, locked_problems
from ..grid.draft import Draft
from ..grid.likeness import likeness_of
from ..grid.spots import ON_GRID, Spot, cell_names, free_pieces, spot_of
from ..solver.solutions import Limits, Poses, solve
from .level import reasoning

_JUST_ONE = Limits(listed=1, enough=1)


@dataclass(frozen=True)
class Hint:
    """One step: `piece` should go to `pose`, or back beside the board if that is None.

    There is no piece when the puzzle is solved already.
    """

    message: Message
    piece: str | None = None
    pose: Pose | None = None


def hint(layout: Layout, puzzle: Puzzle, authors: Layout) -> Work[Hint]:
    """The next step. `layout` is the player's hall, and `authors` the puzzle's stored one."""
    attempt = judge(layout, puzzle)
    if attempt.solved:
        return Hint(attempt.messages[0])
    if puzzle.kind is PuzzleKind.FREE_HAND:
        return _free_hand_hint(layout, puzzle, authors)
    if beyond_help := locked_problems(layout, puzzle):
        raise PvppError(beyond_help[0].message)
    if attempt.problems:
        return Hint(attempt.problems[0].message, attempt.problems[0].pieces[0])

    spots = {p.id: spot for p in free_pieces(layout, puzzle) if (spot := spot_of(layout, p))}
    rest = Draft(layout, puzzle).with_locked({id_: spot.pose for id_, spot in spots.items()})
    ahead = yield from solve(rest.layout, rest.puzzle, _JUST_ONE)
    if ahead.listed and rest.puzzle.free:
        solved = rest.layout.with_poses(ahead.listed[0])
        return _put(solved, (yield from reasoning(solved, rest.puzzle)).steps[0].piece)

    solutions = yield from solve(layout, puzzle, Limits(listed=200, enough=200))
    if not solutions.listed:
        raise PvppError(solutions.message)
    nearest = min(solutions.listed, key=lambda poses: len(_misplaced(layout, spots, poses)))
    if misplaced := _misplaced(layout, spots, nearest):
        return _correction(layout, misplaced[0], spots[misplaced[0].id], nearest)
    # Every piece is right to within the grid's tolerance, but a sliver shows past one of them.
    off = [id_ for id_, spot in spots.items() if layout.piece(id_).pose != spot.pose]
    if not off:
        raise PvppError(ahead.message)
    return _put(rest.layout, off[0])


def _put(solved: Layout, piece_id: str) -> Hint:
    piece = solved.piece(piece_id)
    cells = cell_names(solved, piece)
    message = Message("Put “{piece}” on {cells}", piece=piece_id, cells=cells)
    return Hint(message, piece_id, piece.pose)


def _spots_for(layout: Layout, piece: Piece, solution: Poses) -> list[Spot]:
    """The spots where a solution has this piece, or one like it."""
    like = likeness_of(layout, piece)
    alike = (at for id_, at in solution.items() if likeness_of(layout, layout.piece(id_)) == like)
    return [spot for pose in alike if (spot := spot_of(layout, piece.at(pose)))]


def _misplaced(layout: Layout, spots: dict[str, Spot], solution: Poses) -> list[Piece]:
    pieces = map(layout.piece, spots)
    return [piece for piece in pieces if spots[piece.id] not in _spots_for(layout, piece, solution)]


def _correction(layout: Layout, piece: Piece, spot: Spot, solution: Poses) -> Hint:
    for right in _spots_for(layout, piece, solution):
        if right.cells == spot.cells:
            message = Message("“{piece}” is in the right place, but must turn", piece=piece.id)
            return Hint(message, piece.id, right.pose)
    return Hint(Message("“{piece}” belongs somewhere else", piece=piece.id), piece.id)


def _free_hand_hint(layout: Layout, puzzle: Puzzle, authors: Layout) -> Hint:
    """The author's pose for one piece: furniture before ghosts, and each from the floor up."""
    if not judge(authors, puzzle).solved:
        raise PvppError(Message("There is no hint: this puzzle holds no working solution"))
    wanted = sorted(
        (isinstance(piece, Ghost), body.bounds[0, 2], piece.id, body.pose)
        for piece in free_pieces(authors, puzzle)
        if (body := body_of(authors, piece))
    )
    astray = [(id_, pose) for *_, id_, pose in wanted if layout.piece(id_).pose != pose]
    if not astray:
        raise PvppError(Message("There is no hint: a locked piece has been moved"))
    piece_id, _ = min(astray, key=lambda item: _is_near(layout.piece(item[0]).pose, item[1]))
    return _put(authors, piece_id)


def _is_near(pose: Pose | None, wanted: Pose) -> bool:
    if pose is None or math.dist(pose.location, wanted.location) > ON_GRID:
        return False
    return bool(np.abs(pose.matrix - wanted.matrix).max() <= ON_GRID)
