from dataclasses import replace

import numpy as np
import pytest

from pvpp_addon.model import Mesh
from pvpp_addon.model.appearance.material import Material, Wrap
from pvpp_addon.shapes.clear_faces import Ruling, with_clear_faces
from pvpp_addon.shapes.colours import colours_at
from pvpp_addon.shapes.cut_outs.plan import FINEST_RESOLUTION, MOST_ADDED_TRIANGLES, plan_of
from tests.sight.reference import Embree, sunflower
from tests.sight.see_through import SQUARE, adopted, cards, cut_out, lace, leaf, plant

CARD = [np.insert(SQUARE, 2, 0, axis=1)]


def areas(mesh):
    """Signed, as seen from above."""
    a, b, c = mesh.vertices[mesh.triangles.T]
    return np.cross(b - a, c - a)[:, 2] / 2


@pytest.mark.parametrize(("alpha", "clear"), [(0.49, {0, 1}), (0.5, set())])
def test_a_face_under_half_opaque_is_clear(alpha, clear):
    for material in Material(alpha=alpha), cut_out(lambda u, v: u > 0, alpha=alpha):
        assert adopted(cards(CARD, material)).mesh.clear_faces == clear


def test_a_ruling_wins_and_is_never_cut():
    ruled, _ = with_clear_faces(cards(CARD, cut_out(leaf)), np.array([Ruling.OPAQUE, Ruling.CLEAR]))
    assert (len(ruled.mesh.faces), ruled.mesh.clear_faces) == (2, {1})


def test_a_mirror_is_never_clear_or_cut():
    shape = cards(CARD, cut_out(leaf))
    shape = replace(shape, mesh=Mesh(shape.mesh.vertices, shape.mesh.faces, [1]))
    mesh = adopted(shape).mesh
    assert mesh.clear.any()
    assert areas(mesh)[mesh.glass & ~mesh.clear].tolist() == [0.5]


@pytest.mark.parametrize(
    "uvs",
    [SQUARE / 2, SQUARE * 0 + 0.2, [(0, 0), (0.98, 0), (0.49, 0.49), (0, 0.98)], SQUARE * np.nan],
    ids=["snapped", "one point", "along a slant", "no numbers"],
)
def test_a_palette_with_unused_transparent_areas_cuts_nothing(uvs):
    shape = cards(CARD, cut_out(lambda u, v: u + v < 1), uvs)
    assert adopted(shape) is shape


@pytest.mark.parametrize("wrap", Wrap)
@pytest.mark.parametrize("pattern", [leaf, lace])
def test_a_cut_follows_the_alpha_within_the_resolution(pattern, wrap):
    material = cut_out(pattern, wrap=wrap)
    mesh = adopted(cards(CARD, material, SQUARE * 2.3 - 0.6)).mesh
    assert areas(mesh).min() >= 0
    assert areas(mesh).sum() == pytest.approx(1, abs=1e-5)
    assert len(mesh.faces) < 1000

    points = np.random.default_rng(0).random((20_000, 2))
    down = np.tile([0, 0, -1.0], (len(points), 1))
    caster = Embree(mesh.vertices[mesh.opaque.triangles])
    hides = np.isfinite(caster.first_hits(np.insert(points, 2, 1, axis=1), down)[0])
    wrong = hides != (material.at(points * 2.3 - 0.6)[:, 3] > 0.5)
    near = (points[wrong, None] + FINEST_RESOLUTION * sunflower(40)).reshape(-1, 2)
    nearby = (material.at(near * 2.3 - 0.6)[:, 3] > 0.5).reshape(-1, 40)
    assert (nearby == hides[wrong, None]).any(axis=1).all()


@pytest.mark.parametrize("is_wire", [True, False], ids=["wire", "slit"])
def test_a_line_thinner_than_the_resolution_is_kept(is_wire):
    material = cut_out(lambda u, v: (np.abs(u - 0.3) < 0.002) == is_wire, 512)
    mesh = adopted(cards(CARD, material)).mesh
    assert areas(mesh)[mesh.clear != is_wire].sum() == pytest.approx(0.004, abs=0.002)


def test_all_of_the_appearance_follows_a_cut():
    shape = cards(CARD, cut_out(leaf))
    places = shape.mesh.vertices[shape.mesh.triangles]
    look = replace(shape.appearance, paints=("oak", "mint"), colours=places, normals=1 - places)
    cut = adopted(replace(shape, appearance=look))
    look, places = cut.appearance, cut.mesh.vertices[cut.mesh.triangles]
    assert len(look.slots) == len(places) > 2
    assert np.allclose(look.uvs, places.reshape(-1, 3)[:, :2], atol=1e-5)
    assert np.allclose(look.colours, places.reshape(-1, 3), atol=1e-3)
    assert np.allclose(look.normals, 1 - places.reshape(-1, 3), atol=1e-3)
    assert look.paints == tuple("oak" if x > y else "mint" for x, y, _ in places.mean(axis=1))


def test_the_budget_coarsens_a_plant_with_many_leaves():
    shape = plant(1200)
    plan = plan_of(shape, np.ones(2400, dtype=bool))
    assert FINEST_RESOLUTION < plan.resolution < 10 * FINEST_RESOLUTION
    assert sum((len(p.triangles) - 1) * len(some) for p, some in plan.cuts) <= MOST_ADDED_TRIANGLES


@pytest.mark.parametrize(("thread", "clear"), [(0.1, {0, 1}), (0.7, set())])
def test_a_weave_too_fine_to_cut_goes_by_what_most_of_it_does(thread, clear):
    material = cut_out(lambda u, v: (u < thread) | (v < thread))
    assert adopted(cards(CARD, material, SQUARE * 5000)).mesh.clear_faces == clear


def triangle_colours(shape):
    count = len(shape.mesh.triangles)
    return colours_at(shape, np.arange(count), np.full((count, 3), 1 / 3))


def test_triangles_take_the_colour_of_their_material():
    shape = cards(CARD, Material(colour=(1, 1, 0), vertex_colours=True))
    look = replace(shape.appearance, colours=[(1, 0, 1)] * 3 + [(0, 1, 1)] * 3)
    assert np.allclose(triangle_colours(replace(shape, appearance=look)), [(1, 0, 0), (0, 1, 0)])
