"""The chosen door's field of view, and the last look, over the hall."""

from bpy.types import Context

from ...blender.scene.snapshot import HallSnapshot
from ..overlay.sketch import LAMP, SHADE, Sketch
from ..overlay.symbols import field_of_view, flag, ink_of, sight_line
from . import keyhole_view, result, words
from .doors import chosen_door


def show_chosen_door(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    if not (keyhole_view.is_on(context) or result.on_show(context, snapshot)):
        field_of_view(sketch, snapshot.layout, chosen_door(snapshot))


def show_sight(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    if (look := result.on_show(context, snapshot)) is None:
        return
    door, at_keyhole = chosen_door(snapshot), keyhole_view.is_on(context)
    if not at_keyhole:
        field_of_view(sketch, snapshot.layout, door)
    sketch.banner(words.summary(look), small=not snapshot.is_plain_hall)
    seen = look.sightings[door]
    for ghost in look.ghosts:
        sighting = seen.get(ghost.id)
        if at_keyhole:
            if sighting:  # The ray's second point is what the eye sees: the ghost, or the glass.
                sketch.screen_ring(sighting.ray[1], ink_of(sighting), 6)
                sketch.label(sighting.ray[1], words.verdict(sighting), ink_of(sighting), pole=70)
            continue
        if sighting:
            sight_line(sketch, sighting)
        if look.is_from_all_doors:
            doors = look.doors_that_see(ghost)
            flag(sketch, look.layout, ghost, words.door_count(doors), LAMP if doors else SHADE)
        else:
            ink = ink_of(sighting) if sighting else SHADE
            flag(sketch, look.layout, ghost, words.verdict(sighting), ink)
