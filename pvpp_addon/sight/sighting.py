"""The proof that a ghost is seen."""

from dataclasses import dataclass
from enum import StrEnum

from ..model import Point


class Via(StrEnum):
    DIRECT = "direct"
    MIRROR = "mirror"


@dataclass(frozen=True)
class Sighting:
    """A clear `ray` from the eye, by way of the glass if there is any, to a point of the ghost."""

    via: Via
    ray: tuple[Point, ...]
