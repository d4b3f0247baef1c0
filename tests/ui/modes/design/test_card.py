"""The card of a piece of one's own, and what its traits do to placing and checking."""

import bpy
import pytest

from pvpp_addon.model import Mesh, Size, Traits
from pvpp_addon.model.progress import finish
from pvpp_addon.puzzle.analysis.piece_facts import piece_facts
from pvpp_addon.ui.modes.design.own_furniture.card_picture import card_picture
from pvpp_addon.ui.placing.controls import TURNS
from pvpp_addon.ui.placing.handling import handling_of
from tests.blender.scenes import piece as object_of
from tests.blender.scenes import select
from tests.puzzle.drafts import SHAPES, ghost, on, piece
from tests.sight.scenes import box
from tests.ui.puzzles import ONE, designing, document, pose_of, put, reading, refused, sidebar
from tests.ui.screen import panels, undo_step

PAIR = document(
    "S3", piece("a", "crate"), piece("b", "crate"), piece("table"), ghost("boo", pose=on("c4"))
)


def traits(piece_id):
    layout = reading().layout
    return layout.shapes[layout.piece(piece_id).shape].traits


def test_a_script_changes_only_what_it_gives_for_every_piece_of_the_shape(addon):
    designing(PAIR)
    addon.set_traits(piece="a", name=" Crate ", turns=2)
    undo_step()
    addon.set_traits(piece="b", credit="Ann, CC0", solid=True)
    undo_step()
    assert traits("a") == traits("b") == Traits("Crate", "Ann, CC0", 2, True)
    bpy.ops.ed.undo()
    for given, reason in (
        ({"piece": "a", "turns": 3}, "1, 2 or 4"),
        ({"piece": "table", "solid": True}, "stock pieces are fixed"),
        ({"piece": "boo", "solid": True}, "your own furniture"),
        ({"piece": "nobody"}, "no piece"),
    ):
        with refused(reason):
            addon.set_traits(**given)
    assert traits("a") == traits("b") == Traits("Crate", turns=2)


def test_the_card_shows_and_changes_the_active_piece(addon):
    designing(PAIR)
    select(object_of("table"))
    assert "This Piece" not in panels()
    select(object_of("a"))
    assert "Cells: 1. Height: 1.30 Ghosts it can hide: Small, Medium" in sidebar()
    fields = bpy.context.scene.pvpp_card
    fields.shape_name, fields.turns, fields.solid = "Crate", "1", True
    assert traits("b") == Traits("Crate", "", 1, True) and fields.turns == "1"
    object_of("a").scale.z = 3
    assert "too large for the grid" in sidebar()


def test_turns_and_solid_outdate_a_check_but_a_name_does_not(addon):
    designing(ONE)
    addon.check_puzzle()
    addon.set_traits(piece="crate", name="Crate")
    assert "exactly one solution" in sidebar()
    addon.set_traits(piece="crate", turns=1)
    assert "exactly one solution" not in sidebar()
    addon.set_traits(piece="crate", turns=4, solid=True)
    assert "exactly one solution" not in sidebar()
    with refused("is solid"):
        put("crate", "c3")


@pytest.mark.parametrize(("turns", "controls", "heading"), [(1, (), 0), (2, TURNS, 90)])
def test_only_the_offered_turns_can_be_placed(addon, turns, controls, heading):
    designing(PAIR)
    addon.set_traits(piece="a", turns=turns)
    put("a", "c3", turn=270)
    assert pose_of("a") == on("c3", heading)
    assert handling_of(reading()).controls("a") == controls


def test_what_a_piece_hides_depends_on_its_height_its_glass_and_being_solid():
    def facts(mesh, solid=False):
        return finish(piece_facts(mesh, solid, "hotel-1"))

    low, crate = box((-0.45, -0.45, 0), (0.45, 0.45, 0.47)), SHAPES["crate"]
    hollow, solid = facts(low), facts(low, solid=True)
    assert (hollow.hides, solid.hides) == ((Size.SMALL,), ())
    assert (card_picture(hollow, "hotel-1") != card_picture(solid, "hotel-1")).any()
    assert facts(Mesh(crate.vertices, crate.faces, clear_faces=range(6))).hides == ()
