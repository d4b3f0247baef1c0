"""From a promising sketch to a puzzle that is proved fair, with nothing left to take away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ...model.message import Message
from ...model.progress import Progress, Work
from ...shapes.catalogue import mesh_of
from ...sight.sight import sight_of
from ..board import Board, cover_of
from ..draft import Draft
from ..fairness import ALLOWANCE, NUDGE, fragile_pieces
from ..idle import idle_doors, idle_pieces
from ..referee import Referee
from ..search import Search
from ..solver import Limits, placements, solve
from .atlas import Atlas
from .flaws import GLIMPSE
from .recipes import Recipe
from .sketch import Sketch, draft_of

# Both ask more than fairness does, so that no puzzle is fair by a hair.
_PLAIN_SHARE = 0.13
FAR_NUDGES = tuple(product((NUDGE, -NUDGE), (NUDGE, -NUDGE)))
# A puzzle that is slow to prove would be slow to give a hint for.
_LIMITS = Limits(steps=5000, listed=0, enough=2)
_MOST_LEADS = 4
_DOING = Message("Looking for rival solutions")


def seen_seats(draft: Draft, sketch: Sketch) -> list[int]:
    """The seats of the ghosts that sight sees in the intended solution."""
    ghosts = draft.layout.ghosts
    seen = set[str]().union(*sight_of(draft.layout).looks(draft.puzzle.doors, ghosts).values())
    return [seat for seat, ghost in zip(sketch.ghosts, ghosts, strict=True) if ghost.id in seen]


def has_few_leads(draft: Draft) -> Work[bool]:
    """Beams are cheap and sight is not: with many leads, one is sure to be a rival."""
    board = Board(draft.layout, draft.puzzle)
    search, leads = Search(board, (yield from cover_of(board)), GLIMPSE), 0
    for lead in search.leads():
        leads += lead is not None
        if leads > _MOST_LEADS or search.steps > _LIMITS.steps:
            return False
        yield Progress(_DOING, search.fraction)
    return True


def stands_alone(draft: Draft) -> Work[bool]:
    """Given that the stored solution works: whether every other placement plainly fails."""
    board = Board(draft.layout, draft.puzzle)
    search = Search(board, (yield from cover_of(board)), ALLOWANCE)
    return (yield from placements(board, search, Referee(board, _PLAIN_SHARE), _LIMITS)).is_unique


def hinges_on_mirror(draft: Draft) -> Work[bool]:
    """Whether a second placement would work, if it were not for a reflection."""
    if not any(mesh_of(draft.layout, piece).mirror_faces for piece in draft.layout.furniture):
        return False
    covered = replace(draft.layout, covered_mirror=True)
    return (yield from solve(covered, draft.puzzle, _LIMITS)).count > 1


def is_steady(draft: Draft, nudges: Sequence[tuple[float, float]]) -> Work[bool]:
    for piece in draft.puzzle.free:
        if (yield from fragile_pieces(draft.layout, replace(draft.puzzle, free=(piece,)), nudges)):
            return False
    return True


def pruned(atlas: Atlas, recipe: Recipe, sketch: Sketch) -> Work[Sketch]:
    """Without the doors and locked ghosts that it stands alone without."""
    for door, ghost in _dispensable(recipe, sketch):
        fewer = Sketch(
            tuple(other for other in sketch.doors if other != door),
            sketch.furniture,
            tuple(other for other in sketch.ghosts if other != ghost),
        )
        if not (fewer.doors and fewer.ghosts):
            continue
        draft = draft_of(atlas, recipe, fewer)
        if (yield from has_few_leads(draft)) and (yield from stands_alone(draft)):
            sketch = fewer
    return sketch


def has_spares(draft: Draft) -> Work[bool]:
    """Whether Check Puzzle would call a door or a ghost idle: it served only our wider margin."""
    solutions = yield from solve(draft.layout, draft.puzzle, Limits(enough=2))
    if (yield from idle_doors(draft, solutions, fair=True)):
        return True
    idle = yield from idle_pieces(draft, solutions, fair=True)
    return any(ghost.id in idle for ghost in draft.layout.ghosts)


def _dispensable(recipe: Recipe, sketch: Sketch) -> Iterator[tuple[int | None, int | None]]:
    """Doors come first: a person would rather mind one more ghost than one more door."""
    yield from ((door, None) for door in sketch.doors)
    yield from ((None, ghost) for ghost in sketch.ghosts[recipe.free_ghosts :])
