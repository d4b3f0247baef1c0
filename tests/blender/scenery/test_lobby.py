import math
from itertools import product

import bpy
import numpy as np
import pytest

from pvpp_addon.blender.appearance.materials import PAINT_KEY
from pvpp_addon.blender.appearance.meshes import ghost_data, mesh_data
from pvpp_addon.blender.scenery.lobby import OVERHEAD, build_scenery, night_world, show_overhead
from pvpp_addon.geometry.body import Body
from pvpp_addon.model.hall import CELLS, DOORS, HEIGHT, WIDTH
from pvpp_addon.model.pieces import Colour, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.shapes.kit import box, join
from tests.blender.appearance.test_meshes import read_back

HOTEL = shape_set()


@pytest.fixture
def scenery():
    """Its objects by id, in an empty scene."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    scene.world = night_world()
    objects = build_scenery(scene.collection, add(None), HOTEL)
    by_id = {item["pvpp_id"]: item for item in objects}
    assert len(by_id) == len(objects)
    return by_id


def add(data, location=(0, 0, 0)):
    item = bpy.data.objects.new("Test", data)
    item.location = location
    bpy.context.scene.collection.objects.link(item)
    return item


def picture(folder, location, pitch, lens=35):
    """A small render from a camera that looks north, tipped down by `pitch` degrees."""
    scene = bpy.context.scene
    scene.camera = add(bpy.data.cameras.new("Test"), location)
    scene.camera.rotation_euler.x, scene.camera.data.lens = math.radians(90 - pitch), lens
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 4, False
    scene.render.resolution_x = scene.render.resolution_y = 48
    scene.view_settings.view_transform = "Standard"
    scene.render.filepath = str(folder / "picture.png")
    bpy.ops.render.render(write_still=True)
    return np.array(bpy.data.images.load(scene.render.filepath).pixels).reshape(48, 48, 4)[..., :3]


def test_everything_hangs_from_the_root_with_a_role(scenery):
    root = scenery["floor"].parent
    assert set(root.children) == set(scenery.values())
    for item in scenery.values():
        assert item["pvpp_role"] == {"MESH": "stage", "LIGHT": "light"}[item.type]


def test_nothing_stands_between_an_eye_and_the_hall(scenery):
    meshes = [read_back(item.data) for item in scenery.values() if item.type == "MESH"]
    walls = Body(join(*map(Shape, meshes)).mesh, Pose((0, 0, 0)))
    across = np.linspace(-0.6, WIDTH + 0.6, 13)
    points = np.array(list(product(across, across, (0, 0.7, 1.3, HEIGHT))))
    for door in DOORS:
        assert np.isinf(walls.cast(HOTEL.keyhole.eye(door), points)).all(), door.name


def test_the_tiles_are_chequered(scenery):
    floor = scenery["floor"]
    for cell in CELLS:
        *_, face = floor.ray_cast(np.add(cell.centre, (0.1, 0.2, 1)), (0, 0, -1))
        paint = floor.data.materials[floor.data.polygons[face].material_index][PAINT_KEY]
        assert paint == ("dark tile", "light tile")[(cell.column + cell.row) % 2]


def test_the_upper_storey_is_out_of_viewports_until_asked_for(scenery):
    def hidden():
        return {part for part, item in scenery.items() if item.hide_viewport}

    assert hidden() == set(OVERHEAD)
    show_overhead(scenery["floor"].parent, True)
    assert hidden() == set()
    show_overhead(scenery["floor"].parent, False)
    assert hidden() == set(OVERHEAD)


def test_the_world_is_found_again_under_any_name(scenery):
    night_world().name = "Dawn"
    assert night_world().name == "Dawn"


@pytest.mark.parametrize(("location", "pitch"), [((3, -8, 1), 4), ((3, 3, 14), 90)])
def test_no_scenery_hides_the_hall_from_outside(scenery, tmp_path, location, pitch):
    add(mesh_data(box((1, 5), (1, 5), (0, 1.2), "ivory"), "Block"))
    with_scenery = picture(tmp_path, location, pitch, lens=400)
    for part in ("walls", *OVERHEAD):
        scenery[part].hide_render = True
    assert with_scenery.mean() > 0.4
    assert np.abs(with_scenery - picture(tmp_path, location, pitch, lens=400)).mean() < 0.04


def test_a_hidden_ghost_gives_no_glow_and_no_shadow(scenery, tmp_path):
    add(mesh_data(HOTEL.furniture["piano"], "Piano"), (3, 2.5, 0))
    eye = (2.5, -1.2, 0.95)
    empty = picture(tmp_path, eye, 5)
    ghost = add(ghost_data(HOTEL.ghosts[Size.LARGE], Colour.RED), (3.6, 3.4, 0))
    assert np.abs(picture(tmp_path, eye, 5) - empty).max() < 0.02
    ghost.location.y = 1
    assert np.abs(picture(tmp_path, eye, 5) - empty).max() > 0.3
