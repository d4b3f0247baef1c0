"""A puzzle's watching doors, and the ink that tells each from the others."""

from .....blender.scene.snapshot import HallSnapshot
from .....model import Door
from ....overlay.sketch import LAMP, Ink

# A door's keyhole, its badge and its lines share an ink. More doors than inks all have the first.
# None is green, which means solved.
INKS: tuple[Ink, ...] = (
    LAMP,
    (0.25, 0.6, 1.0, 1.0),
    (0.95, 0.4, 0.75, 1.0),
    (0.85, 0.88, 0.92, 1.0),
    (0.6, 0.42, 0.95, 1.0),
    (1.0, 0.52, 0.2, 1.0),
)


def watching_doors(snapshot: HallSnapshot) -> tuple[Door, ...]:
    return tuple(snapshot.stored.required_puzzle.doors)


def door_ink(snapshot: HallSnapshot, door: Door) -> Ink:
    doors = watching_doors(snapshot)
    return INKS[doors.index(door) if len(doors) <= len(INKS) else 0]
