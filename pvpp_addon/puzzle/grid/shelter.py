"""Whom a piece of furniture can hide, and from which sides. Sight says, so any shape will do."""

from dataclasses import dataclass, replace
from functools import lru_cache

from ...geometry.body import Body
from ...model import CENTRE, Cell, Colour, Ghost, Mesh, Pose, Side, Size
from ...sight.sight import Sight
from .spots import all_spots


@dataclass(frozen=True)
class Place:
    """One of an unturned piece's cells, at (x, y) from their middle.

    A ghost there is hidden on all but its `open_sides`, if it is no larger than `hides`.
    """

    x: float
    y: float
    open_sides: frozenset[Side]
    hides: Size | None


@dataclass(frozen=True)
class Shelter:
    """A piece's cells, and the largest ghost that it hides on the cell behind one, if any."""

    places: tuple[Place, ...]
    behind: Size | None

    @property
    def inside(self) -> Size | None:
        return _largest({place.hides for place in self.places if place.hides})

    def as_solid(self) -> "Shelter":
        """The same, if no ghost may share its cells."""
        places = (replace(place, open_sides=frozenset(), hides=None) for place in self.places)
        return replace(self, places=tuple(places))


@lru_cache(maxsize=64)
def shelter_of(mesh: Mesh, stock: str) -> Shelter | None:
    """As seen from straight ahead on each side, with the piece in the middle of the hall.

    None if it is too large to stand on the grid.
    """
    unturned = [spot for spot in all_spots(mesh) if spot.turns == 0 and spot.cells]
    if not unturned:
        return None
    spot = min(unturned, key=lambda s: sum(abs(a - CENTRE[0]) for a in _middle(s.cells)))
    sight = Sight([Body(mesh, spot.pose)], stock, covered_mirror=True)
    x, y = _middle(spot.cells)
    places, behind = [], set[Size]()
    for cell in sorted(spot.cells):
        hidden = {side: _hidden(sight, side, cell, 0) for side in Side}
        closed = {side: sizes for side, sizes in hidden.items() if sizes}
        hides = _largest(set.intersection(*closed.values())) if closed else None
        open_sides = frozenset(hidden.keys() - closed.keys())
        places.append(Place(cell.centre[0] - x, cell.centre[1] - y, open_sides, hides))
        for side in Side:
            if Cell.under(_beyond(cell, side, 1).location) not in spot.cells:
                behind |= _hidden(sight, side, cell, 1)
    return Shelter(tuple(places), _largest(behind))


def _hidden(sight: Sight, side: Side, cell: Cell, steps: int) -> set[Size]:
    """The sizes that are hidden some steps beyond a cell, from the side's door in line with it."""
    along = 0 if side.rightward[0] else 1
    door = next(door for door in side.doors if door.threshold[along] == cell.centre[along])
    ghosts = [Ghost(size, Colour.RED, size, _beyond(cell, side, steps)) for size in Size]
    seen = sight.look(door, ghosts)
    return {size for size in Size if size not in seen}


def _beyond(cell: Cell, side: Side, steps: int) -> Pose:
    return Pose(cell.centre).shifted(*(steps * way for way in side.inward))


def _largest(sizes: set[Size]) -> Size | None:
    return next((size for size in Size if size in sizes), None)


def _middle(cells: frozenset[Cell]) -> tuple[float, float]:
    xs, ys, _ = zip(*(cell.centre for cell in cells), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
