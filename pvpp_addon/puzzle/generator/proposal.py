"""A puzzle in the making, with its intended solution, as numbers in the cover table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...model import DOORS, Colour, Furniture, Ghost, Layout, Pose, Puzzle
from ..grid.draft import Draft
from ..grid.spots import cell_bits
from .cover_table import SEATS, CoverTable
from .recipes import Recipe

_DOOR_CELLS = [cell_bits([door.cell]) for door in DOORS]


@dataclass(frozen=True)
class Proposal:
    """Doors, candidates and seats, by number. The free pieces come first, as the recipe counts."""

    doors: tuple[int, ...]
    furniture: tuple[int, ...]
    ghosts: tuple[int, ...]


def barred(doors: Sequence[int]) -> int:
    return sum({_DOOR_CELLS[door] for door in doors})


def draft_of(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Draft:
    """A proposal as a puzzle in its hall. Free ghosts are orange, and locked ones blue."""
    candidates = (table.candidates[candidate] for candidate in proposal.furniture)
    furniture = [Furniture(shape, shape, spot.pose) for shape, spot in candidates]
    ghosts = []
    numbers: Counter[str] = Counter()
    for index, (size, cell) in enumerate(SEATS[seat] for seat in proposal.ghosts):
        colour = Colour.ORANGE if index < recipe.free_ghosts else Colour.BLUE
        name = f"{colour}-{size}"
        numbers[name] += 1
        ghosts.append(Ghost(f"{name}-{numbers[name]}", colour, size, Pose(cell.centre)))
    free = [piece.id for piece in furniture[: recipe.free_furniture]]
    free += [ghost.id for ghost in ghosts[: recipe.free_ghosts]]
    doors = tuple(DOORS[door] for door in sorted(proposal.doors))
    return Draft(Layout(tuple(furniture), tuple(ghosts)), Puzzle(doors, tuple(free)))
