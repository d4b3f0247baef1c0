"""What flows along a shader's link, as far as we can keep it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ....model import Floats, int_range


@dataclass(frozen=True, eq=False)
class Signal:
    """A colour, or a number three times over: `factor` × `texels` × the vertex colours.

    The three stay apart through a product, so that tints of one texture share its image.
    """

    factor: Floats
    texels: Floats | None = None
    vertex_colours: bool = False

    @staticmethod
    def of(value: ArrayLike) -> "Signal":
        return Signal(np.resize(np.array(value, dtype=np.float64), 3))

    @property
    def values(self) -> Floats:
        """Its rows of colours, leaving out the vertex colours. A constant has one of one."""
        return self.factor * (np.ones((1, 1, 3)) if self.texels is None else self.texels)

    @property
    def mean(self) -> Floats:
        mean: Floats = self.values.mean(axis=(0, 1))
        return mean

    def equals(self, number: float) -> bool:
        return not self.vertex_colours and bool((self.values == number).all())

    def __mul__(self, other: "Signal") -> "Signal":
        both = [each for each in (self.texels, other.texels) if each is not None]
        texels = np.prod(same_size(*both), axis=0) if len(both) > 1 else next(iter(both), None)
        return Signal(
            self.factor * other.factor, texels, self.vertex_colours or other.vertex_colours
        )


def combined(function: Callable[..., Floats], *signals: Signal) -> Signal:
    """A function of signals, worked out for each texel. Their vertex colours are lost."""
    with np.errstate(all="ignore"):
        values = np.nan_to_num(
            function(*same_size(*(each.values for each in signals))) * np.ones(3)
        )
    return Signal(values[0, 0]) if (values == values[0, 0]).all() else Signal(np.ones(3), values)


def same_size(*pictures: Floats) -> list[Floats]:
    """The pictures, each stretched to the largest width and height among them."""
    height, width = np.max([picture.shape[:2] for picture in pictures], axis=0).tolist()
    return [
        each[int_range(height) * len(each) // height][:, int_range(width) * each.shape[1] // width]
        for each in pictures
    ]
