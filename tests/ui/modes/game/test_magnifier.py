"""The close-up shows what sight saw, however little that is."""

import numpy as np
import pytest

from pvpp_addon.model.hall import DOORS, Door
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.present.magnifier import close_up
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.sight.sighting import Via
from pvpp_addon.ui.modes.game.die import die_face
from tests.sight.crowded import crowded_hall

S3 = Door.named("S3")


def test_a_slit_two_thousandths_wide_becomes_a_plain_stripe():
    half = Mesh([(0, 0, 0), (1, 0, 0), (1, 0, 2), (0, 0, 2)], [(0, 1, 2, 3)])
    halves = [Furniture(str(x), "half", Pose((x, 2, 0))) for x in (1.499, 2.501)]
    ghost = Ghost("ghost", Colour.GREEN, Size.LARGE, Pose((2.5, 3, 0)))
    layout = Layout(tuple(halves), (ghost,), {"half": Shape(half)})
    shown = close_up(layout, S3, ghost, sight_of(layout).look(S3, [ghost])["ghost"])
    assert 4 <= shown.on_ghost[60].sum() <= 20
    red, green, _, _ = shown.pixels[60, 60]
    assert green > red


def test_every_ghost_that_barely_shows_is_in_the_middle_of_its_close_up():
    layout, ways = crowded_hall(3), set()
    looks = sight_of(layout).looks(DOORS, layout.ghosts)
    by_mirror = [door for door in DOORS if any(s.via is Via.MIRROR for s in looks[door].values())]
    for door in (*DOORS[2::9], *by_mirror[:2]):
        seen, shares = (
            ask(door, layout.ghosts) for ask in (sight_of(layout).look, sight_of(layout).shares)
        )
        mirrored = [key for key in seen if seen[key].via is Via.MIRROR]
        for key in (min(seen, key=shares.get), *mirrored[:1]):
            shown = close_up(layout, door, layout.piece(key), seen[key])
            assert shown.on_ghost[60, 60] and shown.on_ghost.mean() > 0.01
            ways.add(seen[key].via)
    assert ways == set(Via)


@pytest.mark.parametrize("number", range(1, 7))
def test_the_die_has_as_much_ink_as_its_number(number):
    def ink(face):
        return np.sum(face[0, 0, 0] - face[:, :, 0])

    assert ink(die_face(number)) / ink(die_face(1)) == pytest.approx(number, abs=0.15)
