"""A puzzle in the making, with its intended solution, as numbers in the cover table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, product

from ...model import DOORS, Colour, Ghost, Layout, Pose, Puzzle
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

    def without(self, door: int | None, ghost: int | None) -> "Proposal":
        doors = tuple(other for other in self.doors if other != door)
        return Proposal(doors, self.furniture, tuple(each for each in self.ghosts if each != ghost))


def clues(recipe: Recipe, proposal: Proposal) -> list[tuple[int | None, int | None]]:
    """Each door and each locked ghost, as the arguments that take it away."""
    # Doors come first: a person would rather mind one more ghost than one more door.
    locked = proposal.ghosts[recipe.free_ghosts :]
    return [*product(proposal.doors, [None]), *product([None], locked)]


def barred(doors: Sequence[int]) -> int:
    return sum({_DOOR_CELLS[door] for door in doors})


def draft_of(table: CoverTable, recipe: Recipe, proposal: Proposal) -> Draft:
    """A proposal as a puzzle in its hall. Free ghosts are orange, and locked ones blue."""
    candidates = (table.candidates[candidate] for candidate in proposal.furniture)
    kit = table.kit
    furniture = [kit.furniture[piece].at(spot.pose) for piece, spot in candidates]
    shapes = {each.shape: kit.shapes[each.shape] for each in furniture if each.shape in kit.shapes}
    ghosts: list[Ghost] = []
    for index, (size, cell) in enumerate(SEATS[seat] for seat in proposal.ghosts):
        colour = Colour.ORANGE if index < recipe.free_ghosts else Colour.BLUE
        taken = {piece.id for piece in furniture} | {ghost.id for ghost in ghosts}
        name = next(name for n in count(1) if (name := f"{colour}-{size}-{n}") not in taken)
        ghosts.append(Ghost(name, colour, size, Pose(cell.centre)))
    free = [piece.id for piece in furniture[: recipe.free_furniture]]
    free += [ghost.id for ghost in ghosts[: recipe.free_ghosts]]
    doors = tuple(DOORS[door] for door in sorted(proposal.doors))
    layout = Layout(tuple(furniture), tuple(ghosts), shapes, kit.shape_set)
    return Draft(layout, Puzzle(doors, tuple(free)))
