"""The game over the hall: whose turn it is, the watched side, and what has been moved."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from bpy.types import Context

from ....blender.scene.snapshot import HallSnapshot
from ....games.common.look import own_risks
from ....model import Colour, Door, Message, Side
from ....shapes.catalogue import body_of
from ....shapes.waiting import box_pose
from ...core import watch
from ...core.session import session
from ...overlay.sketch import BAD, GOOD, LAMP, PLAIN, SHADE, Ink, Sketch, faded
from ...overlay.symbols import flag
from ...sight import keyhole_view, result
from . import words
from .bots import is_waiting
from .reveal import sketch_look
from .snapshot import GameSnapshot

Flags: TypeAlias = dict[str, tuple[Message | None, Ink]]

_INKS: dict[Colour, Ink] = {
    Colour.RED: (0.72, 0.14, 0.24, 1.0),
    Colour.ORANGE: (0.98, 0.62, 0.16, 1.0),
    Colour.BLUE: (0.13, 0.4, 0.8, 1.0),
    Colour.GREEN: (0.1, 0.5, 0.27, 1.0),
}
_RUNNER = (0.3, 1.45)  # From the hall's edge to the near and the far end of a door's mat.


def show_game(sketch: Sketch, context: Context, snapshot: HallSnapshot) -> None:
    game = GameSnapshot.of(snapshot)
    state = game.state
    leader = state.to_play.colour if state.to_play else state.winners[0]
    sketch.banner(words.headline(game), _INKS[leader] if game.number is None else PLAIN)
    facts = Message("{round} · {scores}", round=words.round_of(state), scores=state.standing)
    sketch.banner(facts, small=True)
    if game.look:
        sketch_look(sketch, context, game, game.look)
    elif not keyhole_view.is_on(context):
        if state.to_play and state.is_side_known:
            _sketch_side(sketch, state.side)
        if state.boxed or state.escaped:
            gone = Message("The box") if state.boxed else Message("Got out")
            sketch.label(box_pose(1).shifted(y=-0.6).location, gone, pole=-24)
        if not result.on_show(context, snapshot):
            _sketch_pieces(sketch, context, game)


def _sketch_side(sketch: Sketch, side: Side) -> None:
    inward, right = np.array(side.inward), np.array(side.rightward)
    first, last = (np.array(side.doors[end].threshold) for end in (0, -1))
    left_end, right_end = first - right / 2, last + right / 2
    near, far = (inward * -distance for distance in _RUNNER)
    corners = np.array([left_end + near, right_end + near, right_end + far, left_end + far])
    sketch.tint(corners, faded(LAMP, 0.35))
    sketch.line(corners[[0, 1, 2, 3, 0]], LAMP, on_top=True)
    sketch.label(corners.mean(axis=0), Message("Keyhole"), LAMP, pole=0)


def _sketch_pieces(sketch: Sketch, context: Context, game: GameSnapshot) -> None:
    held, is_busy = session.held, watch.is_dragging(context)
    # A ring shows where a ghost is, even inside the piano.
    flags: Flags = {ghost.id: (None, _INKS[ghost.colour]) for ghost in game.layout.ghosts}
    for key, text in game.state.flags.items():
        flags[key] = (text, flags.get(key, (None, SHADE))[1])
    if game.number is None and game.state.to_play and game.state.game.coach and not is_busy:
        for key, doors in _risks(game).items():
            flags[key] = (words.risk(game.state, doors), LAMP if doors else GOOD)
    if not (held or is_busy) and game.problem:
        sketch.banner(game.problem.message, BAD, small=True)
        flags |= dict.fromkeys(game.problem.pieces, (Message("Breaks a rule"), BAD))
    elif not (held or is_busy) and (step := words.next_step(game)):
        sketch.banner(step, SHADE, small=True)
    elif is_waiting(game):
        sketch.banner(Message("The bot waits: click Let the Bot Play"), SHADE, small=True)
    for piece in game.layout.pieces:
        is_held = held is not None and held.piece.id == piece.id
        if piece.id in flags and not is_held and body_of(game.layout, piece):
            flag(sketch, game.layout, piece, *flags[piece.id])


@lru_cache(maxsize=1)
def _risks(game: GameSnapshot) -> dict[str, tuple[Door, ...]]:
    return {} if game.is_bots_turn else own_risks(game.state, game.layout)
