"""A layout as solids, built only as far as a question needs them."""

from collections.abc import Iterable
from functools import cached_property

from ..geometry.boxes import neighbours
from ..geometry.solid import Solid
from ..model import Layout, Piece, Pose
from ..shapes.catalogue import body_of
from .measures import TOLERANCE


class Solids:
    """The solids of the pieces in the hall, by id. Pieces that wait are left out."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    @cached_property
    def furniture(self) -> dict[str, Solid]:
        return self._solids(self.layout.furniture)

    @cached_property
    def ghosts(self) -> dict[str, Solid]:
        return self._solids(self.layout.ghosts)

    @cached_property
    def near(self) -> dict[str, list[str]]:
        """For each piece of furniture, the others that it may touch, in the layout's order."""
        names = list(self.furniture)
        found = neighbours([solid.bounds for solid in self.furniture.values()], TOLERANCE)
        return {name: [names[i] for i in near] for name, near in zip(names, found, strict=True)}

    def surfaces(self, x: float, y: float) -> list[tuple[float, str | None]]:
        """Where a ghost can stand over a spot, lowest first: a height, and a piece or the floor."""
        tops = [(z, name) for name, solid in self.furniture.items() for z in solid.tops(x, y)]
        return [(0.0, None), *sorted(top for top in tops if top[0] > TOLERANCE)]

    def carriers(self, ghost: Pose) -> list[str | None]:
        """What the middle of a ghost's base is on: None for the floor. Empty if it floats."""
        x, y, z = ghost.location
        if z <= TOLERANCE:
            return [None]
        return [name for height, name in self.surfaces(x, y) if abs(height - z) <= TOLERANCE]

    def _solids(self, pieces: Iterable[Piece]) -> dict[str, Solid]:
        return {p.id: Solid(body) for p in pieces if (body := body_of(self.layout, p))}
