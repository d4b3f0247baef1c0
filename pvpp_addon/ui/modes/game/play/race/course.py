"""The race's course: where each player starts, the finish line, and the ghosts that got out."""

from dataclasses import replace

import numpy as np

from ......games.common.state import Activity, State
from ......model import WIDTH, Message, Player, Pose, as_point, name_of
from .....overlay.sketch import Sketch
from .....play.icons import Icon
from .....play.palette import BRASS, IVORY, PLAYERS
from .....play.screen import Screen
from .....play.stage import Effect
from .....play.tiles import Style, Tile
from ..cards import number
from .floor import RIM, band, outside, rect_at

_SQUARE = 0.2  # Of the finish line, in cells.
# Ghosts that got out stand between the doors, whose dice they leave in view.
_STANDS, _STAND_OUT, _STAND_SCALE = (1, 5, 2, 4, 3, 6, 0), 0.55, 0.7


def mark_course(sketch: Sketch, state: State) -> None:
    """Each side has its player's colour. The one to play has arrows, and a finish line opposite."""
    if not state.cards or state.activity in (Activity.LOOK, None):
        return
    for player in state.players:
        sketch.tint(band(player.side, RIM - 0.02, RIM + 0.14), IVORY)
        sketch.tint(band(player.side, RIM, RIM + 0.12), PLAYERS[player.colour])
    _mark_start(sketch, state.acting)
    _mark_finish(sketch, state.acting)


def _mark_start(sketch: Sketch, player: Player) -> None:
    for size, ink in ((1.0, IVORY), (0.72, PLAYERS[player.colour])):
        shape = np.array([(-0.36, 0.17), (0.36, 0.17), (0, -0.3)]) * size
        arrows = [
            [outside(player.side, door + 0.5 + along, RIM + out) for along, out in shape]
            for door in range(WIDTH)
        ]
        sketch.tint(arrows, ink)


def _mark_finish(sketch: Sketch, player: Player) -> None:
    goal, count = player.side.clockwise(2), round(WIDTH / _SQUARE)
    squares = [
        band(goal, near := 0.04 + n % 2 * _SQUARE, near + _SQUARE, n * _SQUARE, (n + 1) * _SQUARE)
        for n in range(count)
    ]
    sketch.tint(band(goal, 0.02, 0.06 + 2 * _SQUARE), IVORY)
    sketch.tint(squares, PLAYERS[player.colour])


def stand_escaped(screen: Screen, state: State) -> None:
    """Stand the ghosts that got out beyond their finish line, each with its points."""
    layout, poses = state.layout, {}
    for player in state.players:
        own = {ghost.id for ghost in layout.ghosts if ghost.colour == player.colour}
        goal = player.side.clockwise(2)
        for key, along in zip((key for key in state.escaped if key in own), _STANDS, strict=False):
            place = outside(goal, along, _STAND_OUT)
            poses[key] = Pose(as_point(place))
            foot = rect_at(screen, place, 48, 26)
            name = name_of(layout, layout.piece(key), distinct=True)
            tip = Message("Got out: {ghosts}", ghosts=(name,))
            chip, points = replace(foot, top=foot.top + 18), number(state.escaped[key])
            screen.tiles.append(Tile(chip, Icon.STAR, points, Style.CARD, tip=tip, ink=BRASS))
    stage, small = screen.stage, dict.fromkeys(poses, Effect(scale=_STAND_SCALE))
    screen.stage = replace(
        stage, layout=stage.layout.with_poses(poses), effects={**stage.effects, **small}
    )
