"""A shape that is read from a model looks as the model does, by Cycles' own account."""

import os

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import node_tree_of, socket
from pvpp_addon.blender.pieces.arrange import adopt
from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.model import Colour, Document, Furniture, Ghost, Layout, Pose, Size
from pvpp_addon.model.appearance import png
from pvpp_addon.model.appearance.material import LARGEST_IMAGE
from pvpp_addon.shapes.catalogue import shape_of
from tests.blender.samples import changed_pixels, strip
from tests.blender.scenes import add_cube, empty_scene, notices, piece, reopened, seen

BOO = Ghost("boo", Colour.RED, Size.SMALL, Pose((2.5, 3.0, 0.0)))
ORANGE = (1.0, 0.3, 0.0, 1.0)


@pytest.fixture
def crate():
    """It stands between door S3 and a ghost."""
    build_hall(scene := empty_scene(), Document(Layout(ghosts=(BOO,))))
    adopt(scene, crate := add_cube("crate", (2.5, 1.5, 0.45), 0.9))
    return crate


def shape(name="crate"):
    layout = read_hall(bpy.context.scene).layout
    return shape_of(layout, layout.piece(name))


def patchwork(size=8, **options):
    image = bpy.data.images.new("Patchwork", size, size, **options)
    pixels = np.random.default_rng(1).random((size, size, 4), dtype=np.float32)
    pixels[..., 3] = 1
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    return image


class Nodes:
    """A new material on an object, or a group. `node` takes inputs by number or identifier."""

    def __init__(self, obj=None, tree=None):
        if obj:
            obj.data.materials.append(material := bpy.data.materials.new("Mine"))
        self.tree = tree or node_tree_of(material)

    def node(self, kind, inputs=(), **settings):
        node = self.tree.nodes.new(kind if kind.startswith("Node") else f"ShaderNode{kind}")
        for name, value in settings.items():
            setattr(node, name, value)
        for key, value in dict(inputs).items():
            target = node.inputs[key] if isinstance(key, int) else socket(node.inputs, key)
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, target)
            else:
                target.default_value = value
        return node.outputs[0] if node.outputs else None

    def image(self, inputs=(), **settings):
        return self.node("TexImage", inputs, **{"image": patchwork(), **settings})

    def surface(self, shader):
        self.node("OutputMaterial", {0: shader})

    def principled(self, **inputs):
        named = {name.replace("_", " "): value for name, value in inputs.items()}
        self.surface(self.node("BsdfPrincipled", named))


def tinted_and_mapped(nodes, obj):
    moved = {0: nodes.node("UVMap"), 1: (0.3, 0.1, 0), 2: (0, 0, 0.5), 3: (3, 2, 1)}
    image = nodes.image({0: nodes.node("Mapping", moved)}, extension="MIRROR")
    product = {0: 1.0, 1: image, 2: ORANGE}
    nodes.principled(Base_Color=nodes.node("MixRGB", product, blend_type="MULTIPLY"))


def through_a_group_and_a_ramp(nodes, obj):
    tree = bpy.data.node_groups.new("Group", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Colour", in_out=side, socket_type="NodeSocketColor")
    inner = Nodes(tree=tree)
    ramp = inner.node("ValToRGB", {0: inner.node("Invert", {1: inner.node("NodeGroupInput")})})
    ramp.node.color_ramp.elements[1].color = ORANGE
    inner.node("NodeGroupOutput", {0: ramp})
    colour = nodes.node("Group", {0: nodes.image(interpolation="Closest")}, node_tree=tree)
    nodes.surface(nodes.node("BsdfDiffuse", {0: nodes.node("NodeReroute", {0: colour})}))


def with_vertex_colours(nodes, obj):
    layer = obj.data.color_attributes.new("Mine", "BYTE_COLOR", "POINT")
    layer.data.foreach_set("color", np.random.default_rng(2).random(32))
    nodes.principled(Base_Color=nodes.node("VertexColor", layer_name="Mine"))


def mirrored_and_smooth(nodes, obj):
    obj.scale = (-1, 0.5, 1.2)
    obj.data.shade_smooth()
    nodes.principled(Base_Color=nodes.image(), Roughness=0.3)


LOOKS = {
    "metal": lambda nodes, _: nodes.principled(Base_Color=ORANGE, Metallic=0.7, Roughness=0.6),
    "glowing": lambda nodes, _: nodes.surface(nodes.node("Emission", {0: nodes.image(), 1: 0.8})),
    "float image": lambda nodes, _: nodes.principled(
        Base_Color=nodes.image(image=patchwork(float_buffer=True), interpolation="Closest")
    ),
    **{
        make.__name__: make
        for make in (
            tinted_and_mapped,
            through_a_group_and_a_ramp,
            with_vertex_colours,
            mirrored_and_smooth,
        )
    },
}


@pytest.mark.parametrize("name", LOOKS)
def test_a_shape_alone_renders_as_the_model_does(crate, name):
    bare = strip(read_hall(bpy.context.scene).layout)
    LOOKS[name](Nodes(crate), crate)
    layout = read_hall(bpy.context.scene).layout
    mine = strip(layout, style=bpy.context.scene)
    assert changed_pixels(mine, strip(layout)) == 0 < changed_pixels(mine, bare)
    assert notices() == []


def test_a_model_without_a_material_keeps_its_facets(crate):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=12, ring_count=6, location=(1.8, 1.2, 0.4))
    bpy.context.object.scale = (0.4,) * 3
    adopt(scene := bpy.context.scene, bpy.context.object)
    layout = read_hall(scene).layout
    assert changed_pixels(strip(layout, style=scene), strip(layout)) == 0
    assert shape().appearance.is_only_paint and not shape("sphere").appearance.is_only_paint


def test_a_shader_that_cannot_be_kept_is_reduced_to_its_colour_with_a_notice(crate):
    nodes = Nodes(crate)
    nodes.principled(Base_Color=nodes.node("TexChecker", {1: (1, 0, 0, 1), 2: (0, 0, 1, 1)}))
    assert [each.colour for each in shape().appearance.materials] == [(0.5, 0, 0.5)]
    (notice,) = notices()
    assert notice.endswith("plainer: Mine")


def test_a_large_image_is_scaled_down_and_shared_by_its_tints(crate):
    image = bpy.data.images.new("Wide", 2 * LARGEST_IMAGE + 2, 64)
    image.generated_type = "COLOR_GRID"
    for tint in (ORANGE, (0, 0, 1, 1)):
        nodes = Nodes(crate)
        product = {0: 1.0, 1: nodes.image(image=image), 2: tint}
        nodes.principled(Base_Color=nodes.node("MixRGB", product, blend_type="MULTIPLY"))
    crate.data.polygons[0].material_index = 1
    first, second = shape().appearance.materials
    assert first.colour != second.colour and first.texture == second.texture
    assert first.texture.pixels.shape == (32, LARGEST_IMAGE, 4)


GLASSES = {
    "alpha": lambda nodes: nodes.principled(Alpha=0.05),
    "transmission": lambda nodes: nodes.principled(Transmission_Weight=1, Roughness=0),
    "glass": lambda nodes: nodes.surface(nodes.node("BsdfGlass", {"Roughness": 0})),
    "mixed": lambda nodes: nodes.surface(
        nodes.node(
            "MixShader", {0: 0.1, 1: nodes.node("BsdfTransparent"), 2: nodes.node("BsdfDiffuse")}
        )
    ),
}
VEILS = {
    "mostly opaque": lambda nodes: nodes.principled(Alpha=0.6),
    "opaque to the camera only": lambda nodes: nodes.surface(
        nodes.node(
            "MixShader",
            {
                0: nodes.node("LightPath"),
                1: nodes.node("BsdfTransparent"),
                2: nodes.node("BsdfDiffuse"),
            },
        )
    ),
    "frosted": lambda nodes: nodes.principled(Transmission_Weight=1, Roughness=0.6),
}


@pytest.mark.quick
@pytest.mark.parametrize("name", [*GLASSES, *VEILS])
def test_a_shot_shows_the_ghost_just_when_sight_sees_it(crate, name):
    (GLASSES | VEILS)[name](Nodes(crate))
    scene, is_glass = bpy.context.scene, name in GLASSES
    layout = read_hall(scene).layout
    without = strip(layout.with_poses({"boo": None}), style=scene)
    assert (seen() == {"boo"}) == is_glass
    assert (changed_pixels(strip(layout, style=scene), without) > 0) == is_glass


def test_stock_furniture_made_of_glass_hides_nobody():
    piano = Furniture("piano", "piano", Pose((3.0, 2.0, 0.0)))
    build_hall(empty_scene(), Document(Layout((piano,), (BOO,))))
    assert not seen()
    for paint in piece("piano").data.materials:
        socket(paint.node_tree.nodes[0].inputs, "Alpha").default_value = 0.1
    assert seen() == {"boo"}


@pytest.mark.quick
def test_a_built_shape_is_itself_until_its_material_is_changed(crate, tmp_path):
    tinted_and_mapped(Nodes(crate), crate)
    document = read_hall(bpy.context.scene).document
    build_hall(empty_scene(), document)
    snapshot = read_hall(scene := reopened(tmp_path / "built.blend"))
    assert snapshot.document == document and not snapshot.unsaved
    assert [image.filepath for image in bpy.data.images if image.users] == [""]

    nodes = piece("crate").active_material.node_tree.nodes
    socket(nodes["Principled BSDF"].inputs, "Metallic").default_value = 1
    assert shape().appearance.materials[0].metal == 1 and read_hall(scene).unsaved


def test_a_texture_is_read_again_when_it_is_painted_or_its_file_is_reloaded(crate, tmp_path):
    def colour():
        return shape().appearance.materials[0].texture.pixels[0, 0].tolist()

    def write(pixel, time):
        path.write_bytes(png.encode(np.full((2, 2, 3), pixel, dtype=np.uint8)))
        os.utime(path, (time, time))

    path, nodes = tmp_path / "wood.png", Nodes(crate)
    write((10, 20, 30), 1)
    nodes.principled(Base_Color=nodes.image(image=(image := bpy.data.images.load(str(path)))))
    assert colour() == [10, 20, 30, 255]
    write((200, 100, 0), 2)
    image.reload()
    assert colour() == [200, 100, 0, 255]
    image.pixels[:4] = (0, 1, 0, 1)
    assert colour() == [0, 255, 0, 255]


@pytest.mark.parametrize(("scale", "is_told"), [(1, False), (20, True)])
def test_cut_outs_that_are_followed_only_coarsely_get_a_notice(crate, scale, is_told):
    lace = patchwork(alpha=True)
    pixels = np.array(lace.pixels)
    pixels[3::8] = 0
    lace.pixels = pixels
    nodes = Nodes(crate)
    nodes.principled(Alpha=nodes.image(image=lace).node.outputs[1])
    crate.scale *= scale
    assert 0 < len(shape().mesh.clear_faces) < len(shape().mesh.faces)
    assert any("cut-outs of “crate”" in notice for notice in notices()) == is_told
