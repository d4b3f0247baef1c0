"""The look, over the hall: the die, who was caught, and close-ups of what gave them away."""

from functools import lru_cache

import numpy as np
from bpy.types import Context

from ....games.common.look import Look, recorded_look
from ....games.common.state import State
from ....model import Message, Move, name_of
from ....present.magnifier import close_up
from ....sight.sight import sight_of
from ...overlay.sketch import GOOD, PLAIN, SHADE, Inset, Sketch
from ...overlay.symbols import field_of_view, flag, ink_of, sight_line
from ...sight import keyhole_view
from . import words
from .die import die_face
from .snapshot import GameSnapshot

SLIVER = 0.3  # Of a ghost. More than this is plain without help.
_MOST_CLOSE_UPS = 5


def sketch_look(sketch: Sketch, context: Context, game: GameSnapshot, look: Look) -> None:
    layout, at_keyhole = game.state.layout, keyhole_view.is_on(context)
    sketch.insets.append(Inset(die_face(look.door.number), words.last_move(game), PLAIN))
    if not at_keyhole:
        field_of_view(sketch, layout, look.door)
    elif game.last_played:
        sketch.insets += _close_ups(*game.last_played)
    for ghost in game.state.hidden:
        sighting = look.sightings.get(ghost.id)
        if sighting is None:
            if not at_keyhole and ghost.id not in look.caught:
                flag(sketch, layout, ghost, Message("Hidden"), SHADE)
            continue
        fate, ink = look.fate(ghost.id), GOOD if ghost.id in look.spared else ink_of(sighting)
        if at_keyhole:
            sketch.screen_ring(sighting.ray[1], ink, 6)
            sketch.label(sighting.ray[1], fate, ink, pole=70)
        else:
            sight_line(sketch, sighting)
            flag(sketch, layout, ghost, fate, ink)


@lru_cache(maxsize=8)
def _close_ups(state: State, move: Move) -> list[Inset]:
    """Close-ups of the caught ghosts that show least, from left to right."""
    look = recorded_look(state, move)
    assert look
    caught = [g for g in state.hidden if g.id in look.caught and g.id in look.sightings]
    shares = sight_of(state.layout).shares(look.door, caught)
    doubtful = [
        ghost
        for ghost in sorted(caught, key=lambda ghost: shares[ghost.id])
        if shares[ghost.id] < SLIVER or look.is_by_mirror(ghost.id)
    ]
    insets = []
    for ghost in doubtful[:_MOST_CLOSE_UPS]:
        sighting = look.sightings[ghost.id]
        pixels = close_up(state.layout, look.door, ghost, sighting).pixels
        name, point = name_of(state.layout, ghost, distinct=True), np.array(sighting.ray[1])
        insets.append(Inset(pixels, name, ink_of(sighting), point))

    def across(inset: Inset) -> float:
        offset = inset.point - np.array(look.sightings[doubtful[0].id].ray[0])
        return float(offset @ look.door.side.rightward / (offset @ look.door.side.inward))

    return sorted(insets, key=across)
