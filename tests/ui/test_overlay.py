"""The overlay's geometry, and text."""

import numpy as np

from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.layout import Layout
from pvpp_addon.present.marks import Fill
from pvpp_addon.present.plan import FloorPlan, flat
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.field_of_view import field_of
from pvpp_addon.ui.core import text
from pvpp_addon.ui.overlay.boxes import Box, Flag, placed_flags, spread
from pvpp_addon.ui.overlay.sketch import LAMP, Pin, Sketch
from pvpp_addon.ui.overlay.symbols import field_of_view


def area(triangles):
    sides = triangles[:, 1:] - triangles[:, :1]
    return np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).sum() / 2


def test_the_overlay_and_the_plan_draw_the_field_of_view_that_is_tested_against_sight():
    for door in DOORS:
        field, sketch = field_of(shape_set(), door), Sketch()
        field_of_view(sketch, Layout(), door)
        fills = [mark for mark in FloorPlan(Layout(), [door]).marks() if isinstance(mark, Fill)]
        for outline, patch, fill in zip(
            (field.possible, field.certain), sketch.patches, fills, strict=True
        ):
            x, y, _ = outline.T
            assert np.isclose(area(patch.triangles), abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)
            assert np.allclose(fill.outline, flat(outline))
        for edge, line in zip(field.edges, sketch.lines, strict=True):
            assert np.allclose(line.points[:, :2], edge[:, :2])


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


def test_flags_leave_a_row_of_ghosts_in_view_and_name_their_cells():
    pins = [Pin(np.array((2.5, y, 0.4)), LAMP, size=7) for y in (-1, 2.5, 3.5, 4.5)]
    flags = [Flag(pin, "Seen", 100, 50 + 20 * n) for n, pin in enumerate(pins)]
    placed = placed_flags(flags, lambda text: Box(0, 0, 8 * len(text), 18), 1)
    assert [text for text, _ in placed] == ["Seen", "c3 · Seen", "c4 · Seen", "c5 · Seen"]
    assert min(box.y for _, box in placed) > flags[-1].y
    assert placed_flags(flags[1:2], lambda _: Box(0, 0, 32, 18), 1) == [
        ("Seen", Box(100, 77, 32, 18))
    ]


def test_text_wraps_at_plain_spaces_only():
    lines = text.wrapped("Qui est vu\u00a0? anticonstitutionnellement\nfin", 10, len)
    assert lines == ["Qui est", "vu\u00a0?", "anticonstitutionnellement", "fin"]
