"""Where furniture and ghosts may stand."""

from collections.abc import Iterator
from itertools import starmap

from ..geometry.body import HALL_BOUNDS
from ..geometry.collision import sunk
from ..geometry.solid import Solid
from ..model import Ghost, Layout, Message, Placement, Pose
from .ghost_room import ghosts_overlap, overlapping_ghosts
from .measures import TOLERANCE
from .problem import Problem, Rule
from .resting import loose_furniture, stands_alone
from .solids import Solids


def problems(layout: Layout) -> tuple[Problem, ...]:
    """Every placement rule that is broken.

    A piece that stands wholly outside the hall is listed for that, and otherwise counts as waiting.
    """
    return tuple(each_problem(layout))


def each_problem(layout: Layout) -> Iterator[Problem]:
    """The `problems`, each worked out only when it is asked for."""
    solids = Solids(layout)
    by_id = solids.furniture | solids.ghosts
    yield from (
        _outside(p.id) for p in layout.pieces if p.pose and not inside_hall(by_id.get(p.id))
    )
    done = set()
    for name, solid in solids.furniture.items():
        done.add(name)
        later = (other for other in solids.near[name] if other not in done)
        yield from (
            _sunk(name, each) for each in later if sunk(solid, solids.furniture[each], TOLERANCE)
        )
    yield from map(_loose, sorted(loose_furniture(solids)))
    for name, solid in solids.ghosts.items():
        yield from _standing_problems(solids, name, solid.pose)
    yield from starmap(_ghost_in_ghost, overlapping_ghosts(solids.ghosts))


def placing_problem(layout: Layout, piece_id: str, pose: Pose) -> Problem | None:
    """The first rule that putting one piece at a pose breaks. Pieces left behind may settle."""
    solids = Solids(layout.with_poses({piece_id: pose}))
    is_ghost = isinstance(layout.piece(piece_id), Ghost)
    return next((_ghost_problems if is_ghost else _furniture_problems)(solids, piece_id), None)


def placed(layout: Layout, *placements: Placement) -> Layout:
    """The layout with these pieces put down in turn. One that breaks a rule raises `RuleError`."""
    for placement in placements:
        if problem := placing_problem(layout, placement.piece, placement.pose):
            raise problem.error()
        layout = layout.with_poses({placement.piece: placement.pose})
    return layout


def inside_hall(solid: Solid | None) -> bool:
    if solid is None:
        return False
    (low, high), (start, end) = solid.bounds.tolist(), HALL_BOUNDS.tolist()
    return all(low[i] >= start[i] - TOLERANCE and high[i] <= end[i] + TOLERANCE for i in range(3))


def upright(pose: Pose) -> bool:
    return bool(pose.matrix[2, 2] > 1 - 1e-9)


def _furniture_problems(solids: Solids, name: str) -> Iterator[Problem]:
    if not inside_hall(solids.furniture.get(name)):
        yield _outside(name)
        return
    solid = solids.furniture[name]
    for other_name, other in solids.furniture.items():
        if other_name != name and sunk(solid, other, TOLERANCE):
            yield _sunk(name, other_name)
    if not stands_alone(solid) and (loose := loose_furniture(solids)):
        # It must neither fall itself, nor bring down a piece that would stay without it.
        without = Solids(solids.layout.with_poses({name: None}))
        if name in loose or loose - loose_furniture(without):
            yield _loose(name)


def _ghost_problems(solids: Solids, name: str) -> Iterator[Problem]:
    ghost = solids.ghosts.get(name)
    # A tilted ghost dips into the floor, but the tilt is what its player must mend.
    if ghost is None or (upright(ghost.pose) and not inside_hall(ghost)):
        yield _outside(name)
        return
    yield from _standing_problems(solids, name, ghost.pose)
    for other_name, other in solids.ghosts.items():
        if other_name != name and ghosts_overlap(ghost.body, other.body):
            yield _ghost_in_ghost(name, other_name)


def _standing_problems(solids: Solids, name: str, pose: Pose) -> Iterator[Problem]:
    if not upright(pose):
        message = Message("Ghosts always stand upright: stand “{ghost}” up again", ghost=name)
        yield Problem(Rule.GHOST_UPRIGHT, (name,), message)
    elif not solids.carriers(pose):
        message = Message(
            "A ghost can't float: stand “{ghost}” on the floor or on furniture", ghost=name
        )
        yield Problem(Rule.GHOST_STANDING, (name,), message)


def _outside(name: str) -> Problem:
    message = Message("Pieces stay wholly inside the hall: move “{piece}” further in", piece=name)
    return Problem(Rule.INSIDE_HALL, (name,), message)


def _sunk(name: str, other: str) -> Problem:
    message = Message(
        "Furniture can't sink into furniture: move “{piece}” clear of “{other}”",
        piece=name,
        other=other,
    )
    return Problem(Rule.NOT_SUNK, (name, other), message)


def _loose(name: str) -> Problem:
    message = Message(
        "Furniture can't float or topple: rest “{piece}” where it would stay", piece=name
    )
    return Problem(Rule.RESTING, (name,), message)


def _ghost_in_ghost(name: str, other: str) -> Problem:
    message = Message(
        "A ghost can't be put into another: move “{ghost}” clear of “{other}”",
        ghost=name,
        other=other,
    )
    return Problem(Rule.GHOSTS_APART, (name, other), message)
