"""Labels on shots and plans say people's names, and keep apart, as the real font sets them."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from pvpp_addon.blender.render.shots import sheets
from pvpp_addon.blender.render.shots.annotation import rings_and_labels
from pvpp_addon.blender.render.shots.glimpses import Glimpse
from pvpp_addon.blender.render.shots.lettering import width_of
from pvpp_addon.model import Furniture, Pose, Shape
from pvpp_addon.model.shape import Traits
from pvpp_addon.present.labels import LabelSpace
from pvpp_addon.present.marks import Text
from pvpp_addon.present.plan import SIZE, FloorPlan
from pvpp_addon.sight.sighting import Via
from tests.blender.samples import S3
from tests.sight.crowded import crowded_hall
from tests.sight.scenes import box

NAMES = ("Gravestone", "W" * 30, "Bibliothèque à échelle coulissante", "南瓜灯笼", "")


def cluttered_hall(seed, count):
    """A crowded hall with so many more pieces, side by side from its west edge."""
    layout, mesh = crowded_hall(seed), box((-0.3, -0.3, 0), (0.3, 0.3, 0.5))
    shapes = {str(key): Shape(mesh, traits=Traits(name)) for key, name in enumerate(NAMES)}
    more = (
        Furniture(f"pumpkin_orange_{n}", str(n % len(NAMES)), Pose((0.5 + n % 6, 0.5 + n // 6, 0)))
        for n in range(count)
    )
    return replace(layout, furniture=(*layout.furniture, *more), shapes=shapes)


def texts_apart(marks, size):
    """The texts of the marks, once they are known to be in the picture and clear of each other."""
    texts = [mark for mark in marks if isinstance(mark, Text)]
    boxes = [
        (np.array(t.centre), np.array([width_of(t.text), 1]) * t.size / 2, t.text) for t in texts
    ]
    assert all((half <= at).all() and (at + half <= size).all() for at, half, _ in boxes)
    for (a, half_a, first), (b, half_b, second) in combinations(boxes, 2):
        assert (np.abs(a - b) >= half_a + half_b).any(), (first, second)
    return [text.text for text in texts]


@pytest.mark.parametrize(("seed", "count", "language"), [(1, 6, "en"), (3, 30, "fr")])
def test_no_two_texts_of_a_plan_meet(seed, count, language):
    plan = FloorPlan(cluttered_hall(seed, count), [S3])
    texts = texts_apart([*plan.marks(language), *sheets._key(plan, language)], (SIZE, 2 * SIZE))
    assert len(texts) == 24 + 6 + count + 3 * 28
    assert {"Gravestone", "Pumpkin orange 4", "Fauteuil" if language == "fr" else "Desk"} < {*texts}
    assert not any(ghost.id in texts for ghost in plan.ghosts)


@pytest.mark.parametrize(
    ("size", "language", "first"),
    [
        ((1440, 640), "en", "Large red ghost (in the mirror)"),
        ((640, 640), "fr", "Grand fantôme rouge (dans le miroir)"),
    ],
)
def test_a_whole_box_of_ghosts_in_the_mirror_is_named_apart(size, language, first):
    layout, nowhere = crowded_hall(1), np.zeros(2)
    seen = [Glimpse(ghost, Via.MIRROR, 1, nowhere, nowhere) for ghost in layout.ghosts]
    centres = np.random.default_rng(1).uniform(0.15, 0.85, (28, 2)) * size
    rings = [(centre, np.array([20, 30])) for centre in centres]
    texts = texts_apart(rings_and_labels(layout, seen, rings, LabelSpace(size), language), size)
    assert len(set(texts)) == 28 and first in texts
