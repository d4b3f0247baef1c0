"""Whole shapes on the hall's root: their looks, clear faces and traits."""

from dataclasses import replace

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.scene import stored
from pvpp_addon.blender.scene.mesh_cache import FaceCache
from pvpp_addon.blender.scene.tags import ROLE, Role
from pvpp_addon.blender.scene.transaction import transaction
from pvpp_addon.model import Mesh, Message, PvppError, Shape, Traits
from tests.formats.looks import CORNERS, FACES, hall, window

PLAIN = Shape(Mesh(CORNERS, FACES))
DOCUMENT = hall(a=window(), b=window(1), c=window(traits=Traits("The same, renamed")))


@pytest.fixture
def root():
    bpy.ops.wm.read_homefile(use_empty=True)
    root = bpy.data.objects.new("root", None)
    root[ROLE] = Role.HALL.value
    bpy.context.scene.collection.objects.link(root)
    stored.store(root, DOCUMENT)
    return root


@pytest.fixture
def forget(monkeypatch):
    """Empties the cache, as a new session would."""
    return lambda: monkeypatch.setattr(stored, "_unpacked", FaceCache(lambda shape: shape.mesh))


def test_a_blend_file_keeps_all_of_a_shape_and_each_image_once(root, forget, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    forget()
    root = bpy.data.objects["root"]
    assert stored.load(root) == DOCUMENT
    assert (len(root["pvpp_images"]), len(root["pvpp_shapes"]), root["pvpp_version"]) == (2, 2, 2)


def test_an_unchanged_shape_is_neither_packed_nor_unpacked_again(root, forget, monkeypatch):
    forget()
    first = stored.load(root)
    monkeypatch.delattr(stored, "_pack")
    monkeypatch.delattr(stored, "_unpack")
    stored.store(root, replace(first, title="New"))
    assert stored.load(root).layout.shapes["b"].appearance is first.layout.shapes["b"].appearance


def test_a_hall_that_needs_nothing_new_is_stored_for_the_first_release(root):
    stored.store(root, hall(a=PLAIN))
    assert root["pvpp_version"] == 1
    assert '"version": 1' in root["pvpp_document"]
    assert "pvpp_images" not in root


def test_a_refused_change_leaves_the_shapes_whole(root, forget):
    def refused():
        with transaction(bpy.context.scene):
            stored.store(root, hall(a=PLAIN))
            raise PvppError(Message("The file is empty"))

    with pytest.raises(PvppError, match="empty"):
        refused()
    forget()
    assert stored.load(root) == DOCUMENT


def test_a_look_that_would_not_load_is_not_stored(root, forget):
    broken = replace(window().appearance, uvs=np.full((10, 2), np.nan))
    with pytest.raises(PvppError, match="not a number"):
        stored.store(root, hall(a=replace(window(), appearance=broken)))
    forget()
    assert stored.load(root) == DOCUMENT


@pytest.mark.parametrize("value", ["AAAA", 3, {"odd": 1}], ids=str)
def test_a_damaged_image_is_refused(root, forget, value):
    root["pvpp_images"][next(iter(root["pvpp_images"].keys()))] = value
    forget()
    with pytest.raises(PvppError, match="“root” are damaged"):
        stored.load(root)
