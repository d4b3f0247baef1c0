"""Taking the grain out of a render of few samples.

Nearly all of it is in the lamplight, which is smooth in truth. So only that is evened out, along
each surface. Colours, textures and whatever glows, as ghosts do, stay as sharp as they were.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .areas import Mask

#: Linear values: for each channel, its rows from the top.
Planes: TypeAlias = NDArray[np.float32]

# Each pixel and the one on its right, then each pixel and the one below.
_NEIGHBOURS = ((np.s_[..., :-1], np.s_[..., 1:]), (np.s_[..., :-1, :], np.s_[..., 1:, :]))
_LIGHT_SHARED = (0.3, 0.2)  # Less up and down, where perspective makes shadows thin.
_ROUNDS = 2
_CREASE = 16  # The higher, the less light passes round a bend.
_BLACK = 0.005
_BLUR = 0.045  # Makes square pixels as soft as those of Cycles' own filter.
_LEAST_SHINE, _BRIGHTEST_LIGHT = 0.02, 4


@dataclass(frozen=True)
class Passes:
    """A render, with its alpha, and of the surfaces in it the glow, matt colour and normal."""

    combined: Planes
    glow: Planes
    colour: Planes
    normal: Planes

    @property
    def shiny(self) -> Mask:
        """Where glass or metal shows a reflection, whose grain can't be told from its detail."""
        beyond_matt = (self.combined[:3] - self.glow - _BRIGHTEST_LIGHT * self.colour).max(axis=0)
        shines = (beyond_matt > _LEAST_SHINE) & self.normal.any(axis=0)
        found: Mask = np.zeros_like(shines)  # A lone speck is a highlight.
        found[1:, 1:] = shines[1:, 1:] & shines[:-1, 1:] & shines[1:, :-1] & shines[:-1, :-1]
        return found


def without_grain(passes: Passes) -> Planes:
    """The combined picture, from a render with a box filter."""
    normal = passes.normal / np.sqrt((passes.normal**2).sum(axis=0)).clip(min=1e-6)
    colour, picture = passes.colour, passes.combined.copy()
    shares = [
        share
        * (normal[one] * normal[other]).sum(axis=0).clip(min=0.01) ** _CREASE
        * np.minimum(colour[one], colour[other])
        for share, (one, other) in zip(_LIGHT_SHARED, _NEIGHBOURS, strict=True)
    ]
    for share, (one, other) in [*zip(shares, _NEIGHBOURS, strict=True)] * _ROUNDS:
        light = (picture[:3] - passes.glow) / (colour + _BLACK)
        _pass_on(picture[:3], share * (light[one] - light[other]), one, other)
    for one, other in _NEIGHBOURS:
        _pass_on(picture, _BLUR * (picture[one] - picture[other]), one, other)
    return picture


def _pass_on(picture: Planes, amount: Planes, givers: Any, takers: Any) -> None:
    picture[givers] -= amount
    picture[takers] += amount
