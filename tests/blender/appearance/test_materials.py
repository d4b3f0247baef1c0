import bpy
import pytest

from pvpp_addon.blender.appearance.materials import (
    MIRROR_KEY,
    Visibility,
    cloth_material,
    mirror_material,
    paint_material,
    socket,
)
from pvpp_addon.shapes.paints import GLASS, PAINTS


@pytest.fixture(autouse=True)
def no_materials():
    bpy.data.batch_remove(list(bpy.data.materials))


def setting(material, identifier):
    node = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    return socket(node.inputs, identifier).default_value


def test_an_artists_changes_survive():
    oak = paint_material("oak")
    oak.name, oak.diffuse_color = "Pink", (1, 0, 1, 1)
    assert paint_material("oak") == oak
    assert tuple(oak.diffuse_color) == (1, 0, 1, 1)


def test_only_the_mirror_shows_an_image():
    assert setting(mirror_material(), "Roughness") == 0
    assert mirror_material()[MIRROR_KEY]
    for material in (cloth_material(), *map(paint_material, set(PAINTS) - {GLASS})):
        assert MIRROR_KEY not in material
        assert setting(material, "Roughness") >= 0.5
        assert setting(material, "Transmission Weight") == 0


def test_a_users_material_of_the_same_name_is_left_alone():
    theirs = bpy.data.materials.new("Hall oak")
    assert paint_material("oak") != theirs
    assert theirs.name == "Hall oak"


def test_every_part_of_a_ghost_is_clearly_visible():
    opacities = [setting(paint_material(name), "Alpha") for name in PAINTS]
    assert 0.5 <= min(opacities) < 1


def test_a_one_sided_paint_is_a_material_of_its_own():
    assert paint_material("gilt", Visibility.FROM_THE_FRONT).use_backface_culling
    assert not paint_material("gilt").use_backface_culling


def test_an_unknown_paint_is_plain():
    assert paint_material("tartan") == paint_material("plain")
