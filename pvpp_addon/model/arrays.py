"""Names for the numeric types. Geometry is float64 everywhere but inside Blender's BVH trees."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[float, float, float]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]


def int_range(start: int, stop: int | None = None) -> Ints:
    """`np.arange` with 64 bits everywhere. On Windows, numpy 1 gives 32, which overflow unseen."""
    return np.arange(start, stop, dtype=np.intp)


def as_point(values: Floats) -> Point:
    x, y, z = values.tolist()
    return (x, y, z)
