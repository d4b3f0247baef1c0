"""The overlay's geometry, and text."""

import numpy as np

from pvpp_addon.model.hall import DOORS, WIDTH
from pvpp_addon.model.layout import Layout
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.ui.core import text
from pvpp_addon.ui.overlay.boxes import Box, spread
from pvpp_addon.ui.overlay.sketch import LAMP, Sketch
from pvpp_addon.ui.overlay.symbols import field_of_view


def area(triangles):
    sides = triangles[:, 1:] - triangles[:, :1]
    return np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).sum() / 2


def test_the_tint_covers_the_floor_under_the_keyholes_view():
    keyhole = shape_set().keyhole
    along = (np.arange(300) + 0.5) / 300 * WIDTH
    floor = np.stack(np.meshgrid(along, along, [0.0]), axis=-1).reshape(-1, 3)
    for door in DOORS:
        right, _, inward = ((floor - keyhole.eye(door)) @ keyhole.axes(door).T).T
        in_view = np.abs(right / inward) < max(u for u, _ in keyhole.outline)
        sketch = Sketch()
        field_of_view(sketch, Layout(), door)
        assert abs(area(sketch.patches[0].triangles) - in_view.mean() * WIDTH**2) < 0.05
        for start, end in (line.points[:, :2] for line in sketch.lines):
            assert np.allclose(start, keyhole.eye(door)[:2])
            assert np.isin(end.round(6), (0, WIDTH)).any()


def test_a_tint_takes_one_outline_many_or_none():
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    sketch = Sketch()
    for outlines in (square, [square, square * 2], []):
        sketch.tint(outlines, LAMP)
    assert [area(patch.triangles) for patch in sketch.patches] == [1, 5]


def test_flags_rise_until_none_covers_another():
    chance = np.random.default_rng(1)
    wanted = [Box(*chance.uniform(0, 200, 2), 50, 18) for _ in range(28)] + [Box(900, 5, 50, 18)]
    placed = spread(wanted)
    assert not any(a.overlaps(b) for index, a in enumerate(placed) for b in placed[:index])
    assert all(new.x == old.x and new.y >= old.y for new, old in zip(placed, wanted, strict=True))
    assert placed[-1] == wanted[-1]


def test_text_wraps_at_plain_spaces_only():
    lines = text.wrapped("Qui est vu\u00a0? anticonstitutionnellement\nfin", 10, len)
    assert lines == ["Qui est", "vu\u00a0?", "anticonstitutionnellement", "fin"]
