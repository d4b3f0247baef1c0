import random

import numpy as np
import pytest

from pvpp_addon.geometry.body import Body
from pvpp_addon.geometry.boxes import boxes_around, overlapping
from pvpp_addon.geometry.collision import fall, sunk
from pvpp_addon.geometry.contacts import contacts
from pvpp_addon.geometry.solid import Solid
from pvpp_addon.geometry.structure import structure_of
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pose import Pose
from tests.rules.halls import BENCH, CUBE, DICE, SCREEN, block, carelessly_written, union

TOLERANCE = 0.005


def solid(mesh, *pose):
    return Solid(Body(mesh, Pose(*pose)))


def any_block(chance, height):
    sizes, rotation = ([chance.uniform(*span) for _ in range(3)] for span in ((0.1, 1), (0, 360)))
    return solid(block(*sizes), (chance.uniform(0, 0.4), 0, height), tuple(rotation))


def depth_of_blocks(first, second):
    """How far two convex blocks overlap, from their 15 separating axes."""
    ours, theirs = first.pose.matrix.T, second.pose.matrix.T
    axes = np.concatenate([ours, theirs, np.cross(ours[:, None], theirs).reshape(-1, 3)])
    a, b = (each.body.vertices @ axes.T / np.linalg.norm(axes, axis=1) for each in (first, second))
    return np.minimum(a.max(axis=0) - b.min(axis=0), b.max(axis=0) - a.min(axis=0)).min()


def test_overlapping_finds_each_pair_of_boxes_once():
    chance = np.random.default_rng(0)
    first, second = (boxes_around(chance.random((count, 1, 3)), 0.04) for count in (900, 700))
    meet = (first[0, :, :, None] <= second[1, :, None]) & (
        first[1, :, :, None] >= second[0, :, None]
    )
    found = [pair for batch in overlapping(first, second) for pair in np.transpose(batch).tolist()]
    assert sorted(found) == np.argwhere(meet.all(axis=0)).tolist()


def test_blocks_at_any_angle_fall_until_they_touch_and_sink_past_the_tolerance():
    chance, landed = random.Random(0), 0
    for _ in range(60):
        low, high = any_block(chance, 2), any_block(chance, 6)
        high = high.at(high.pose.shifted(z=-fall(high, [low], TOLERANCE)))
        if high.bounds[0, 2] < 1e-6:
            continue
        landed += 1
        assert depth_of_blocks(low, high) == pytest.approx(0, abs=1e-6)
        assert contacts(high, low, TOLERANCE).normals[:, 2].max() > 0
        for push in (0, 0.004, 0.012, 0.05, 0.3):
            pushed = high.at(high.pose.shifted(z=-push))
            depth = depth_of_blocks(low, pushed)
            if not 0.8 * TOLERANCE < depth < 1.2 * TOLERANCE:
                assert sunk(low, pushed, TOLERANCE) == (depth > TOLERANCE)
    assert landed > 30


@pytest.mark.parametrize("height", [0.35, 0.347, 0.353])
def test_a_fall_passes_what_it_touches_beside_or_above(height):
    bench, neighbour = solid(BENCH, (0, 0, 0)), solid(DICE, (0.4, 0, 0))
    assert fall(solid(DICE, (0, 0, height)), [bench, neighbour], TOLERANCE) == pytest.approx(height)


def test_stacked_cubes_touch_at_their_four_corners():
    touching = contacts(solid(CUBE, (0, 0, 1)), solid(CUBE, (0, 0, 0)), TOLERANCE)
    assert touching.normals == pytest.approx(np.tile((0, 0, 1), (4, 1)))
    assert np.abs(touching.points) == pytest.approx(np.tile((0.5, 0.5, 1), (4, 1)))


def test_parts_are_found_however_the_faces_are_written():
    structure = structure_of(union(carelessly_written(DICE), CUBE, SCREEN))
    assert structure.closed.tolist() == [True, True, False]
    assert structure.flat.tolist() == [False, False, True]


def test_a_shape_without_area_neither_sinks_nor_touches():
    needle = solid(Mesh([(0, 0, 0), (0, 0, 1), (0, 0, 2)], [(0, 1, 2)]), (0, 0, 0))
    cube = solid(CUBE, (0, 0, 0))
    assert not sunk(needle, cube, TOLERANCE)
    assert not contacts(cube, needle, TOLERANCE)
    assert needle.tops(0, 0) == []
