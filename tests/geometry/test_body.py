import numpy as np
import pytest

from pvpp_addon.geometry.body import Body
from pvpp_addon.geometry.clipping import clip
from pvpp_addon.model.pose import Pose
from tests.sight.scenes import box

PLANK = box((-1, -0.05, 0), (1, 0.05, 1))


def test_a_cast_gives_the_fraction_of_the_way():
    body = Body(PLANK, Pose((3, 3, 0), (0, 0, 90)))
    ends = np.array([[4, 3, 0.5], [2, 3, 0.5], [4, 3, 2]])
    assert body.cast(np.array([0, 3, 0.5]), ends) == pytest.approx([2.95 / 4, np.inf, np.inf])


@pytest.mark.parametrize(
    ("pose", "reaches"),
    [
        (Pose((3, 3, 0)), True),
        (Pose((-0.9, 3, 0)), True),
        (Pose((-1.1, 3, 0)), False),
        (Pose((-0.3, -0.3, 0), (0, 0, -45)), False),  # Only its bounding box is in the hall.
    ],
)
def test_reaching_the_hall_is_judged_on_the_mesh(pose, reaches):
    assert Body(PLANK, pose).reaches_hall is reaches


def test_clipping_splits_the_area_and_keeps_each_facing():
    triangles = np.random.default_rng(1).normal(size=(200, 3, 3))
    normal = np.array([0.6, 0, 0.8])

    def area_vector(parts):
        return np.cross(parts[:, 1] - parts[:, 0], parts[:, 2] - parts[:, 0]).sum(axis=0)

    above, below = clip(triangles, normal, 0.2), clip(triangles, -normal, -0.2)
    assert (above @ normal).min() == pytest.approx(0.2)
    assert area_vector(above) + area_vector(below) == pytest.approx(area_vector(triangles))
