"""Textures of every kind and state arrive in shots and exports, or a warning names them."""

import json
import re
import shutil

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import node_tree_of, socket
from pvpp_addon.blender.exports.export import export
from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.textures import picture_warnings
from pvpp_addon.blender.render.views import FromAbove
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.tags import hall_root
from pvpp_addon.model.document import Document
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.progress import finish
from pvpp_addon.present.plan import BOARD_RIM
from tests.blender.exports.test_exports import content_of, opened
from tests.blender.scenes import empty_scene

EMPTY = Document(Layout((), ()))
GREEN, RED = (0.2, 0.6, 0.2, 1.0), (1.0, 0.0, 0.0, 1.0)
LINEAR_GREEN = (0.0331, 0.3185, 0.0331, 1.0)


def picture_file(path, colour=GREEN):
    pixels.save(np.full((4, 4, 4), colour, dtype=np.float32), path)
    return str(path)


def loaded(path, colour=GREEN, **settings):
    image = bpy.data.images.load(picture_file(path, colour))
    for name, value in settings.items():
        setattr(image, name, value)
    return image


def painted(image):
    image.pixels[:] = (LINEAR_GREEN if image.is_float else GREEN) * 16
    image.update()
    return image


def packed(image):
    image.pack()
    return image


def generated(**options):
    image = bpy.data.images.new("Made", 4, 4, **options)
    image.generated_color = GREEN
    return image


def from_library(folder, link):
    library, image = folder / f"library-{link}.blend", loaded(folder / f"shelf-{link}.png")
    bpy.data.libraries.write(str(library), {image}, path_remap="RELATIVE_ALL")
    bpy.data.images.remove(image)
    with bpy.data.libraries.load(str(library), link=link) as (source, taken):
        taken.images = list(source.images)
    return taken.images[0]


def tiled(folder):
    picture_file(folder / "tile.1002.png", RED)
    image = loaded(folder / "tile.1001.png", source="TILED")
    image.tiles.new(1002)
    return image


def green_images(folder):
    """The viewport shows each of them green at frame 2."""
    picture_file(folder / "frame-2.png")
    loaded(folder / "other" / "file.png", RED, name="Red twin")
    return {
        "file": loaded(folder / "file.png"),
        "relative": loaded(folder / "near.png", filepath="//near.png"),
        "painted file": painted(loaded(folder / "red.png", RED)),
        "packed": packed(loaded(folder / "packed.png")),
        "painted pack": painted(packed(loaded(folder / "red-pack.png", RED))),
        "generated": generated(),
        "painted": painted(bpy.data.images.new("Painted", 4, 4)),
        "painted float": painted(bpy.data.images.new("Deep", 4, 4, float_buffer=True)),
        "tiles": tiled(folder),
        "sequence": loaded(folder / "frame-1.png", RED, source="SEQUENCE"),
        "linked": from_library(folder, link=True),
        "appended": from_library(folder, link=False),
    }


def add_card(name, image):
    """A square in the next free cell, which glows with the image."""
    row, column = divmod(sum("card" in obj for obj in bpy.data.objects), 6)
    bpy.ops.mesh.primitive_plane_add(size=1, location=(column + 0.5, row + 0.5, 1))
    card, material = bpy.context.object, bpy.data.materials.new(name)
    card.name, card.parent, card["card"] = name, hall_root(bpy.context.scene), True
    card.data.materials.append(material)
    tree = node_tree_of(material)
    texture, glow, output = (
        tree.nodes.new(f"ShaderNode{kind}") for kind in ("TexImage", "Emission", "OutputMaterial")
    )
    texture.image = image
    texture.image_user.frame_duration, texture.image_user.use_auto_refresh = 9, True
    tree.links.new(texture.outputs[0], socket(glow.inputs, "Color"))
    tree.links.new(glow.outputs[0], socket(output.inputs, "Surface"))
    return card


def cards_that_are_not_green(scene):
    plan = finish(Photographer(style=scene).take(EMPTY.layout, FromAbove(), (48, 48)))[::-1]

    def colour(card):
        x, y, _ = ((np.array(card.location) + BOARD_RIM) * 48 / (6 + 2 * BOARD_RIM)).astype(int)
        return plan[y, x]

    cards = [obj for obj in scene.objects if "card" in obj]
    return {card.name for card in cards if not np.allclose(colour(card), GREEN, atol=0.02)}


def state_of_images():
    return [
        (i.name, i.filepath, i.source, i.is_dirty, i.packed_file and i.packed_file.size, i.users)
        for i in bpy.data.images
        if i.type != "RENDER_RESULT"
    ]


def warnings_of(path, scene):
    return [str(warning) for warning in finish(export(EMPTY, path, Photographer(style=scene)))]


def secrets_in(content):
    return re.findall(rb"[ -~]{0,40}(?:Secret|pvpp-[a-z0-9_]{8}[/\\])[ -~]{0,40}", content)


@pytest.fixture
def scene():
    build_hall(scene := empty_scene(), EMPTY)
    return scene


@pytest.fixture
def folder(tmp_path):
    """Deep, so that the end of a longer path would be left behind a shorter one."""
    (path := tmp_path / ("deep" * 9) / "Secret folder").mkdir(parents=True)
    return path


@pytest.mark.quick
def test_what_the_viewport_shows_arrives_and_the_users_images_stay(scene, folder, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "mine.blend"))
    scene.frame_set(2)
    images = green_images(folder)
    names = set(images)
    for name, image in images.items():
        add_card(name, image)
    add_card("twin", bpy.data.images["Red twin"])
    before = state_of_images()
    assert cards_that_are_not_green(scene) == {"twin"} and picture_warnings(scene) == []
    assert warnings_of(tmp_path / "a.blend", scene) == warnings_of(tmp_path / "a.glb", scene) == []
    assert state_of_images() == before
    assert np.allclose(images["painted file"].pixels[:4], GREEN, atol=0.01)
    shutil.rmtree(folder)

    glb = (tmp_path / "a.glb").read_bytes()
    assert secrets_in(content_of(tmp_path / "a.blend")) == secrets_in(glb) == []
    assert cards_that_are_not_green(opened(tmp_path / "a.blend")) == {"twin"}
    paths = [image.filepath for image in bpy.data.images if image.filepath]
    assert len(paths) == len(set(paths)), "Unpacked, none takes another's place"

    length = int.from_bytes(glb[12:16], "little")
    index, binary, green = json.loads(glb[20 : 20 + length]), glb[28 + length :], set()
    for material in index["materials"]:
        if texture := material.get("emissiveTexture"):
            image = index["images"][index["textures"][texture["index"]]["source"]]
            view = index["bufferViews"][image["bufferView"]]
            (tmp_path / "t.png").write_bytes(binary[view["byteOffset"] :][: view["byteLength"]])
            if np.allclose(pixels.load(tmp_path / "t.png"), GREEN, atol=0.02):
                green.add(material["name"].partition(".")[0])
    assert green == names


def test_what_cannot_travel_is_named_and_leaves_no_path(scene, folder, tmp_path):
    lost = loaded(
        folder / "lost.png", filepath=r"C:\Users\Somebody With A Long Name\Secret\lost.png"
    )
    kept = packed(loaded(folder / "kept.png"))
    kept.filepath_raw = kept.packed_files[0].filepath = r"\\server\Secret\kept.png"
    card = add_card("lost", lost)
    card["source"] = {"file": "D:/Secret/model.fbx"}
    card.modifiers.new("Cache", "MESH_CACHE").filepath = str(folder / "wave.mdd")
    add_card("movie", loaded(folder / "film.png", source="MOVIE"))
    add_card("tiles", painted(tiled(folder)))

    (folder / "lamp.ies").write_text("IESNA:LM-63-2002\nTILT=NONE\n")
    lamp = bpy.data.objects.new("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    nodes, group = node_tree_of(lamp.data).nodes, bpy.data.node_groups.new("Gobo", "ShaderNodeTree")
    profile = nodes.new("ShaderNodeTexIES")
    profile.mode, profile.filepath = "EXTERNAL", str(folder / "lamp.ies")
    nodes.new("ShaderNodeGroup").node_tree = group
    group.nodes.new("ShaderNodeTexImage").image = kept
    group.nodes.new("ShaderNodeTexImage").image = painted(bpy.data.images.new("Gobo", 4, 4))
    smoke = bpy.data.objects.new("Smoke", bpy.data.volumes.new("Smoke"))
    smoke.data.filepath = "//../Secret/smoke.vdb"
    radio = bpy.data.objects.new("Radio", bpy.data.speakers.new("Radio"))
    (folder / "waltz.wav").write_text("la la")
    radio.data.sound = bpy.data.sounds.load(str(folder / "waltz.wav"))
    for obj in (lamp, smoke, radio):
        obj.parent = card.parent
        scene.collection.objects.link(obj)

    missing, unsaved = map(str, picture_warnings(scene))
    assert missing.endswith("can't be read: lost.png") and "paint is left out: tile." in unsaved
    said = " ".join(warnings_of(tmp_path / "a.blend", scene))
    assert all(name in said for name in ("lost.png", "film.png", "tile.", "Smoke")), said
    assert secrets_in(content_of(tmp_path / "a.blend")) == []
    opened(tmp_path / "a.blend")
    assert bpy.data.images["kept.png"].filepath == "//textures/kept.png"
    assert np.allclose(bpy.data.images["Gobo"].pixels[:4], GREEN, atol=0.01)
    assert bpy.data.sounds["waltz.wav"].packed_file.data == b"la la"
    assert "TILT" in bpy.data.texts["lamp.ies"].as_string()


def test_an_image_that_a_glb_cannot_show_is_named(scene, folder, tmp_path):
    tree = add_card("toon", loaded(folder / "toon.png")).active_material.node_tree
    texture, _, output = tree.nodes
    toon = tree.nodes.new("ShaderNodeBsdfToon")
    tree.links.new(texture.outputs[0], toon.inputs[0])
    tree.links.new(toon.outputs[0], output.inputs[0])
    assert warnings_of(tmp_path / "a.glb", scene) == [
        "A .glb can't show these images as they are used: toon.png"
    ]


def test_an_image_whose_path_the_system_refuses_counts_as_missing(scene, folder):
    image = loaded(folder / "far.png")
    add_card("far", image)
    image.filepath = str(folder / ("x" * 300))
    (warning,) = picture_warnings(scene)
    assert "missing or can't be read: far.png" in str(warning)
