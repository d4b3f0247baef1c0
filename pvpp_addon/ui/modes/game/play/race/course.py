"""The race's course: where each player starts, the finish line, and the ghosts that got out."""

from dataclasses import replace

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

_START_DEPTH, _EDGE = 0.38, 0.03  # In cells.
# Ghosts that got out stand between the doors, whose dice they leave in view.
_STANDS, _STAND_OUT, _STAND_SCALE = (1, 5, 2, 4, 3, 6, 0), 0.55, 0.7


def mark_course(sketch: Sketch, state: State) -> None:
    """Each player's side has their colour. The one to play has a finish line opposite."""
    if not state.cards or state.activity in (Activity.LOOK, None):
        return
    for player in state.players:
        _mark_start(sketch, player)
    _mark_finish(sketch, state.acting)


def _mark_start(sketch: Sketch, player: Player) -> None:
    side, far = player.side, RIM + _START_DEPTH
    sketch.tint(band(side, RIM, far + _EDGE, -_EDGE, WIDTH + _EDGE), IVORY)
    sketch.tint(band(side, RIM + _EDGE, far), PLAYERS[player.colour])
    arrow = (0.28, far - 0.06), (0.72, far - 0.06), (0.5, RIM + 0.08)
    sketch.tint([[outside(side, n + x, out) for x, out in arrow] for n in range(WIDTH)], IVORY)


def _mark_finish(sketch: Sketch, player: Player) -> None:
    goal, square = player.side.clockwise(2), RIM / 2
    squares = [
        band(goal, n % 2 * square, (n % 2 + 1) * square, n * square, (n + 1) * square)
        for n in range(round(WIDTH / square))
    ]
    sketch.tint(band(goal, 0, RIM), IVORY)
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
