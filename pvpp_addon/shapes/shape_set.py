"""A named set of stock geometry. Stored puzzles depend on it, so a released set never changes."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..model import Keyhole, Mesh, Shape, Size


@dataclass(frozen=True, eq=False)
class ShapeSet:
    """A ghost is closed and convex, with flat faces that face outward: sight relies on it."""

    name: str
    furniture: Mapping[str, Shape]
    ghosts: Mapping[Size, Mesh]
    keyhole: Keyhole
