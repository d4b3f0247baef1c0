"""Scenes for the tests of the Blender layer and of the interface."""

from dataclasses import replace

import bpy
import numpy as np

from pvpp_addon.blender.pieces.identity import piece_objects
from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.blender.scene.tags import hall_root
from pvpp_addon.games.bonus.moves import Pass
from pvpp_addon.model.document import Document
from pvpp_addon.model.game import Game, Player
from pvpp_addon.model.hall import Door, Side
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import Puzzle
from pvpp_addon.model.shape import Shape
from pvpp_addon.sight.sight import sight_of

S3 = Door.named("S3")
# A sheet that faces south. Behind it, a small ghost is hidden from S3.
SCREEN = Mesh([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 0, 1.5), (-0.5, 0, 1.5)], [(0, 1, 2, 3)])
SMALL_HALL = Document(
    Layout(
        (
            Furniture("screen", "screen", Pose((2.5, 2.0, 0.0))),
            Furniture("table", "table", Pose((5.123456789, 5.0, 0.5), (20.0, 90.0, 50.0))),
            Furniture("mirror", "mirror"),
        ),
        (
            Ghost("red-small-1", Colour.RED, Size.SMALL, Pose((2.5, 3.0, 0.0))),
            Ghost("blue-large-1", Colour.BLUE, Size.LARGE, Pose((4.5, 3.0, 0.0), (0, 0, 30.0))),
            Ghost("red-small-2", Colour.RED, Size.SMALL),
        ),
        {"screen": Shape(SCREEN)},
    ),
    title="A small hall",
)
PUZZLE = replace(SMALL_HALL, puzzle=Puzzle((S3,), ("screen",)))
GAME = Document(
    Layout((Furniture("desk", "desk", Pose((3.0, 3.5, 0.0))),)),
    game=Game(
        "bonus",
        (Player(Colour.RED, Side.SOUTH), Player(Colour.BLUE, Side.NORTH)),
        (Pass(Colour.RED),),
    ),
)


def empty_scene():
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    return bpy.context.scene


def start_up_scene():
    """With the cube, the light and the camera."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    return bpy.context.scene


def reopened(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


def piece(piece_id, scene=None):
    scene = scene or bpy.context.scene
    return piece_objects(scene, hall_root(scene))[piece_id]


def select(obj):
    bpy.ops.object.select_all(action="DESELECT")
    obj.select_set(True)
    bpy.context.view_layer.objects.active = obj


def add_cube(name, location, size=1.0):
    bpy.ops.mesh.primitive_cube_add(size=size, location=location)
    bpy.context.object.name = name
    return bpy.context.object


def seen(scene=None, door=S3):
    layout = read_hall(scene or bpy.context.scene).layout
    return set(sight_of(layout).look(door, layout.ghosts))


def notices(scene=None):
    return [str(notice.message) for notice in read_hall(scene or bpy.context.scene).notices]


def corners_as_blender_shows_them(obj):
    """The evaluated vertices in hall coordinates, by Blender's own matrices."""
    shown = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    matrix = hall_root(bpy.context.scene).matrix_world.inverted() @ shown.matrix_world
    return np.array([matrix @ vertex.co for vertex in shown.data.vertices])
