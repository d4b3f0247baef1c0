"""The framings of a shot, and the part of the keyhole's picture that each of them takes."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ....model import Door, Layout, Message, PvppError
from ....shapes.catalogue import shape_set
from ..views import KeyholeView
from .glimpses import glimpses

# In picture coordinates: from the neck of the keyhole to above the furniture.
_CLOSE_BOTTOM, _CLOSE_SPAN = -0.86, 1.2
_CLOSE_ASPECT = 2.25  # The whole width of the opening, and brass on both sides.
_HEADROOM = 0.05


class Framing(StrEnum):
    KEYHOLE = "keyhole"
    CLOSE = "close"
    OVERVIEW = "overview"

    @staticmethod
    def named(name: str) -> "Framing":
        try:
            return Framing(str(name).lower())
        except ValueError:
            cause = Message("A framing is one of: {names}", names=tuple(Framing))
            raise PvppError(cause) from None


@dataclass(frozen=True)
class Crop:
    """A view through a keyhole, its size, and the places on the brass that annotations may cover.

    Places are in shorter sides from the top left, or if negative from the right or the bottom.
    """

    view: KeyholeView
    size: tuple[int, int]
    heading: tuple[float, float]
    insets: tuple[tuple[float, float], ...]


def whole_crop(layout: Layout, door: Door, size: tuple[int, int]) -> Crop:
    view = KeyholeView.whole(shape_set(layout.shape_set).keyhole, door)
    insets = ((0.12, -0.12), (-0.12, -0.12), (0.12, -0.34), (-0.12, -0.34), (-0.12, 0.12))
    return Crop(view, size, (0.022, 0.058), insets)


def close_crop(layout: Layout, door: Door, size: tuple[int, int]) -> Crop:
    """The band where the pieces stand, three times as large as in the whole keyhole of `size`.

    A seen ghost that reaches out of the band makes the picture taller, never the ghosts smaller.
    """
    opening = np.array(shape_set(layout.shape_set).keyhole.outline)[:, 1]
    heights = [v for seen in glimpses(layout, door) for v in (seen.proof[1], *seen.box[:, 1])]
    shown = np.clip(heights, opening.min(), opening.max())
    low = (shown - _HEADROOM).min(initial=_CLOSE_BOTTOM)
    high = (shown + _HEADROOM).max(initial=_CLOSE_BOTTOM + _CLOSE_SPAN)
    scale = min(size) / _CLOSE_SPAN
    size = round(_CLOSE_ASPECT * min(size)), math.ceil(round((high - low) * scale, 6))
    view = KeyholeView(door, (0.0, float(low + high) / 2), min(size) / scale)
    insets = ((-0.12, -0.12), (-0.34, -0.12), (0.12, -0.3), (-0.12, -0.34), (-0.56, -0.12))
    return Crop(view, size, (0.022, -0.11), insets)
