"""An opening layout from a seed."""

import random

from ..geometry.body import Body
from ..geometry.boxes import bounds_meet
from ..geometry.solid import Solid
from ..model import WIDTH, Furniture, Layout, Message, Pose
from ..model.pieces import STOCK_SHAPES
from ..shapes.catalogue import mesh_of
from .falling import at_height, is_clear, let_go, pushed_inside
from .placement import inside_hall
from .problem import Rule, RuleError
from .resting import stands_alone

_STOCK = Layout(tuple(Furniture(shape, shape) for shape in STOCK_SHAPES))
_TURNS = (0, 90, 180, 270, 0, 90, 180, 270, 45, 135, 225, 315)
_ROOMY_TRIES = 60
_TRIES = 400
_AISLE = 0.45


def shuffled(seed: int, layout: Layout = _STOCK) -> Layout:
    """All of a layout's furniture, by default the six stock pieces, spread over the floor.

    Its ghosts wait beside the board.
    """
    rng = random.Random(f"shuffle {seed}")
    placed: dict[str, Solid] = {}
    for piece in layout.furniture:
        solid = Solid(Body(mesh_of(layout, piece), Pose((0.0, 0.0, 0.0))))
        place = _free_place(solid, [*placed.values()], rng)
        if place is None:
            message = Message(
                "The floor has no room for “{piece}”: use fewer pieces", piece=piece.id
            )
            raise RuleError(Rule.SET_UP, message, piece.id)
        placed[piece.id] = place
    waiting = dict.fromkeys(ghost.id for ghost in layout.ghosts)
    return layout.with_poses(waiting | {name: solid.pose for name, solid in placed.items()})


def _free_place(solid: Solid, others: list[Solid], rng: random.Random) -> Solid | None:
    """A random legal place. The first tries keep an aisle to walls and pieces, as in a lobby."""
    x_turn, y_turn, _ = let_go(at_height(solid, 0.0), ()).pose.rotation
    for attempt in range(_TRIES):
        roomy = attempt < _ROOMY_TRIES
        margin = 1.0 if roomy else 0.0
        x, y = (round(rng.uniform(margin, WIDTH - margin) * 4) / 4 for _ in range(2))
        pose = Pose((x, y, 0.0), (x_turn, y_turn, rng.choice(_TURNS)))
        place = pushed_inside(at_height(solid.at(pose), 0.0))
        if roomy and any(bounds_meet(place.bounds, other.bounds, _AISLE) for other in others):
            continue
        if inside_hall(place) and is_clear(place, others) and stands_alone(place):
            return place
    return None
