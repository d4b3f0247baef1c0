"""Many boxes that bear on each other, and who is to blame when they fall."""

import numpy as np
import pytest

from pvpp_addon.geometry import pushes
from pvpp_addon.rules.resting import loose_furniture
from pvpp_addon.rules.solids import Solids
from tests.rules import piles
from tests.rules.halls import block, hall


def loose(layout):
    return loose_furniture(Solids(layout))


@pytest.mark.parametrize("pile", [piles.tower, piles.wall, piles.pyramid, piles.stack])
def test_a_well_built_pile_stands(pile):
    assert not loose(pile(30))


@pytest.mark.parametrize(("shift", "standing"), [(0.02, 40), (0.03, 32), (0.05, 19), (0.1, 9)])
def test_a_staircase_stands_while_its_weight_is_over_its_lowest_step(shift, standing):
    """The middle of the n - 1 upper boards is n / 2 shifts out, and must stay within a half."""
    board = block(1, 1, 0.05)
    boards = {f"b{n}": (board, (0.6 + n * shift, 3, n * 0.05)) for n in range(40)}
    assert loose(hall(**boards)) == {f"b{n}" for n in range(standing, 40)}


def test_the_slow_and_sure_method_blames_the_same_boxes(monkeypatch):
    layouts = [pile(9, seed) for pile in (piles.heap, piles.toppling_tower) for seed in range(3)]
    blamed = [*map(loose, layouts)]
    assert all(blamed)
    monkeypatch.setattr(pushes, "_MOST_STEPS", 0)
    assert [*map(loose, layouts)] == blamed


@pytest.mark.filterwarnings("error")
def test_a_quick_search_that_overflows_leaves_it_to_the_sure_one(monkeypatch):
    monkeypatch.setattr(pushes, "_FIRST_SLACK", 1e-320)
    upwards = np.zeros((2, 12, 1))
    upwards[:, 2] = 1
    on_the_floor = pushes.Pushes(2, np.array([[0, 2], [1, 2]]), upwards)
    weight = np.tile([0, 0, 1.0, 0, 0, 0], (1, 2))
    assert on_the_floor.motion(weight) is None
    assert on_the_floor.motion(-weight) is not None
