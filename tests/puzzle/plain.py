"""Plain enumeration: every placement in turn, judged by sight. It shares no code with the solver.

Pieces that fit within their cells need no footprints: the rules give their sizes.
"""

from itertools import product

import numpy as np

from pvpp_addon.model.hall import CELLS, WIDTH, Cell
from pvpp_addon.model.pieces import Ghost
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Traits
from pvpp_addon.shapes.catalogue import body_of
from pvpp_addon.sight.sight import sight_of

TWO_CELLS = ("piano", "desk")


def traits(layout, piece):
    own = None if isinstance(piece, Ghost) else layout.shapes.get(piece.shape)
    return own.traits if own else Traits()


def choices(piece, turns=4):
    """Each pose on the grid, with the cells that it takes."""
    if isinstance(piece, Ghost):
        return [(Pose(cell.centre), {cell}) for cell in CELLS]
    found = []
    for cell, turn in product(CELLS, (0.0, 90.0, 180.0, 270.0)[:turns]):
        cells = {cell}
        if piece.shape in TWO_CELLS:
            cells.add(Cell(cell.column + (turn % 180 == 0), cell.row + (turn % 180 != 0)))
        if all(c.column < WIDTH and c.row < WIDTH for c in cells):
            centre = np.mean([c.centre for c in cells], axis=0).tolist()
            found.append((Pose(tuple(centre), (0.0, 0.0, turn)), cells))
    return found


def cells_under(layout, pieces):
    """By points spread over each triangle."""
    weights = np.array([(i, j, 24 - i - j) for i in range(25) for j in range(25 - i)]) / 24
    cells = set()
    for body in filter(None, (body_of(layout, piece) for piece in pieces)):
        points = (weights @ body.triangles).reshape(-1, 3)[:, :2]
        inner = points[(np.abs(points - points.round()) > 1e-4).all(axis=1)]
        codes = np.unique((np.floor(inner).astype(int) + 8) @ (64, 1)).tolist()
        cells |= {Cell(code // 64 - 8, code % 64 - 8) for code in codes}
    return cells


def legal_choices(layout, puzzle, pieces, closed):
    """For each free one of the pieces, its choices clear of the locked ones and of `closed`."""
    closed = closed | cells_under(layout, [p for p in pieces if p.id not in puzzle.free])
    return {
        piece.id: [
            choice
            for choice in choices(piece, traits(layout, piece).turns)
            if not choice[1] & closed
        ]
        for piece in pieces
        if piece.id in puzzle.free
    }


def furniture_choices(layout, puzzle):
    return legal_choices(layout, puzzle, layout.furniture, {door.cell for door in puzzle.doors})


def ghost_choices(layout, puzzle):
    return legal_choices(layout, puzzle, layout.ghosts, set())


def apart(chosen):
    cells = [cell for _, taken in chosen for cell in taken]
    return len(cells) == len(set(cells))


def arrangements(options):
    for chosen in filter(apart, product(*options.values())):
        yield dict(zip(options, (pose for pose, _ in chosen), strict=True))


def picture(layout, poses):
    """What a person sees of a placement: where the corners are, and which way the glass faces."""
    parts = []
    for piece_id, pose in poses.items():
        body = body_of(layout, layout.piece(piece_id).at(pose))
        glass = body.triangles[body.mesh.glass]
        facing = np.cross(glass[:, 1] - glass[:, 0], glass[:, 2] - glass[:, 0]).sum(axis=0)
        points = np.vstack([np.unique(body.vertices.round(4) + 0.0, axis=0), facing.round(4) + 0.0])
        own = traits(layout, layout.piece(piece_id))
        parts.append((points.tobytes(), _clear_sides(body), own.turns, own.solid))
    return frozenset(parts)


def _clear_sides(body):
    faces = (list(body.mesh.faces[face]) for face in body.mesh.clear_faces)
    return frozenset(tuple(body.vertices[face].mean(axis=0).round(4)) for face in faces)


def enumerated(draft, share=None):
    """The pictures of the placements that hide every ghost, or show less than `share` of each."""
    layout, puzzle = draft.layout, draft.puzzle
    seats = ghost_choices(layout, puzzle)
    imagined = {
        (layout.piece(id_).size, pose): layout.piece(id_) for id_ in seats for pose, _ in seats[id_]
    }
    ghosts = [Ghost(key, ghost.colour, *key) for key, ghost in imagined.items()]
    locked = [ghost for ghost in layout.ghosts if ghost.id not in puzzle.free]
    pictures = set()
    for furniture in arrangements(furniture_choices(layout, puzzle)):
        furnished = layout.with_poses(furniture)
        solid = cells_under(furnished, [p for p in furnished.furniture if traits(layout, p).solid])
        if solid and solid & cells_under(layout, locked):
            continue
        sight = sight_of(furnished)
        if len(_hidden(sight, puzzle.doors, locked, share)) == len(locked):
            safe = {ghost.id for ghost in _hidden(sight, puzzle.doors, ghosts, share)}
            safe_seats = {
                id_: [
                    seat
                    for seat in seats[id_]
                    if (layout.piece(id_).size, seat[0]) in safe and not seat[1] & solid
                ]
                for id_ in seats
            }
            pictures |= {picture(layout, furniture | poses) for poses in arrangements(safe_seats)}
    return pictures


def _hidden(sight, doors, ghosts, share):
    for door in doors:
        if share is None:
            seen = sight.look(door, ghosts)
        else:
            seen = {id_ for id_, shown in sight.shares(door, ghosts).items() if shown >= share}
        ghosts = [ghost for ghost in ghosts if ghost.id not in seen]
    return ghosts
