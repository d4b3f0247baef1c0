"""Whether a person can reason a puzzle out: one solution, with room to spare, and no slivers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from ...model import Ghost, Layout, Message, Progress, Puzzle, Work
from ...sight.sight import sight_of
from ..grid.spots import free_pieces
from ..solver.board import cover_of
from ..solver.referee import Referee
from ..solver.search import Search
from ..solver.solutions import Limits, Poses, Solutions, Tally, board_of

NUDGE = 0.02
PLAIN_SHARE = 0.1
# With more clear beams than this, out of 64, a ghost shows plainly, and sight need not measure it.
# The margin is for the keyhole's edge, where perspective shrinks the part that is in view.
ALLOWANCE = 12
# A home-made grille could have a hole for each beam, and little more. With this many voxels round
# such a shape, a clear beam has room enough about it that any 13 show 15% of a ghost.
OWN_PADDING = 3
MOST_NEAR_MISSES = 12

_SLANT = NUDGE * 0.5**0.5
NUDGES = (
    *((NUDGE, 0.0), (0.0, NUDGE), (-NUDGE, 0.0), (0.0, -NUDGE)),
    *product((_SLANT, -_SLANT), (_SLANT, -_SLANT)),
)
_NUDGING = Message("Nudging the solution")


@dataclass(frozen=True)
class NearMiss:
    """A wrong placement, and the most that any door sees of any ghost in it."""

    poses: Poses
    ghost: str
    door: str
    share: float

    @property
    def message(self) -> Message:
        return Message(
            "Near miss: {door} sees only {percent}% of “{ghost}”",
            door=self.door,
            percent=f"{int(self.share * 1000) / 10:g}" if self.share >= 0.001 else "< 0.1",
            ghost=self.ghost,
        )


@dataclass(frozen=True)
class Fairness:
    """A verdict on fairness. `fragile` names the free pieces that show a ghost when nudged."""

    unique: bool
    fragile: tuple[str, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()
    complete: bool = True

    @property
    def fair(self) -> bool:
        return self.unique and self.complete and not self.fragile and not self.near_misses

    @property
    def messages(self) -> tuple[Message, ...]:
        if self.fair:
            return (Message("It is fair"),)
        if self.complete or self.near_misses:
            return self.flaws
        return (*self.flaws, Message("It is too large to be searched for near misses"))

    @property
    def flaws(self) -> tuple[Message, ...]:
        messages = []
        if not self.unique and (self.complete or self.near_misses):
            messages.append(Message("It is not fair: a fair puzzle has exactly one solution"))
        if self.fragile:
            message = Message(
                "It is not fair: the solution fails at the slightest nudge of {pieces}",
                pieces=self.fragile,
            )
            messages.append(message)
        if self.near_misses and self.unique:
            messages.append(Message("It is not fair: a wrong placement shows only a sliver"))
        elif self.near_misses:
            messages.append(Message("Some placements fail by only a sliver"))
        return tuple(messages)


class NearMissSearch:
    """The search for `most` near misses, which can be stopped and taken up again."""

    def __init__(
        self, layout: Layout, puzzle: Puzzle, solutions: Solutions, most: int = MOST_NEAR_MISSES
    ) -> None:
        self.tally: Tally | None = None
        self._layout, self._puzzle, self._solutions = layout, puzzle, solutions
        self._enough = solutions.count + most

    def until(self, limits: Limits) -> Work[tuple[tuple[NearMiss, ...], bool]]:
        """Wrong placements that show less than a tenth of every ghost, and whether that is all."""
        layout, puzzle, enough = self._layout, self._puzzle, self._enough
        if self.tally is None:
            board = board_of(layout, puzzle)
            search = Search(board, (yield from cover_of(board, OWN_PADDING)), ALLOWANCE)
            self.tally = Tally(board, search, Referee(board, PLAIN_SHARE), enough)
        close = yield from self.tally.until(replace(limits, enough=enough))
        key = self.tally.board.key
        right = {key(poses) for poses in self._solutions.listed}
        misses: list[NearMiss] = []
        for poses in close.listed:
            if key(poses) not in right:
                yield Progress(Message("Measuring the near misses"), len(misses) / enough)
                misses.append(_near_miss(layout.with_poses(poses), puzzle, poses))
        return tuple(sorted(misses, key=lambda miss: miss.share)), close.complete


def fairness(
    layout: Layout,
    puzzle: Puzzle,
    solutions: Solutions,
    limits: Limits | None = None,
    search: NearMissSearch | None = None,
) -> Work[Fairness]:
    """A puzzle's fairness. With no solution it still seeks near misses: one may be close to it."""
    if not solutions.complete or solutions.count > 1:
        return Fairness(unique=False, complete=solutions.complete)
    fragile: tuple[str, ...] = ()
    if solutions.is_unique:
        fragile = yield from fragile_pieces(layout.with_poses(solutions.listed[0]), puzzle)
    search = search or NearMissSearch(layout, puzzle, solutions)
    misses, complete = yield from search.until(limits or Limits())
    return Fairness(solutions.is_unique, fragile, misses, complete)


def fragile_pieces(
    solved: Layout, puzzle: Puzzle, nudges: Sequence[tuple[float, float]] = NUDGES
) -> Work[tuple[str, ...]]:
    fragile = []
    for number, piece in enumerate(free_pieces(solved, puzzle)):
        assert piece.pose
        poses = [piece.pose.shifted(x, y) for x, y in nudges]
        if isinstance(piece, Ghost):  # Ghosts hide nothing, so all its nudges take one look.
            copies = (replace(piece, id=str(copy), pose=pose) for copy, pose in enumerate(poses))
            layouts = [replace(solved, ghosts=tuple(copies))]
        else:
            layouts = [solved.with_poses({piece.id: pose}) for pose in poses]
        for layout in layouts:
            yield Progress(_NUDGING, number / len(puzzle.free))
            if not all_hidden(layout, puzzle):
                fragile.append(piece.id)
                break
    return tuple(fragile)


def near_misses(
    layout: Layout,
    puzzle: Puzzle,
    solutions: Solutions,
    limits: Limits,
    most: int = MOST_NEAR_MISSES,
) -> Work[tuple[tuple[NearMiss, ...], bool]]:
    return NearMissSearch(layout, puzzle, solutions, most).until(limits)


def all_hidden(layout: Layout, puzzle: Puzzle) -> bool:
    return not any(sight_of(layout).looks(puzzle.doors, layout.ghosts).values())


def _near_miss(layout: Layout, puzzle: Puzzle, poses: Poses) -> NearMiss:
    sight = sight_of(layout)
    share, door, ghost = max(
        (share, door.name, ghost)
        for door in puzzle.doors
        for ghost, share in sight.shares(door, layout.ghosts).items()
    )
    return NearMiss(poses, ghost, door, share)
