"""The eye, and the opening: a slightly oval round over a slot that widens downward."""

from ...model import Keyhole, Outline
from ..kit import Profile, circle

EYE_HEIGHT, EYE_SETBACK, PLATE_DISTANCE = 0.95, 1.2, 0.05
ROUND_CENTRE, ROUND_WIDTH, ROUND_HEIGHT = 0.28, 1.2, 1.01
ROUND_POINTS, POINTS_IN_NECK = 48, 3
SLOT_BOTTOM, SLOT_WIDTH = -1.52, 0.72


def keyhole() -> Keyhole:
    oval = _rounded(
        circle((0, ROUND_CENTRE), ROUND_WIDTH, ROUND_POINTS, ROUND_HEIGHT / ROUND_WIDTH)
    )
    lowest = 3 * ROUND_POINTS // 4
    left, right = lowest - POINTS_IN_NECK, lowest + POINTS_IN_NECK
    foot = ((-SLOT_WIDTH, SLOT_BOTTOM), (SLOT_WIDTH, SLOT_BOTTOM))
    # The slot reaches up into the round, so that no seam runs between the two.
    slot = (*foot, oval[right], (0.0, oval[right][1] + 0.5), oval[left])
    outline = (*foot, *oval[right:], *oval[: left + 1])
    return Keyhole(EYE_HEIGHT, EYE_SETBACK, PLATE_DISTANCE, outline, (oval, slot))


def _rounded(points: Profile) -> Outline:
    return tuple((round(u, 6) + 0.0, round(v, 6) + 0.0) for u, v in points)
