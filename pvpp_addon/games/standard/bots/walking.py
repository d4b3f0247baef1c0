"""How a bot shares out its steps: it rates places for its ghosts, and takes the best it can pay."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from ....bots.ghost_poses import facing, pose_near, poses_near_furniture, random_poses
from ....bots.thinking import thinking
from ....model import Cell, Colour, Door, Ghost, Layout, Pose, Size, Work
from ....rules.ghost_room import radius_of
from ....shapes.catalogue import mesh_of
from ..moves import Route
from ..paths import cell_of, path_out, shortest_paths
from .outlook import Outlook

_NEAR = 0.75
_DRAWS_FOR_A_PLACE = 4
_FIRST_DOORS = (2, 5)
_NUDGE, _NUDGES = 0.16, 3


@dataclass(frozen=True)
class _Option:
    """One thing that a ghost could do, and what that is worth. Without a route, it stays."""

    worth: float
    route: Route | None = None

    @property
    def steps(self) -> int:
        return self.route.steps if self.route else 0


def routes(outlook: Outlook, colour: Colour, steps: int, rng: Random) -> Work[tuple[Route, ...]]:
    """The routes that a player with this outlook would take."""
    ghosts, layout = outlook.state.walkers(colour), outlook.state.layout
    options: list[list[_Option]] = []
    for number, size in enumerate(Size):
        yield thinking(outlook.state.acting.colour, number / len(Size))
        if alike := [ghost for ghost in ghosts if ghost.size is size]:
            places = _rated_places(outlook, alike, steps, rng)
            options += [list(_options(outlook, ghost, places)) for ghost in alike]

    chosen: list[Route] = []
    for number, ghost in enumerate(ghosts):
        free = (each for each in options[number] if each.steps <= steps)
        rest = _best_worths(options[number + 1 :], steps)
        ranked = sorted(free, key=lambda o: (-round(o.worth + rest[steps - o.steps], 9), o.steps))
        best = next(each for each in ranked if _has_room(layout, ghost, each.route))
        if best.route:
            chosen.append(best.route)
            layout, steps = layout.with_poses({ghost.id: best.route.pose}), steps - best.steps
    return tuple(chosen)


def _rated_places(
    outlook: Outlook, alike: Sequence[Ghost], steps: int, rng: Random
) -> dict[Pose, float]:
    """The chance to go unseen at some places in reach of these ghosts, and where they stand."""
    layout, skill, ghost = outlook.state.layout, outlook.skill, alike[0]
    home = outlook.state.player(ghost.colour).side
    paths = chain.from_iterable(shortest_paths(cell_of(each), home).items() for each in alike)
    cells = {cell for cell, path in paths if len(path) <= steps}

    def rated(poses: Sequence[Pose], doors: Sequence[Door] = ()) -> dict[Pose, float]:
        if not poses:
            return {}
        hidden = outlook.hidden([ghost.at(pose) for pose in poses], doors)
        return dict(zip(poses, outlook.chances(hidden).tolist(), strict=True))

    draws = _DRAWS_FOR_A_PLACE * skill.places
    near = islice(poses_near_furniture(layout, ghost, rng, _NEAR), draws)
    drawn = chain(near, islice(random_poses(layout, ghost, rng), draws))
    places = list(islice((p for p in drawn if Cell.under(p.location) in cells), skill.places))
    if skill.improved:
        first = rated(places, [door for door in outlook.doors if door.number in _FIRST_DOORS])
        places = _shortlist(outlook, ghost, first, rng)
    places = [facing(pose, home.clockwise(2)) for pose in places]
    return rated([*places, *(each.pose for each in alike if each.pose)])


def _shortlist(
    outlook: Outlook, ghost: Ghost, chances: dict[Pose, float], rng: Random
) -> list[Pose]:
    """The safest place in each of the safest cells, and some more close round the very best."""
    by_cell: dict[Cell, Pose] = {}
    for pose in sorted(chances, key=lambda pose: -chances[pose]):
        by_cell.setdefault(Cell.under(pose.location), pose)
    best = list(by_cell.values())[: 3 * outlook.skill.improved]
    nudged = [
        pose_near(outlook.state.layout, ghost, rng.gauss(x, _NUDGE), rng.gauss(y, _NUDGE))
        for x, y, _ in [pose.location for pose in best[: outlook.skill.improved]] * _NUDGES
    ]
    return best + nudged


def _options(outlook: Outlook, ghost: Ghost, chances: dict[Pose, float]) -> Iterator[_Option]:
    state = outlook.state
    yield _Option(chances[ghost.pose] * outlook.stake(ghost) if ghost.pose else 0.0)
    if start := cell_of(ghost):
        path = path_out(start, state.player(ghost.colour).side)
        yield _Option(outlook.gain_by_leaving(ghost), Route(ghost.id, path, None))
    for pose, chance in chances.items():
        if pose.location[2] == 0:  # Only a place on the floor is sure to be legal.
            yield _Option(chance * outlook.stake(ghost.at(pose)), state.route_to(ghost, pose))


def _best_worths(options: Sequence[Sequence[_Option]], steps: int) -> list[float]:
    """The most that these ghosts can make of each number of steps, from 0."""
    best = [0.0] * (steps + 1)
    for own in options:
        by_steps = {each.steps: each.worth for each in sorted(own, key=lambda each: each.worth)}
        best = [
            max(worth + best[total - cost] for cost, worth in by_steps.items() if cost <= total)
            for total in range(steps + 1)
        ]
    return best


def _has_room(layout: Layout, ghost: Ghost, route: Route | None) -> bool:
    """Whether the route ends clear of every other ghost, at whatever height that stands."""
    if route is None or route.pose is None:
        return True
    radius, end = radius_of(mesh_of(layout, ghost)), route.pose.location[:2]
    return all(
        math.dist(end, other.pose.location[:2]) >= radius + radius_of(mesh_of(layout, other))
        for other in layout.ghosts
        if other.pose and other.id != ghost.id
    )
