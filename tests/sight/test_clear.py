"""Clear faces hide nothing: from sight, from the bots' guess, and in the magnifier."""

from dataclasses import replace

import numpy as np
import pytest

from pvpp_addon.bots.quick_sight import QuickSight
from pvpp_addon.model import Mesh
from pvpp_addon.model.appearance.material import Material
from pvpp_addon.present.magnifier import close_up
from pvpp_addon.shapes.catalogue import body_of
from pvpp_addon.sight.sight import sight_of
from tests.sight.scenes import DOOR, box, ghost_at, hall_of, screen
from tests.sight.see_through import adopted, cards, cut_out

GHOST = ghost_at(2.5, 3)
WALL = [[(1, 2, 0), (4, 2, 0), (4, 2, 2), (1, 2, 2)]]


def clear(mesh, *faces):
    return Mesh(mesh.vertices, mesh.faces, mesh.mirror_faces, faces or range(len(mesh.faces)))


def sighting(layout):
    return sight_of(layout).look(DOOR, layout.ghosts).get("ghost")


def share(layout):
    return sight_of(layout).shares(DOOR, layout.ghosts)["ghost"]


def behind(shape):
    return replace(hall_of(GHOST, shape.mesh), shapes={"shape-0": shape})


def test_a_wholly_clear_piece_hides_nothing():
    layout = hall_of(GHOST, clear(screen(2)))
    assert share(layout) == share(hall_of(GHOST)) > 0.9
    body = body_of(layout, layout.furniture[0])
    assert not QuickSight(layout, [DOOR], [GHOST]).hidden([body]).any()


def test_the_inside_of_a_cabinet_hides_what_is_behind_it():
    cabinet = clear(box((1.5, 2, 0), (3.5, 4, 2)), 0)
    assert sighting(hall_of(GHOST, cabinet))
    assert not sighting(hall_of(ghost_at(2.5, 5), cabinet))


def test_a_mirror_behind_glass_reflects():
    ghost, mirror = ghost_at(0.5, 0.5), screen(3, mirror=True)
    assert not sighting(hall_of(ghost, mirror, screen(2.9)))
    glazed = hall_of(ghost, mirror, clear(screen(2.9)))
    assert sighting(glazed).via == "mirror"
    assert share(glazed) == share(hall_of(ghost, mirror))


def test_no_ghost_shows_between_the_parts_of_a_cut_face():
    def holes_all_round(u, v):
        is_before_ghost = (np.abs(u - 0.5) < 0.15) & (v < 0.5)
        return is_before_ghost | (np.sin(40 * u) * np.sin(30 * v) < 0.5)

    shape = adopted(cards(WALL, cut_out(holes_all_round)))
    assert shape.mesh.clear_faces
    assert not sighting(behind(shape))


@pytest.mark.parametrize("colour", [(1, 0, 0), (0, 1, 0)])
def test_the_magnifier_looks_through_a_hole_in_a_coloured_screen(colour):
    def pierced(u, v):
        return np.hypot(u - 0.5, v - 0.15) > 0.03

    layout = behind(adopted(cards(WALL, cut_out(pierced, colour=colour))))
    picture = close_up(layout, DOOR, GHOST, sighting(layout))
    assert picture.on_ghost[60, 60]
    assert (picture.pixels[60, 0, :3] > 0.3).tolist() == list(map(bool, colour))


def test_the_magnifier_ignores_glass():
    layout = behind(adopted(cards(WALL, Material(alpha=0.1))))
    pictures = [close_up(each, DOOR, GHOST, sighting(layout)) for each in (layout, hall_of(GHOST))]
    assert np.array_equal(*(picture.pixels for picture in pictures))
