"""A named set of stock geometry. Stored puzzles depend on it, so a released set never changes."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..model import Keyhole, Mesh, Shape, Size


@dataclass(frozen=True, eq=False)
class ShapeSet:
    """The stock shapes. Sight relies on closed, convex ghosts with flat faces that face outward."""

    name: str
    furniture: Mapping[str, Shape]
    ghosts: Mapping[Size, Mesh]
    keyhole: Keyhole
