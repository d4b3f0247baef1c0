"""The chosen door's field of view, and the last look, over the hall."""

from bpy.types import Context

from ...blender.reading import Reading, Use
from .. import keyhole_view
from ..doors import chosen_door
from ..overlay.figures import field_of_view, flag, ink_of, sight_line
from ..overlay.layers import layer
from ..overlay.sketch import LAMP, SHADE, Sketch
from . import result, words


@layer
def show_sight(sketch: Sketch, context: Context, reading: Reading) -> None:
    if not reading.allows_sight:
        return
    door, look = chosen_door(reading), result.on_show(context, reading)
    at_keyhole = keyhole_view.is_on(context)
    # A game and a puzzle show their own doors, until the user looks from this one.
    if not at_keyhole and (look or reading.use is Use.HALL):
        field_of_view(sketch, reading.layout, door)
    if look is None:
        return
    sketch.banner(words.summary(look), small=reading.use is not Use.HALL)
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
