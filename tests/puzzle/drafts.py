"""Small puzzles, written briefly."""

from pvpp_addon.model.hall import CELLS, Cell, Door
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.model.puzzle import Puzzle, PuzzleKind
from pvpp_addon.model.shape import Shape
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.puzzle.solver.solutions import Limits, solve
from tests.sight.scenes import box, screen, sheet


def joined(*meshes):
    vertices, faces, glass = [], [], []
    for mesh in meshes:
        glass += [len(faces) + face for face in mesh.mirror_faces]
        faces += [[len(vertices) + corner for corner in face] for face in mesh.faces]
        vertices += mesh.vertices.tolist()
    return Mesh(vertices, faces, glass)


SHAPES = {
    "crate": box((-0.45, -0.45, 0), (0.45, 0.45, 1.3)),
    "cube": box((-0.5, -0.5, 0), (0.5, 0.5, 1.3)),
    "panel": screen(0, -0.45, 0.45, top=1.3),
    "glass": screen(0, -0.45, 0.45, top=1.3, mirror=True),
    "left-half": screen(0, -0.45, 0.02, top=1.3),
    "bench": box((0, 0, 0.2), (2.6, 0.8, 1.5)),
    "wall": screen(0, -3, 3),
    "wall-of-glass": screen(0, -3, 3, mirror=True),
}


def on(cell, turn=0):
    return Pose(Cell.named(cell).centre, (0.0, 0.0, float(turn)))


def ghost(name, size="small", pose=None):
    return Ghost(name, Colour.RED, Size(size), pose)


def piece(name, shape=None, pose=None):
    return Furniture(name, shape or name, pose)


def coasters(room):
    """One flat piece that hides nothing, and takes every cell but those of `room`."""
    centres = (cell.centre for cell in CELLS if cell.name not in room.split())
    return joined(*(sheet((x, y, 0), (x + 0.1, y, 0), (x, y + 0.1, 0)) for x, y, _ in centres))


def draft(doors, *pieces, free=None, shapes=None, room=None, kind=PuzzleKind.GRID, **options):
    """Unless `free` names them, the free pieces are those without a pose.

    With a `room`, free furniture has only those cells, and the placements are few enough to try.
    """
    if room:
        pieces = (*pieces, piece("coasters", pose=Pose((0.0, 0.0, 0.0))))
        shapes = {"coasters": coasters(room)} | (shapes or {})
    furniture = tuple(p for p in pieces if isinstance(p, Furniture))
    ghosts = tuple(p for p in pieces if isinstance(p, Ghost))
    known = SHAPES | (shapes or {})
    own = {p.shape: Shape(known[p.shape]) for p in furniture if p.shape in known}
    free = tuple(p.id for p in pieces if p.pose is None) if free is None else tuple(free)
    puzzle = Puzzle(tuple(map(Door.named, doors.split())), free, kind)
    return Draft(Layout(furniture, ghosts, own, **options), puzzle)


def too_large():
    """Drafts that 400,000 steps don't search to the end."""
    six = [*map(piece, ("table", "armchair", "mirror", "desk", "piano", "trolley"))]
    small = [ghost(cell, "small", on(cell)) for cell in ("c5", "c6", "c4", "b5")]
    large = ghost("e3", "large", on("e3")), ghost("g1", "large")
    free = [ghost(f"g{n}", "medium" if n % 2 else "large") for n in range(9)]
    locked = [ghost(cell, "medium", on(cell)) for cell in ("b2", "e2", "c4", "e5", "a5", "d3")]
    return {
        "crowded": draft("S1 W2 N1", *six, *small, *large),
        "nine free ghosts": draft("S1 N2 E4 W3 W2 E2", *six[:5], *free),
        "eight pieces": draft(
            "S2 W4 N3 E2", *six, piece("a", "desk"), piece("b", "table"), *locked
        ),
    }


def solved(draft, **limits):
    return finish(solve(draft.layout, draft.puzzle, Limits(**{"listed": 10**6} | limits)))


def posed(puzzle, poses):
    return Draft(puzzle.layout.with_poses(poses), puzzle.puzzle)
