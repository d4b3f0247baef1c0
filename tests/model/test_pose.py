import math

import bpy  # noqa: F401
import numpy as np
import pytest
from mathutils import Euler

from pvpp_addon.model.pose import Pose

ROTATIONS = [(0, 0, 0), (10, 20, 30), (20, 90, 50), (-170, -90, 5), (180, 0, 270), (1e4, -45, 0.1)]


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_the_matrix_is_blenders_xyz_euler(rotation):
    blenders = Euler([math.radians(angle % 360) for angle in rotation]).to_matrix()
    assert np.allclose(Pose((0, 0, 0), rotation).matrix, blenders, atol=1e-6)


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_a_matrix_gives_back_its_pose(rotation):
    pose = Pose((1, 2, 3), rotation)
    again = Pose.from_matrix(np.array(pose.location), pose.matrix)
    assert again.location == pose.location
    assert np.allclose(again.matrix, pose.matrix, atol=1e-12)


def test_quarter_turns_are_exact():
    assert Pose((1, 0, 0), (0, 0, -270)).to_hall(np.array([1.0, 0, 0])).tolist() == [1, 1, 0]


def test_rounding_drops_float32_noise_and_negative_zero():
    pose = Pose((2.4999998, -1e-9, 0), (0, 0, 89.99999)).rounded()
    assert repr(pose) == repr(Pose((2.5, 0.0, 0.0), (0.0, 0.0, 90.0)))
