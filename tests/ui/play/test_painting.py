from contextlib import ExitStack

import numpy as np
import pytest

from pvpp_addon.model import Colour, Pose
from pvpp_addon.present.surfaces import Kind, furniture_surfaces
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.shapes.ghost_faces import emblem
from pvpp_addon.shapes.paints import COVER, PAINTS
from pvpp_addon.ui.play.painting import store
from pvpp_addon.ui.play.painting.damage import Extent, Imprint, damage
from pvpp_addon.ui.play.painting.pieces import DrawnPiece
from pvpp_addon.ui.play.stage import Effect
from tests.sight.crowded import crowded_hall
from tests.sight.see_through import adopted, glazed, plant

MIRROR = shape_set().furniture["mirror"]


def triangles(corners):
    return sorted(map(tuple, corners.reshape(-1, 9).tolist()))


@pytest.mark.parametrize("shape", [MIRROR, adopted(glazed(MIRROR.mesh, 0)), adopted(plant(3))])
def test_just_the_triangles_that_hide_are_opaque(shape):
    mesh, surfaces = shape.mesh, list(furniture_surfaces(shape, is_covered=False))
    for kind, chosen in ((Kind.OPAQUE, ~mesh.clear), (Kind.CLEAR, mesh.clear)):
        drawn = [each.corners for each in surfaces if each.kind is kind]
        positions = np.vstack([np.empty((0, 3)), *(each["position"] for each in drawn)])
        assert triangles(positions) == triangles(mesh.vertices[mesh.triangles[chosen]])
        assert all(((each["colour"][:, 3] == 1) == (kind is Kind.OPAQUE)).all() for each in drawn)


def test_only_what_came_went_or_changed_places_is_drawn_again():
    low, near, far = (Imprint(x, Extent(x, 0, x + 0.25, 0.5)) for x in (0, 0.125, -0.75))
    assert damage([low, far], [low, far]) == []
    assert damage([low, far], [near, far]) == [Extent(0, 0, 0.375, 0.5)]
    assert damage([low], [far]) == [low.extent, far.extent]
    assert damage([low, near], [near, low]) in ([low.extent], [near.extent])
    assert damage([], [Imprint("outside", Extent(1, 0, 2, 1))]) == []
    assert Extent(-3, -0.25, 0.25, 3).pixels(10, 10) == (0, 3, 7, 7)


def test_a_covered_mirror_wears_its_cloth():
    (surface,) = furniture_surfaces(MIRROR, is_covered=True)
    assert np.allclose(
        surface.corners["colour"][MIRROR.mesh.glass.repeat(3), :3], PAINTS[COVER].srgb
    )


def test_a_ghost_that_turns_to_the_eye_keeps_its_surface():
    layout = crowded_hall(0)
    drawn = DrawnPiece.of(layout, layout.ghosts[0], Pose((2, 3, 0), (0, 0, 37)), Effect())
    turned = drawn.facing(np.array([9, 3, 1]))
    points = np.insert(drawn.shape.mesh.vertices, 3, 1, axis=1)
    before, after = (points @ each.to_hall.T for each in (drawn, turned))
    assert np.linalg.norm(before[:, None] - after, axis=2).min(axis=1).max() < 1e-9
    assert (turned.to_hall @ [0, -1, 0, 0])[0] > 0.99


def test_each_colour_has_an_emblem_of_its_own():
    assert len({len(emblem(colour)) for colour in Colour}) == len(Colour)


def test_a_store_drops_what_is_longest_unused_and_all_on_disabling():
    things = store.Store(room=10)
    first, second = (things.get(key, 4, object) for key in "ab")
    assert things.get("a", 4, object) is first
    things.get("c", 4, object)
    assert things.size == 8
    assert things.get("a", 4, object) is first
    assert things.get("b", 4, object) is not second
    with ExitStack() as cleanup:
        store.register(cleanup)
    assert things.size == 0
