"""Walking: where the ghost in the hand can go, the paths taken, and the ways out."""

from dataclasses import replace
from functools import partial

import numpy as np
from bpy.types import Context

from ......games.common.state import State
from ......games.common.walking import Path, Reach, WayOut
from ......model import CELLS, Cell, Ghost, Message, Point, as_point, name_of
from .....core.session import session
from .....overlay.sketch import CIRCLE, faded
from .....placing import hand
from .....play.icons import Icon
from .....play.palette import BRASS, GLOW, IVORY, LEAF, NIGHT, PLAYERS
from .....play.screen import Screen
from .....play.tiles import Portrait, Run, Style, Tile, to_scale
from .....play.window import actions
from .....play.zones import Rect
from ...snapshot import GameSnapshot
from ..cards import number
from .floor import rect_at

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_OVER_FLOOR = (0, 0, 0.03)
_COST_SIDE, _COST_CORNER = 26.0, (-0.31, -0.33, 0)
_EXIT_WIDTH, _EXIT_HEIGHT = 124.0, 62.0


def show_walking(screen: Screen, game: GameSnapshot) -> None:
    state, turn = game.state, game.turn
    held = session.held if session.held and session.held.piece.id in turn.reach else None
    if last := game.last_played:
        for key, path in last[0].paths(last[1]).items():
            screen.ways[key] = _way(last[0], key, path, is_leaving=key in state.escaped)
    paths = dict(turn.paths)
    if held:
        key, reach = held.piece.id, turn.reach[held.piece.id]
        cell = Cell.under(held.preview.pose.location) if held.preview else None
        paths.pop(key, None)
        _show_reach(screen, reach, cell)
        if reach.way_out:
            screen.advice = Message("Click the flag to walk it out, or a cell to stop there")
        if cell and cell in reach.paths:
            paths[key] = reach.paths[cell]
    for key, path in paths.items():
        screen.ways[key] = _way(state, key, path)
        _show_trail(screen, state, [*screen.ways[key], path[-1].centre])
    _show_ways_out(screen, game, [held.piece.id] if held else list(game.to_pick_up))


def _way(state: State, key: str, path: Path, *, is_leaving: bool = False) -> tuple[Point, ...]:
    """Where a ghost sets off, and the middles of the cells that it passes on the way to its end."""
    ghost = state.layout.piece(key)
    assert isinstance(ghost, Ghost)
    ahead = np.array(state.player(ghost.colour).side.inward)
    start = ghost.pose.location if ghost.pose else as_point(path[0].centre - ahead)
    passed = (start, *(cell.centre for cell in path))
    return (*passed, as_point(passed[-1] + ahead)) if is_leaving else passed[:-1]


def _show_reach(screen: Screen, reach: Reach, pointed: Cell | None) -> None:
    """Cells in reach are framed, and have their cost. The others are in the dark."""
    beyond = [np.add(cell.centre[:2], _SQUARE) for cell in CELLS if cell not in reach.paths]
    screen.sketch.tint(beyond, faded(NIGHT, 0.62))
    behind = _cell_behind(screen, pointed)
    for cell, path in reach.paths.items():
        is_pointed, square = cell == pointed, np.add(cell.centre[:2], _SQUARE * 0.92)
        screen.sketch.tint(square, faded(LEAF, 0.6) if is_pointed else faded(GLOW, 0.3))
        screen.sketch.line([(x, y, 0.02) for x, y in (*square, square[0])], IVORY, 2)
        rect = rect_at(screen, np.add(cell.centre, _COST_CORNER), _COST_SIDE, _COST_SIDE)
        cost, ink = number(len(path)), LEAF if is_pointed else faded(NIGHT, 0.8)
        if cell != behind:
            screen.tiles.append(Tile(rect, text=cost, style=Style.CARD, ink=ink))


def _cell_behind(screen: Screen, cell: Cell | None) -> Cell | None:
    """The next cell away from the eye, whose cost would lie on the face of a ghost in this one."""
    x, y, _ = np.subtract(screen.board_camera.target, screen.board_camera.eye).tolist()
    across, up = (int(np.sign(x)), 0) if abs(x) > abs(y) else (0, int(np.sign(y)))
    return cell and Cell(cell.column + across, cell.row + up)


def _show_trail(screen: Screen, state: State, points: list[Point]) -> None:
    """A ring where it starts, and a dot for each step."""
    ink, level = PLAYERS[state.acting.colour], np.array(points) * (1, 1, 0)
    screen.sketch.line(level + _OVER_FLOOR, IVORY, 9)
    screen.sketch.line(level + _OVER_FLOOR, ink, 5)
    screen.sketch.ring(points[0], 0.2, ink, 5)
    for radius, paint in ((0.14, IVORY), (0.11, ink)):
        screen.sketch.tint(level[1:, None] + CIRCLE[:40:2] * radius, paint)


def _show_ways_out(screen: Screen, game: GameSnapshot, ids: list[str]) -> None:
    """A button beyond the finish line for each ghost that can get there, straight ahead of it."""
    taken: list[Rect] = []
    for key in ids:
        reach, pose = game.turn.reach.get(key), game.state.layout.piece(key).pose
        if not (reach and reach.way_out and pose):
            continue
        ahead = np.array(game.state.acting.side.inward)
        last = (Cell.under(pose.location), *reach.way_out.path)[-1]
        end = np.add(last.centre, ahead * 1.15)
        rect = _clear_of(taken, rect_at(screen, end, _EXIT_WIDTH, _EXIT_HEIGHT), screen.zones.board)
        taken.append(rect)
        if rect.holds(*session.play.mouse):
            cells = [cell.centre for cell in reach.way_out.path]
            _show_trail(screen, game.state, [pose.location, *cells, as_point(end)])
        screen.tiles += _way_out_tiles(game.state, key, reach.way_out, rect)


def _clear_of(others: list[Rect], rect: Rect, room: Rect) -> Rect:
    """The nearest place in the room where the rectangle overlaps none of the others."""

    def is_free(place: Rect) -> bool:
        apart = (
            abs(place.left - other.left) >= rect.width or abs(place.top - other.top) >= rect.height
            for other in others
        )
        return all(apart) and room.holds(*place.centre)

    shifts = (sign * count * (rect.width / 4 + 1) for count in range(28) for sign in (1, -1))
    return next(filter(is_free, (replace(rect, left=rect.left + by) for by in shifts)), rect)


def _way_out_tiles(state: State, key: str, way_out: WayOut, rect: Rect) -> list[Tile]:
    ghost = state.layout.piece(key)
    assert isinstance(ghost, Ghost)
    tip = Message(
        "Walk out: {ghost}. Steps: {steps}. Points: {points}",
        ghost=name_of(state.layout, ghost, distinct=True),
        steps=way_out.steps,
        points=way_out.points,
    )
    portrait = to_scale(rect.part(4, 4, 38, rect.height - 12), ghost.size)
    return [
        Tile(rect, None, None, Style.BUTTON, partial(_walk_out, key), tip, BRASS, glows=True),
        Tile(portrait, Portrait(state.layout, key)),
        Tile(rect.part(42, 12, 32, 32), Icon.FLAG, ink=NIGHT),
        Tile(rect.part(76, 16, 42, 24), Icon.STAR, number(way_out.points), ink=NIGHT, text_size=22),
    ]


def _walk_out(key: str, context: Context) -> None:
    hand.let_go()
    turn = GameSnapshot.now(context).turn
    if way_out := turn.reach[key].way_out:
        actions.perform(context, Run("choose_move", {"number": turn.number_of(way_out.move)}))
