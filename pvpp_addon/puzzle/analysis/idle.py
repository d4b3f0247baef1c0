"""The pieces and doors that make no difference to a puzzle."""

from ...model import Door, Furniture, Message, Piece, Progress, Work
from ...shapes.catalogue import body_of
from ..grid.draft import Draft
from ..grid.likeness import likeness_of
from ..solver.board import Board
from ..solver.solutions import STEP_LIMIT, Limits, Solutions, solve
from .fairness import all_hidden, near_misses

# With more solutions than this, a puzzle needs tightening before anything is taken away.
MOST_SOLUTIONS = 50
_STEPS = STEP_LIMIT // 10


def idle_doors(draft: Draft, solutions: Solutions, fair: bool) -> Work[tuple[Door, ...]]:
    """The doors that could each be dropped, leaving the solutions the same, and as fair."""
    doors = tuple(dict.fromkeys(draft.puzzle.doors))
    idle = []
    for door in doors if len(doors) > 1 and _are_few(solutions) else ():
        if (yield from _keeps_solutions(draft.without_door(door), solutions, fair)):
            idle.append(door)
    return tuple(idle)


def idle_pieces(draft: Draft, solutions: Solutions, fair: bool) -> Work[tuple[str, ...]]:
    """The locked pieces that could each be dropped, and free furniture that no solution needs."""
    idle = []
    for piece in draft.layout.pieces if _are_few(solutions) else ():
        if (yield from _is_idle(draft, piece, solutions, fair)):
            idle.append(piece.id)
    return tuple(idle)


def _is_idle(draft: Draft, piece: Piece, solutions: Solutions, fair: bool) -> Work[bool]:
    layout, puzzle = draft.layout, draft.puzzle
    if piece.id not in puzzle.free:
        ghosts = [g for g in layout.ghosts if g.id in puzzle.free or body_of(layout, g)]
        if ghosts == [piece] or not body_of(layout, piece):
            return ghosts != [piece]
        return (yield from _keeps_solutions(draft.without_piece(piece.id), solutions, fair))
    if not isinstance(piece, Furniture):
        return False  # A free ghost is always one more thing to find.
    like = likeness_of(layout, piece)
    alike = [id_ for id_ in puzzle.free if likeness_of(layout, layout.piece(id_)) == like]
    for done, poses in enumerate(solutions.listed):
        yield Progress(Message("Taking each piece away"), done / solutions.count)
        if not any(all_hidden(layout.with_poses({**poses, id_: None}), puzzle) for id_ in alike):
            return False
    return True


def _are_few(solutions: Solutions) -> bool:
    return solutions.complete and 0 < solutions.count == len(solutions.listed) <= MOST_SOLUTIONS


def _keeps_solutions(draft: Draft, solutions: Solutions, fair: bool) -> Work[bool]:
    limits = Limits(_STEPS, listed=solutions.count, enough=solutions.count + 1)
    others = yield from solve(draft.layout, draft.puzzle, limits)
    if not others.complete or others.count != solutions.count:
        return False
    key = Board(draft.layout, draft.puzzle).key
    if set(map(key, others.listed)) != set(map(key, solutions.listed)):
        return False
    if not fair:
        return True
    misses, complete = yield from near_misses(draft.layout, draft.puzzle, others, limits, most=1)
    return complete and not misses
