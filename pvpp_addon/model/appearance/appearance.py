"""All that a picture needs of a shape besides its mesh."""

import hashlib
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .material import Material

#: The slot of a face that has a paint, or the plain one, instead of a material.
PAINTED = -1
#: Where a shape has no normals, an edge that bends more than this is drawn sharp.
CREASE = math.radians(40)
#: Each array's type, and its numbers in a row. Rounding to these makes a saved copy equal.
ARRAYS = {"slots": ("<i2", 1), "uvs": ("<f4", 2), "colours": ("<f2", 3), "normals": ("<f2", 3)}


def _empty() -> NDArray[Any]:
    return np.empty(0)


@dataclass(frozen=True, eq=False)
class Appearance:
    """How a shape is drawn. Each list and array is either complete or empty.

    `paints` and `slots` have an entry for each face. A slot is an index into `materials`. The other
    arrays have a row for each corner of each face. Without `normals`, creases are guessed.
    """

    paints: tuple[str, ...] = ()
    materials: tuple[Material, ...] = ()
    slots: NDArray[Any] = field(default_factory=_empty)
    uvs: NDArray[Any] = field(default_factory=_empty)
    colours: NDArray[Any] = field(default_factory=_empty)
    normals: NDArray[Any] = field(default_factory=_empty)

    def __post_init__(self) -> None:
        for name, (kind, width) in ARRAYS.items():
            values = np.array(getattr(self, name), dtype=kind)
            values = values.reshape(-1, width) if width > 1 else values
            values.flags.writeable = False
            object.__setattr__(self, name, values)

    @property
    def is_only_paint(self) -> bool:
        return not (self.materials or any(len(getattr(self, name)) for name in ARRAYS))

    @cached_property
    def digest(self) -> str:
        """A hash of all of it, the same on every machine."""
        digest = hashlib.sha256(ascii(self.paints).encode())
        if not self.is_only_paint:
            digest.update(ascii(self.materials).encode())
            for name in ARRAYS:
                digest.update(name.encode() + getattr(self, name).tobytes())
        return digest.hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Appearance) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)
