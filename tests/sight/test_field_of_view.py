"""What is drawn of a door's view is true: it is checked against sight, in an empty hall."""

import numpy as np
import pytest

from pvpp_addon.model import CELLS, DOORS, WIDTH, Colour, Door, Ghost, Layout, Pose, Size
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.shapes.hotel.ghost import HEIGHT_AND_RADIUS
from pvpp_addon.sight.field_of_view import field_of
from pvpp_addon.sight.sight import sight_of


def touches(outline, centres, radius):
    """Whether each disc meets a polygon."""
    starts = outline[:, :2]
    sides, spokes = np.roll(starts, -1, axis=0) - starts, centres[:, None, :2] - starts
    shares = ((spokes * sides).sum(axis=2) / (sides**2).sum(axis=1).clip(1e-12)).clip(0, 1)
    gaps = np.linalg.norm(spokes - shares[..., None] * sides, axis=2).min(axis=1)
    bearings = spokes[..., 0] + 1j * spokes[..., 1]
    winding = np.angle(np.roll(bearings, -1, axis=1) * bearings.conj()).sum(axis=1)
    return (gaps <= radius) | (np.abs(winding) > np.pi)


def judged(door, size, centres):
    """For each ghost: whether it is seen, touches the bright floor, and touches any lit floor."""
    ghosts = [Ghost(str(n), Colour.RED, size, Pose(tuple(at))) for n, at in enumerate(centres)]
    seen = sight_of(Layout()).look(door, ghosts)
    field, radius = field_of(shape_set(), door), HEIGHT_AND_RADIUS[size][1]
    lit = (
        touches(outline, np.array(centres), radius) for outline in (field.certain, field.possible)
    )
    return np.array([ghost.id in seen for ghost in ghosts]), *lit


@pytest.mark.parametrize("size", Size)
def test_it_is_true_of_every_door_and_cell(size):
    for door in DOORS:
        seen, certain, possible = judged(door, size, [cell.centre for cell in CELLS])
        assert seen[certain].all() and possible[seen].all()
        if size is Size.SMALL:
            assert (seen == certain).all()


@pytest.mark.parametrize("size", Size)
def test_it_is_true_off_the_grid_and_on_top_of_things(size):
    door, chance = Door.named("S1"), np.random.default_rng(1)
    depths = chance.uniform(0.17, 4, 300)
    near_the_edge = (0.5 + 1.1 * (depths + 1.2) + chance.uniform(-0.4, 0.8, 300)).clip(
        0, WIDTH - 0.3
    )
    centres = np.column_stack([near_the_edge, depths, np.zeros(300)])
    seen, certain, possible = judged(door, size, centres.tolist())
    assert seen[certain].all() and possible[seen].all() and certain.any() and not possible.all()
    centres[:, 2] = chance.uniform(0, 1.6, 300)
    seen, _, possible = judged(door, size, centres.tolist())
    assert possible[seen].all()


def test_the_hidden_ghost_of_puzzle_38_is_clear_of_the_line():
    seen, certain, possible = judged(Door.named("E3"), Size.SMALL, [(5.5, 0.5, 0)])
    assert (seen[0], certain[0], possible[0]) == (False, False, True)
