from itertools import combinations

from pvpp_addon.geometry.body import Body
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import STOCK_SHAPES, Colour, Furniture, Ghost, ghosts_of
from pvpp_addon.model.pose import Pose
from pvpp_addon.shapes.catalogue import mesh_of
from pvpp_addon.shapes.waiting import furniture_tray, ghost_tray, waiting_poses


def boxes(count):
    """The pieces of that many boxes of the game."""
    return Layout(
        tuple(Furniture(f"{shape}-{n}", shape) for n in range(count) for shape in STOCK_SHAPES),
        tuple(
            Ghost(f"{ghost.id}-{n}", colour, ghost.size)
            for n in range(count)
            for colour in Colour
            for ghost in ghosts_of(colour)
        ),
    )


def waiting_bodies(layout):
    poses = waiting_poses(layout)
    return {piece: Body(mesh_of(layout, piece), poses[piece.id]) for piece in layout.pieces}


def test_any_number_of_pieces_wait_apart_and_outside_the_hall():
    bodies = waiting_bodies(boxes(3)).values()
    assert not any(body.reaches_hall for body in bodies)
    for a, b in combinations([body.bounds for body in bodies], 2):
        assert (a[1] < b[0]).any() or (b[1] < a[0]).any()


def test_one_box_fits_on_the_trays():
    for piece, body in waiting_bodies(boxes(1)).items():
        tray = ghost_tray(piece.colour) if isinstance(piece, Ghost) else furniture_tray()
        for (start, end), (low, high) in zip(tray, body.bounds.T[:2], strict=True):
            assert start < low < high < end


def test_a_spot_does_not_depend_on_which_pieces_are_placed():
    layout = boxes(1)
    placed = layout.with_poses({piece.id: Pose((3, 3, 0)) for piece in layout.pieces[::2]})
    assert waiting_poses(placed) == waiting_poses(layout)
