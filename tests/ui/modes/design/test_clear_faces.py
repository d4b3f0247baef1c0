"""The designer sees which faces are clear, and overrules that."""

import bpy
import pytest

from pvpp_addon.shapes.catalogue import mesh_of
from pvpp_addon.ui.overlay.layers import sketch_of
from tests.blender.scenes import add_cube, piece, seen, select
from tests.puzzle.drafts import ghost, on
from tests.ui.games import table
from tests.ui.puzzles import designing, document, reading, refused
from tests.ui.screen import overlay_texts, panels

LABEL = "Clear: hides nothing"


def wall_before_a_ghost(addon, with_part=False):
    designing(document("S3", ghost("boo", pose=on("c4"))))
    wall = add_cube("Wall", (2.5, 1.5, 0.75))
    wall.scale = (1.8, 0.2, 1.5)
    if with_part:
        foot = add_cube("Foot", (0.5, 4.5, 0.5))
        bpy.context.view_layer.update()
        wall.parent, wall.matrix_parent_inverse = foot, foot.matrix_world.inverted()
    addon.use_as_furniture()
    assert not seen()
    return wall


def edit(obj):
    select(obj)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")


def test_a_ruling_changes_the_verdict_and_the_tint(addon):
    wall = wall_before_a_ghost(addon)
    with refused("go into Edit Mode"):
        addon.mark_clear()
    edit(wall)
    assert "Clear Faces" in panels() and LABEL not in overlay_texts()
    addon.mark_clear(ruling="CLEAR")
    assert seen() == {"boo"} and LABEL in overlay_texts()
    assert 24 in [len(patch.triangles) for patch in sketch_of(bpy.context).patches]
    addon.mark_clear(ruling="AUTOMATIC")
    assert not seen()

    glass = bpy.data.materials.new("Glass")
    glass.use_nodes = True
    glass.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.1
    bpy.ops.object.mode_set(mode="OBJECT")
    wall.data.materials.clear()
    wall.data.materials.append(glass)
    assert seen() == {"boo"} and LABEL in overlay_texts()
    wall.select_set(False)
    assert LABEL not in overlay_texts()
    edit(wall)
    addon.mark_clear(ruling="OPAQUE")
    assert not seen()


def test_the_faces_of_a_part_can_be_marked(addon):
    edit(wall_before_a_ghost(addon, with_part=True))
    addon.mark_clear()
    assert seen() == {"boo"} and LABEL in overlay_texts()
    addon.mark_mirror()
    assert [len(shape.mesh.mirror_faces) for shape in reading().layout.shapes.values()] == [12]
    assert "Reflects this way" in overlay_texts()


def test_another_attribute_of_that_name_is_left_alone(addon):
    wall = wall_before_a_ghost(addon)
    wall.data.attributes.new("pvpp_clear", "FLOAT", "POINT")
    edit(wall)
    with refused("rename it first"):
        addon.mark_clear()


@pytest.mark.parametrize("as_a_game", [False, True])
def test_stock_furniture_that_was_made_see_through_is_played_so(addon, as_a_game):
    addon.build_hall()
    glass = bpy.data.materials.new("Glass")
    glass.use_nodes = True
    glass.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.1
    piece("table").active_material = glass
    if as_a_game:
        addon.new_game(hall="CURRENT")
        assert not table().changed
    else:
        addon.design_from_hall()
        addon.toggle_door(door="S3")
        addon.add_ghost()
        addon.set_free(piece=reading().layout.ghosts[0].id)
        addon.test_play()
        assert not addon.restore_puzzle.poll()
    assert mesh_of(reading().layout, reading().layout.piece("table")).clear_faces
