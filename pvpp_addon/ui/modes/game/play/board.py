"""A game's marks in the hall: the watched side, and what may be picked up. None covers a piece."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from .....model import Door, Floats, Ghost, Layout, Mesh, Pose, Side
from .....shapes.catalogue import body_of
from ....core.session import session
from ....overlay.sketch import BAD, CIRCLE, GOOD, Ink, Sketch, faded
from ....overlay.symbols import field_of_view
from ....play.cameras import project
from ....play.palette import GLOW, IVORY, MIST, NIGHT
from ....play.screen import Screen
from ....play.stage import Effect, Plate
from ....play.tiles import DieFace
from ..snapshot import GameSnapshot
from .coach import Risks

#: Where the keyhole waits for the die: before the first door, so that it covers no number.
PLATE_AT_REST = 0.0

_ALARM: Ink = (0.92, 0.16, 0.14, 1.0)
# In cells: a die's mat before each door, and how far outside the hall it lies.
_MAT, _CORNER, _OUTSIDE = 0.24, 0.08, 0.57
_REACH = 34.0  # In units: how near to a die's middle the mouse points at it.
_MARGIN = 0.14  # Of the patch under furniture that is locked.
_QUARTERS = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 10, axis=0)
_ROUNDED = _QUARTERS * (_MAT - _CORNER) + CIRCLE[:40, :2] * _CORNER


def mark_board(screen: Screen, game: GameSnapshot, risks: Risks) -> None:
    state, layout, held = game.state, game.layout, session.held
    effects = {key: Effect(GLOW) for key in game.to_pick_up if not held}
    effects |= {key: Effect(IVORY) for key in game.placed if not held}
    if game.problem and not held:
        effects |= dict.fromkeys(game.problem.pieces, Effect(BAD))
    is_watched = state.to_play and state.is_side_known
    plates = (Plate(state.side, PLATE_AT_REST),) if is_watched else ()
    in_play = layout.with_poses({p.id: None for p in layout.pieces if p.id in state.boxed})
    screen.stage = replace(screen.stage, layout=in_play, effects=effects, plates=plates)
    at_stake = [risks[held.piece.id]] if held and held.piece.id in risks else risks.values()
    for door in state.side.doors if is_watched else ():
        _lay_die(screen.sketch, door, _ALARM if any(door in doors for doors in at_stake) else IVORY)
    if is_watched and state.game.coach:
        _light_pointed_door(screen, layout, state.side)
    for piece in layout.pieces:
        body = body_of(layout, piece)
        if body and piece.pose and piece.id in risks:
            reach = float(np.ptp(body.bounds[:, 0])) / 2 + 0.06
            screen.sketch.ring(piece.pose.location, reach, BAD if risks[piece.id] else GOOD)
        elif body and piece.pose and piece.id in game.locked and not isinstance(piece, Ghost):
            patch = _footprint(body.mesh, piece.pose)
            screen.sketch.tint(patch, faded(NIGHT, 0.75))
            screen.sketch.line([(x, y, 0.02) for x, y in (*patch, patch[0])], MIST, 3)


def _light_pointed_door(screen: Screen, layout: Layout, side: Side) -> None:
    """Light the floor that a door sees, while the mouse is on its die."""
    camera, whole = screen.board_camera, screen.zones.whole
    places = {door: project(camera, whole, (*_die_place(door), 0)) for door in side.doors}

    def door_at(*mouse: float) -> Door | None:
        return next((d for d, at in places.items() if at and math.dist(at, mouse) < _REACH), None)

    screen.pointed_at = door_at
    if door := door_at(*session.play.mouse):
        field_of_view(screen.sketch, layout, door, strength=0.5, named=False, width=4)


@lru_cache(maxsize=16)
def _footprint(mesh: Mesh, pose: Pose) -> Floats:
    """The outline of the floor under a piece, with a margin."""
    points = pose.to_hall(mesh.vertices)[:, :2]
    ways = CIRCLE[:40, :2]
    return np.asarray(points[np.argmax(points @ ways.T, axis=0)] + ways * _MARGIN)


def _die_place(door: Door) -> Floats:
    return np.asarray(np.subtract(door.threshold, np.multiply(door.side.inward, _OUTSIDE))[:2])


def _lay_die(sketch: Sketch, door: Door, ink: Ink) -> None:
    """Lay the face that opens a door on the floor before it."""
    centre = _die_place(door)
    sketch.tint(centre + _ROUNDED * 1.14, IVORY if ink == _ALARM else NIGHT)
    sketch.tint(centre + _ROUNDED, ink)
    pips = [(pip.real, pip.imag) for pip in DieFace(door.number).pips]
    spots = centre + np.array(pips)[:, None] * _MAT * 0.52 + CIRCLE[:40:3, :2] * _MAT * 0.21
    sketch.tint(spots, IVORY if ink == _ALARM else NIGHT)
