"""Flat marks, from which a plan or an annotation is drawn into a picture or a page. y runs down."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..model import Colour, Floats
from ..shapes.paints import PAINTS

# Colours are sRGB, as 0xRRGGBB.
NIGHT, PAPER, WHITE, BRASS, LAMP, GLASS = 0x141C44, 0xFBF4E2, 0xFFFFFF, 0xE3B55B, 0xFFE066, 0x9FF0FF


@dataclass(frozen=True)
class Fill:
    outline: Floats
    colour: int
    opacity: float = 1.0


@dataclass(frozen=True)
class Disc:
    centre: ArrayLike
    radius: float
    colour: int


@dataclass(frozen=True)
class Stroke:
    points: Floats
    width: float
    colour: int
    opacity: float = 1.0


@dataclass(frozen=True)
class Text:
    """Centred text. A `halo` keeps it legible on any ground."""

    centre: ArrayLike
    text: str
    size: float
    colour: int
    halo: int | None = None


Mark: TypeAlias = Fill | Disc | Stroke | Text


def arc(centre: ArrayLike, radii: ArrayLike, start: float = 0, end: float = 360) -> Floats:
    """Points of an ellipse. Angles are in degrees, clockwise from the right."""
    angles = np.radians(np.linspace(start, end, round(abs(end - start) / 6) + 1))
    points: Floats = np.add(centre, np.column_stack([np.cos(angles), np.sin(angles)]) * radii)
    return points


def pill(centre: ArrayLike, width: float, height: float) -> Floats:
    to_end, radius = np.array([max(width - height, 0) / 2, 0]), height / 2
    return np.vstack([arc(centre + to_end, radius, -90, 90), arc(centre - to_end, radius, 90, 270)])


def pale(colour: Colour) -> int:
    return PAINTS[f"{colour} ghost"].colour


def deep(colour: Colour) -> int:
    return PAINTS[f"{colour} rim"].colour
