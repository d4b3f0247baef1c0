"""The bot `random`: any legal move."""

from random import Random

from ....bots.random_moves import any_furniture_move
from ....bots.thinking import thinking
from ....model import Move, Work
from ....rules.dropping import hold_ghost
from ..moves import ChooseSide, MoveFurniture, Pass, Phase, Route, Walk
from ..paths import cell_of, path_out, shortest_paths
from ..state import StandardState

_STAYING, _LEAVING, _ON_TOP = 0.3, 0.5, 0.3


def play(state: StandardState, rng: Random) -> Work[Move]:
    colour = state.acting.colour
    yield thinking(colour, 0.0)
    if state.phase is Phase.LOOK:
        return ChooseSide(colour, rng.choice(state.sides))
    if state.phase is Phase.GHOSTS:
        return Walk(colour, _any_routes(state, rng))
    placement = yield from any_furniture_move(state.layout, state.movable, colour, rng)
    return MoveFurniture(colour, placement) if placement else Pass(colour)


def _any_routes(state: StandardState, rng: Random) -> tuple[Route, ...]:
    ghosts, home = state.walkers(state.acting.colour), state.acting.side
    layout, steps, routes = state.layout, state.steps, []
    for ghost in rng.sample(ghosts, len(ghosts)):
        start = cell_of(ghost)
        cells = [cell for cell, path in shortest_paths(start, home).items() if len(path) <= steps]
        if not cells or rng.random() < _STAYING:
            continue
        if start and rng.random() < _LEAVING:
            route = Route(ghost.id, path_out(start, home), None)
        else:
            cell = rng.choice(cells)
            x, y = cell.column + rng.random(), cell.row + rng.random()
            landing = hold_ghost(layout, ghost.id, x, y, on_top=rng.random() < _ON_TOP)
            if landing.problem:
                continue
            route = state.route_to(ghost, landing.pose)
        if route.steps <= steps:
            routes.append(route)
            layout, steps = layout.with_poses({ghost.id: route.pose}), steps - route.steps
    return tuple(routes)
