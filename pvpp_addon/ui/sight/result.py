"""The last look. It is on show only while the hall is just as it was judged."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bpy.types import Context

from ...blender.pointers import scene_of
from ...blender.scene.snapshot import HallSnapshot
from ...model import DOORS, Door, Ghost, Layout
from ...shapes.catalogue import body_of
from ...sight.sighting import Sighting
from ..core.mode import allows_sight
from ..core.session import session
from .doors import chosen_door


@dataclass(frozen=True)
class LookResult:
    """Who was seen from each door. `decor` names the user's objects in the hall, which hid none."""

    scene: int
    layout: Layout
    sightings: Mapping[Door, Mapping[str, Sighting]]
    decor: tuple[str, ...]

    @property
    def is_from_all_doors(self) -> bool:
        return len(self.sightings) == len(DOORS)

    @cached_property
    def ghosts(self) -> list[Ghost]:
        """The ghosts that stand in the hall."""
        return [ghost for ghost in self.layout.ghosts if body_of(self.layout, ghost)]

    def doors_that_see(self, ghost: Ghost) -> tuple[Door, ...]:
        return tuple(door for door, seen in self.sightings.items() if ghost.id in seen)


def on_show(context: Context, snapshot: HallSnapshot) -> LookResult | None:
    look = session.look if allows_sight(snapshot) else None
    here = (scene_of(context).session_uid, snapshot.layout)
    if look is None or (look.scene, look.layout) != here:
        return None
    return look if chosen_door(snapshot) in look.sightings else None
