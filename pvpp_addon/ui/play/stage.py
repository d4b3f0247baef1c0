"""What the play view shows in 3D, and from where. All is in hall coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...model import Door, Layout, Point, Side
from ..overlay.sketch import Ink


@dataclass(frozen=True)
class Camera:
    """A level eye. `slope` is half the picture's height at a distance of 1."""

    eye: Point
    target: Point
    slope: float
    #: How far right of and above the target the picture's middle is, at a distance of 1.
    shift: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class Effect:
    """How a piece is drawn, besides where."""

    glow: Ink | None = None
    opacity: float = 1.0
    scale: float = 1.0
    #: Whether a dashed line goes round it through whatever hides it, even in a peek.
    is_traced: bool = False


@dataclass(frozen=True)
class Plate:
    """A keyhole plate on a side, at a door's number, or between two while it slides."""

    side: Side
    number: float


@dataclass(frozen=True)
class Stage:
    """The lobby, with those of the layout's pieces that have a pose."""

    layout: Layout
    effects: Mapping[str, Effect] = field(default_factory=dict)
    plates: tuple[Plate, ...] = ()


@dataclass(frozen=True)
class Peek:
    """A stage through a door's keyhole: just what sight can see, mirror included.

    With no `camera`, the hall fills the picture. A close-up's camera has the same eye.
    """

    stage: Stage
    door: Door
    camera: Camera | None = None
