"""Settling the pieces that have lost their support: the same every time, and always legal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from ..geometry.solid import Solid
from ..model import WIDTH, Layout, Message, Placement, Pose, Progress, Work, finish
from .falling import above, at_height, is_clear, let_go, pushed_inside
from .measures import TOLERANCE
from .placement import inside_hall, placing_problem
from .resting import leaned_on_ghosts, loose_furniture, stands_alone
from .solids import Solids

SETTING_DOWN = Message("Setting the pieces down")

_SEARCH_STEP = 0.2
_SEARCH_STEPS_ON_TOP = 3  # Drops cost more than places on the floor, so they are further apart.
_SIDES_DOWN = ((0, 0), (90, 0), (-90, 0), (0, 90), (0, -90), (180, 0))
_MOST_TRIES = 4


@lru_cache(maxsize=4)  # A turn is checked before it is ended.
def settle(layout: Layout) -> tuple[Placement, ...]:
    """The new places of the pieces that nothing holds up, in the order in which they first fall."""
    return finish(settling(layout))


def settling(layout: Layout) -> Work[tuple[Placement, ...]]:
    moved: dict[str, Pose] = {}
    tries: Counter[str] = Counter()
    while True:
        solids = Solids(layout.with_poses(moved))
        loose = loose_furniture(solids)
        falling = {name: solids.furniture[name] for name in loose if tries[name] < _MOST_TRIES}
        falling |= {name: g for name, g in solids.ghosts.items() if not solids.carriers(g.pose)}
        if not falling:
            return tuple(
                Placement(name, pose)
                for name, pose in moved.items()
                if pose != layout.piece(name).pose
            )
        yield Progress(SETTING_DOWN, len(moved) / (len(moved) + len(falling)))
        name = min(falling, key=lambda name: (round(falling[name].bounds[0, 2], 4), name))
        if name in loose:
            moved[name] = _settled_furniture(solids, name, loose, may_tip=tries[name] < 2)
            tries[name] += 1
        else:
            moved[name] = dropped_ghost(solids, falling[name].pose)


def dropped_ghost(solids: Solids, pose: Pose) -> Pose:
    """The pose of a ghost that keeps its x and y, and drops to the next surface."""
    x, y, z = pose.location
    below = [height for height, _ in solids.surfaces(x, y) if height <= z + TOLERANCE]
    return Pose((x, y, round(max(below, default=0.0), 4)), pose.rotation)


def nearest_place(layout: Layout, name: str, solid: Solid) -> Pose | None:
    """The legal pose nearest to where a piece fell; None if the hall has no room for it at all."""
    others = Solids(layout.with_poses({name: None})).furniture
    poses = (place.pose for place in _places_near(solid, [*others.values()]))
    return next((pose for pose in poses if not placing_problem(layout, name, pose)), None)


def _settled_furniture(solids: Solids, name: str, loose: set[str], may_tip: bool) -> Pose:
    solid = solids.furniture[name]
    others = {other: each for other, each in solids.furniture.items() if other != name}
    fixed = [each for other, each in others.items() if other not in loose]
    if may_tip:
        # It falls through every ghost but those that it already leans on.
        obstacles = fixed + [solids.ghosts[ghost] for ghost, _ in leaned_on_ghosts(solids, name)]
        solid = let_go(solid, obstacles)
        # The other loose pieces come down after it, but it may not end up inside one.
        standing = solids.layout.with_poses(dict.fromkeys(loose - {name}))
        if is_clear(solid, [*others.values()]) and not placing_problem(standing, name, solid.pose):
            return solid.pose
    return nearest_place(solids.layout, name, solid) or solids.furniture[name].pose


def _places_near(solid: Solid, obstacles: Sequence[Solid]) -> Iterator[Solid]:
    """Places on the floor, nearest first; then, for a floor that is full, on top of the rest."""
    ways = []
    for way in _ways_to_stand(solid):
        ways.append(way)
        yield from (place for place in _slid(way, 1) if is_clear(place, obstacles))
    for way in ways:
        for place in _slid(way, _SEARCH_STEPS_ON_TOP):
            yield let_go(above(place, obstacles), obstacles)


def _ways_to_stand(solid: Solid) -> Iterator[Solid]:
    """The solid standing on an empty floor: as it would fall, then on each of its sides."""
    sides = (Pose(solid.pose.location, (x, y, 0.0)) for x, y in _SIDES_DOWN)
    for pose in (solid.pose, *sides):
        fallen = pushed_inside(let_go(at_height(solid.at(pose), 0.0), ()))
        if inside_hall(fallen) and stands_alone(fallen):
            yield fallen


def _slid(solid: Solid, stride: int) -> Iterator[Solid]:
    """The solid at every step of a grid across the hall, nearest first."""
    step, sides = _SEARCH_STEP * stride, solid.bounds.T[:2]
    spans = [range(-int(low / step), int((WIDTH - high) / step) + 1) for low, high in sides]
    for x, y in sorted(product(*spans), key=lambda steps: steps[0] ** 2 + steps[1] ** 2):
        shift = (x * stride * _SEARCH_STEP, y * stride * _SEARCH_STEP)
        yield solid.at(solid.pose.shifted(*shift).rounded())
