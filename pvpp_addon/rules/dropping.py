"""A piece in a player's hand: held as the mouse moves, then dropped."""

from dataclasses import dataclass

from ..geometry.body import Body
from ..geometry.solid import Solid
from ..model import Ghost, Layout, Point, Pose
from ..shapes.catalogue import mesh_of
from .falling import above, at_height, dropped, is_clear, let_go, pushed_inside
from .placement import placing_problem
from .problem import Problem
from .settling import dropped_ghost, nearest_place
from .solids import Solids


@dataclass(frozen=True)
class Landing:
    """A rounded pose, and why the piece may not stay there, if it may not."""

    pose: Pose
    problem: Problem | None


def hold_furniture(
    layout: Layout, piece_id: str, x: float, y: float, rotation: Point, lean: bool = False
) -> Landing:
    """Lower a piece with its middle over a spot, or as near to it as the hall's sides allow.

    It slides under other furniture where it fits, and otherwise comes down on top, without tipping.
    It passes through ghosts unless it is to `lean` on them.
    """
    solid = on_floor(layout, piece_id, x, y, rotation)
    pose = _lowered(solid, _obstacles(layout, piece_id, lean)).pose
    return Landing(pose, placing_problem(layout, piece_id, pose))


def drop_furniture(layout: Layout, piece_id: str, pose: Pose, lean: bool = False) -> Landing:
    """Let go of a piece. At a legal pose it stays; from any other it settles to a legal one."""
    pose = pose.rounded()
    problem = placing_problem(layout, piece_id, pose)
    if problem is None:
        return Landing(pose, None)
    solid, obstacles = _solid(layout, piece_id, pose), _obstacles(layout, piece_id, lean)
    solid = at_height(solid, max(float(solid.bounds[0, 2]), 0.0))
    solid = let_go(_lowered(solid, obstacles), obstacles)
    if placing_problem(layout, piece_id, solid.pose) is None:
        return Landing(solid.pose, None)
    place = nearest_place(layout, piece_id, solid)
    return Landing(place, None) if place else Landing(pose, problem)


def hold_ghost(
    layout: Layout, ghost_id: str, x: float, y: float, turn: float = 0.0, on_top: bool = False
) -> Landing:
    """Stand a ghost at a spot, or as near to it as the hall's sides allow.

    It stands on the floor, or with `on_top` on the highest surface there.
    """
    pose = pushed_inside(_solid(layout, ghost_id, Pose((x, y, 0.0), (0.0, 0.0, turn)))).pose
    if on_top:
        pose = pose.shifted(z=Solids(layout).surfaces(*pose.location[:2])[-1][0]).rounded()
    return Landing(pose, placing_problem(layout, ghost_id, pose))


def drop_ghost(layout: Layout, ghost_id: str, pose: Pose) -> Landing:
    """Let go of a ghost: it rights itself and drops to the next surface, which may be a shelf."""
    righted = _solid(layout, ghost_id, Pose(pose.location, (0.0, 0.0, pose.rotation[2])))
    pose = dropped_ghost(Solids(layout), pushed_inside(righted).pose)
    return Landing(pose, placing_problem(layout, ghost_id, pose))


def set_down(layout: Layout, piece_id: str) -> Layout:
    """The layout once a piece has been let go where it is."""
    piece = layout.piece(piece_id)
    drop = drop_ghost if isinstance(piece, Ghost) else drop_furniture
    return layout.with_poses({piece_id: piece.pose and drop(layout, piece_id, piece.pose).pose})


def on_floor(layout: Layout, piece_id: str, x: float, y: float, rotation: Point) -> Solid:
    """A piece on the floor, its middle as near to a spot as the hall allows. Others are ignored."""
    solid = _solid(layout, piece_id, Pose((0.0, 0.0, 0.0), rotation).rounded())
    middle_x, middle_y, _ = solid.bounds.mean(axis=0)
    return pushed_inside(at_height(solid.at(solid.pose.shifted(x - middle_x, y - middle_y)), 0.0))


def _solid(layout: Layout, piece_id: str, pose: Pose) -> Solid:
    return Solid(Body(mesh_of(layout, layout.piece(piece_id)), pose))


def _obstacles(layout: Layout, piece_id: str, lean: bool) -> list[Solid]:
    solids = Solids(layout.with_poses({piece_id: None}))
    return [*solids.furniture.values(), *(solids.ghosts.values() if lean else ())]


def _lowered(solid: Solid, obstacles: list[Solid]) -> Solid:
    solid = pushed_inside(solid)
    return dropped(solid if is_clear(solid, obstacles) else above(solid, obstacles), obstacles)
