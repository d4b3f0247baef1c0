import numpy as np
import pytest

from pvpp_addon.model.hall import CELLS, Door
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import Colour, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sight import sight_of

KEYHOLE = shape_set().keyhole


def leftness(outline, points):
    """How far each point lies to the left of each edge."""
    start = np.array(outline)
    edges, offsets = np.roll(start, -1, axis=0) - start, np.array(points)[:, None] - start
    return edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0]


def in_outline(points):
    corners = np.array(KEYHOLE.outline) @ (1, 1j) - (points @ (1, 1j))[:, None]
    return np.angle(np.roll(corners, -1, axis=1) / corners).sum(axis=1) > np.pi


def test_the_parts_are_convex_and_anticlockwise():
    assert all((leftness(part, part) >= -1e-12).all() for part in KEYHOLE.parts)


def test_the_parts_overlap_and_fill_exactly_the_outline():
    points = np.random.default_rng(1).uniform(-1.6, 1.6, (20_000, 2))
    in_round, in_slot = ((leftness(part, points) > 0).all(axis=1) for part in KEYHOLE.parts)
    assert ((in_round | in_slot) == in_outline(points)).all()
    assert (in_round & in_slot).sum() > 0.1 * in_slot.sum()
    assert set(KEYHOLE.outline) <= {point for part in KEYHOLE.parts for point in part}


def test_no_ray_is_more_than_sixty_degrees_off_the_axis():
    assert (np.square(KEYHOLE.outline).sum(axis=1) <= 3).all()


def test_the_slot_shows_some_of_the_hall():
    neck = KEYHOLE.outline[-1][1]
    assert neck - 0.1 > -KEYHOLE.eye_height / KEYHOLE.eye_setback


@pytest.mark.parametrize(("door", "most"), [("S1", 7), ("W2", 4), ("N3", 3), ("E4", 3)])
def test_the_blind_wedges_are_small(door, most):
    ghosts = [Ghost(cell.name, Colour.RED, Size.SMALL, Pose(cell.centre)) for cell in CELLS]
    seen = sight_of(Layout()).look(Door.named(door), ghosts)
    assert len(CELLS) - len(seen) <= most
    assert Door.named(door).cell.name in seen
