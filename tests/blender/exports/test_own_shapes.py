"""Exports carry the credits of the designer's shapes, and no shape that isn't used."""

import json
from dataclasses import replace

from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import Traits
from tests.blender.exports.test_exports import content_of, exported, opened
from tests.blender.scenes import empty_scene
from tests.formats.looks import hall, window

USED = hall(a=window())
SPARE = {"spare": window(1, Traits("Paid model", "A shop"))}
DOCUMENT = replace(USED, layout=replace(USED.layout, shapes=USED.layout.shapes | SPARE))
CREDIT = "Vitrail <b>: Zoé & co, CC BY 4.0"


def test_a_spare_shape_goes_from_file_to_file_but_not_out_of_a_scene(tmp_path):
    assert read(exported(DOCUMENT, tmp_path / "a.pvpp")) == DOCUMENT
    assert read(exported(DOCUMENT, tmp_path / "a.pvpp", empty_scene())) == USED


def test_a_blend_has_the_credits_and_only_the_shapes_in_use(tmp_path):
    build_hall(scene := empty_scene(), DOCUMENT)
    scene = opened(exported(DOCUMENT, tmp_path / "a.blend", scene))
    assert (scene["pvpp_credits"], read_hall(scene).document) == (CREDIT, USED)
    assert b"Paid model" not in content_of(tmp_path / "a.blend")


def test_a_glb_has_the_credits_as_its_copyright(tmp_path):
    empty_scene()
    glb = exported(DOCUMENT, tmp_path / "a.glb").read_bytes()
    content = json.loads(glb[20 : 20 + int.from_bytes(glb[12:16], "little")])
    assert content["asset"]["copyright"] == CREDIT
