import numpy as np

from pvpp_addon.sight.blocking.tile_tree import TileTree, reaches
from pvpp_addon.sight.blocking.tiles import broad_slats_of, tiles_of
from tests.sight.own_shapes import mirror_ball
from tests.sight.scenes import box


def test_the_tree_finds_the_same_tiles_as_testing_each():
    no_tiles = broad_slats_of(box((0, 0, 0), (0.01, 0.01, 0.01)))
    shapes = [tiles_of(box((0, 0, 0), (1, 1, 1))), no_tiles, tiles_of(mirror_ball(1000))]
    owners = np.repeat(range(3), [each.boxes.shape[1] for each in shapes])
    sides, asked = np.random.default_rng(0).normal(0.3, size=(300, 5, 4)), np.arange(300) % 3
    is_inside = (reaches(sides) @ np.hstack([each.boxes for each in shapes]) >= 0).all(axis=1)
    expected = np.nonzero(is_inside & (asked[:, None] == owners))
    assert len(expected[0])
    assert np.array_equal(np.hstack(list(TileTree(shapes).within(sides, asked))), expected)
