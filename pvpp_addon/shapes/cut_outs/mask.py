"""Where a material hides, as a table that answers for any box of UVs at once."""

from functools import lru_cache

import numpy as np

from ...model import Floats
from ...model.appearance.material import LEAST_HIDING_ALPHA, Material, Wrap

# In pixels. A box that only touches a pixel, as UVs snapped to a palette do, is not on it.
_TOUCH = 0.01


class Mask:
    """The pixels of a material that hide. It agrees with `Material.at`."""

    def __init__(self, material: Material) -> None:
        alphas = material.texture.pixels[:, :, 3] if material.texture else np.full((1, 1), 255)
        hides = material.alpha * (alphas / 255) >= LEAST_HIDING_ALPHA
        self._size = np.array(hides.shape[::-1])
        self._border = int(material.wrap is Wrap.CLIP and material.texture is not None)
        self._repeats = material.wrap in (Wrap.REPEAT, Wrap.MIRROR)
        hides = np.pad(hides, self._border)
        if hides.all() or not hides.any():
            hides = hides[:1, :1]
        elif material.wrap is Wrap.MIRROR:
            hides = np.pad(hides, [(0, side) for side in hides.shape], "symmetric")
        self._period = np.array(hides.shape[::-1])
        if self._repeats:
            hides = np.tile(hides, (2, 2))  # So that no box need wrap round.
        self._sums = np.pad(hides, (1, 0)).cumsum(axis=0, dtype=np.int32)
        self._sums.cumsum(axis=1, out=self._sums)

    def cover(self, low: Floats, high: Floats) -> Floats:
        """The share that hides of the pixels under each box, given its (n, 2) corners."""
        first = np.floor(low * self._size + _TOUCH) + self._border
        last = np.maximum(np.floor(high * self._size - _TOUCH) + self._border, first)
        if self._repeats:
            spans = np.minimum(last - first, self._period - 1)
            first -= np.floor(first / self._period) * self._period
            last = first + spans
        else:
            first, last = first.clip(0, self._period - 1), last.clip(0, self._period - 1)
        (left, bottom), (right, top) = first.astype(np.intp).T, last.astype(np.intp).T + 1
        sums = self._sums
        hiding = sums[top, right] - sums[top, left] - sums[bottom, right] + sums[bottom, left]
        shares: Floats = hiding / ((right - left) * (top - bottom))
        return shares


@lru_cache(maxsize=4)
def mask_of(material: Material) -> Mask:
    return Mask(material)
