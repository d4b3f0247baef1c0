"""A named set of stock geometry. Stored puzzles depend on it, so a released set never changes."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..model.keyhole import Keyhole
from ..model.mesh import Mesh
from ..model.pieces import Size
from ..model.shape import Shape


@dataclass(frozen=True, eq=False)
class ShapeSet:
    """A ghost is closed and convex, with flat faces that face outward: sight relies on it."""

    name: str
    furniture: Mapping[str, Shape]
    ghosts: Mapping[Size, Mesh]
    keyhole: Keyhole
