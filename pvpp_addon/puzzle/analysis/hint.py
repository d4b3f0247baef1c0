"""One move towards a solution from where the player is, with the reasons for it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...model import Ghost, Layout, Message, Piece, Pose, Puzzle, PuzzleKind, PvppError, Work
from ...model.text.message import Paragraph
from ...model.text.phrases import phrase_for
from ...shapes.catalogue import body_of
from ..deducer.explain import deduce
from ..deducer.explanation import Explanation, Reason
from ..deducer.facts import facts_of
from ..deducer.next_steps import next_steps
from ..grid.attempt import judge, locked_problems
from ..grid.draft import Draft
from ..grid.likeness import likeness_of
from ..grid.spots import ON_GRID, Spot, cell_names, free_pieces, spot_of
from ..solver.solutions import Limits, Poses, Solutions, solve

_JUST_ONE = Limits(listed=1, enough=1)
_TOO_LARGE = Message("There is no hint: this puzzle is too large to search from here")


@dataclass(frozen=True)
class Hint:
    """One move, told in `message`: `piece` goes to `pose`, or beside the board if that is None.

    Before it come `look` and `why`, unless the move needs neither. `whys` are the parts of `why`,
    and `reasons` has what to draw for each: none if the hint only knows the answer. There is no
    piece when the puzzle is solved already.
    """

    message: Message
    piece: str | None = None
    pose: Pose | None = None
    look: Message | None = None
    whys: tuple[Message, ...] = ()
    reasons: tuple[Reason, ...] = ()

    @property
    def why(self) -> Message | None:
        return Paragraph(*self.whys) if self.whys else None

    @property
    def depths(self) -> tuple[Message, ...]:
        """What to tell, one at a time: where to look, why, and the move."""
        return tuple(each for each in (self.look, self.why, self.message) if each)


def hint(layout: Layout, puzzle: Puzzle, authors: Layout) -> Work[Hint]:
    """The next move. `layout` is the player's hall, and `authors` the puzzle's stored one."""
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
    placed = {id_: spot.pose for id_, spot in spots.items()}
    rest = Draft(layout, puzzle).with_locked(placed)
    ahead = yield from solve(rest.layout, rest.puzzle, _JUST_ONE)
    if not (ahead.listed or ahead.complete):  # The pieces may well be right as they stand.
        raise PvppError(_TOO_LARGE)
    if not ahead.listed and (correction := (yield from _correction(layout, puzzle, spots))):
        return correction
    if ahead.listed and rest.puzzle.free:
        explanation = yield from deduce((yield from facts_of(layout, puzzle)), placed)
        return _next_piece(rest.layout, explanation, ahead.listed[0])
    # Every piece is right to within the grid's tolerance, but a sliver shows past one of them.
    off = [id_ for id_, pose in placed.items() if layout.piece(id_).pose != pose]
    if not off:
        raise PvppError(ahead.message)
    return _put(rest.layout, off[0])


def _next_piece(layout: Layout, explanation: Explanation, solution: Poses) -> Hint:
    if steps := next_steps(explanation.steps):
        piece, (pose,) = steps[-1].piece, steps[-1].left
        return _reasoned(_put(layout.with_poses({piece: pose}), piece), steps)
    assert explanation.guess
    return _unreasoned(layout, _put(layout.with_poses(solution), explanation.guess.piece))


def _correction(layout: Layout, puzzle: Puzzle, spots: dict[str, Spot]) -> Work[Hint | None]:
    """A piece that is wrong, and what it makes impossible beside those that are right."""
    solutions = yield from solve(layout, puzzle, Limits(listed=200, enough=200))
    if not solutions.listed:
        raise PvppError(solutions.message if solutions.complete else _TOO_LARGE)
    nearest = min(solutions.listed, key=lambda poses: _distance(layout, spots, poses))
    if not (misplaced := _misplaced(layout, spots, nearest)):
        return None

    def mending(piece: Piece) -> Hint:
        return _mending(layout, piece, spots[piece.id], nearest, solutions)

    facts = yield from facts_of(layout, puzzle)
    right = {id_: spot.pose for id_, spot in spots.items() if layout.piece(id_) not in misplaced}
    for piece in misplaced:
        found = yield from deduce(facts, {**right, piece.id: spots[piece.id].pose})
        if found.dead_end:
            opening = Message(
                "Suppose that {piece} stays as it is", piece=phrase_for(layout, piece)
            )
            return _reasoned(mending(piece), (*found.steps, found.dead_end), opening)
    return _unreasoned(layout, mending(misplaced[0]))


def _reasoned(move: Hint, reasons: tuple[Reason, ...], *opening: Message) -> Hint:
    """The move with its reasons. The last conclusion is left out, as it would give the move."""
    first, *rest = (*(each.message for each in reasons[:-1]), Paragraph(reasons[-1].why))
    whys = (Paragraph(*opening, first), *rest)
    return replace(move, look=reasons[0].look, whys=whys, reasons=reasons)


def _unreasoned(layout: Layout, move: Hint) -> Hint:
    assert move.piece
    called = _called(layout, move.piece)
    look = Message("Think about {piece}", piece=called)
    why = Message(
        "There is no simple reason to give for {piece}: this hint comes from a solution",
        piece=called,
    )
    return replace(move, look=Paragraph(look), whys=(Paragraph(why),))


def _called(layout: Layout, piece_id: str) -> Message:
    return phrase_for(layout, layout.piece(piece_id).at(None))


def _put(solved: Layout, piece_id: str) -> Hint:
    piece = solved.piece(piece_id)
    cells = cell_names(solved, piece)
    message = Message("Put {piece} on {cells}", piece=_called(solved, piece_id), cells=cells)
    return Hint(message, piece_id, piece.pose)


def _spots_for(layout: Layout, piece: Piece, solution: Poses) -> list[Spot]:
    """The spots where a solution has this piece, or one like it."""
    like = likeness_of(layout, piece)
    alike = (at for id_, at in solution.items() if likeness_of(layout, layout.piece(id_)) == like)
    return [spot for pose in alike if (spot := spot_of(layout, piece.at(pose)))]


def _misplaced(layout: Layout, spots: dict[str, Spot], solution: Poses) -> list[Piece]:
    pieces = map(layout.piece, spots)
    return [piece for piece in pieces if spots[piece.id] not in _spots_for(layout, piece, solution)]


def _on_its_cells(layout: Layout, piece: Piece, spot: Spot, solution: Poses) -> Spot | None:
    return next((s for s in _spots_for(layout, piece, solution) if s.cells == spot.cells), None)


def _distance(layout: Layout, spots: dict[str, Spot], solution: Poses) -> tuple[int, int]:
    """How many pieces a solution has otherwise, and how many of them a turn would not mend."""
    wrong = _misplaced(layout, spots, solution)
    return len(wrong), sum(not _on_its_cells(layout, p, spots[p.id], solution) for p in wrong)


def _mending(layout: Layout, piece: Piece, spot: Spot, nearest: Poses, every: Solutions) -> Hint:
    """A piece belongs somewhere else only if no solution at all has it on its cells."""
    called = phrase_for(layout, piece)
    if right := _on_its_cells(layout, piece, spot, nearest):
        message = Message("The place is right, but {piece} must turn", piece=called)
        return Hint(message, piece.id, right.pose)
    is_whole = every.complete and every.count == len(every.listed)
    if is_whole and not any(_on_its_cells(layout, piece, spot, each) for each in every.listed):
        return Hint(Message("Take back {piece}: it belongs somewhere else", piece=called), piece.id)
    message = Message("Take back {piece}: no solution has the pieces as they stand", piece=called)
    return Hint(message, piece.id)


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
    return _unreasoned(layout, _put(authors, piece_id))


def _is_near(pose: Pose | None, wanted: Pose) -> bool:
    if pose is None or math.dist(pose.location, wanted.location) > ON_GRID:
        return False
    return bool(np.abs(pose.matrix - wanted.matrix).max() <= ON_GRID)
