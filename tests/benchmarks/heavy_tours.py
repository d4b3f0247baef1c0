"""Tours like those of `tests.ui.tour`, with heavy but plausible input. Later ones open the files
that earlier ones leave in the folder."""

import shutil
import zlib

import bpy
import numpy as np

from pvpp_addon.blender.pieces.arrange import move_pieces
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import (
    Appearance,
    Document,
    Furniture,
    Image,
    Layout,
    Material,
    Mesh,
    Pose,
    Shape,
)
from pvpp_addon.model.appearance import png
from tests.blender.scenes import piece, select
from tests.rules import piles
from tests.sight.crowded import crowded_hall
from tests.ui.games import table
from tests.ui.puzzles import reading


def _add_ball(name, segments, rings):
    """With a flat foot, so that it stands."""
    bpy.ops.mesh.primitive_uv_sphere_add(
        segments=segments, ring_count=rings, radius=0.45, location=(0.5, 0.5, 0.35)
    )
    ball = bpy.context.object
    ball.name = name
    for vertex in ball.data.vertices:
        vertex.co.z = max(vertex.co.z, -0.35)
    bpy.context.view_layer.update()


def _looks():
    ghosts = {ghost.id: ghost.pose for ghost in crowded_hall(0).ghosts}
    move_pieces(bpy.context.scene, reading().layout, ghosts)
    yield "look", {}
    yield "choose_door", {"door": "W2"}
    yield "look_from_all_doors", {}


def _bots(rules, moves):
    yield "new_game", {"rules": rules, "hall": "CURRENT", "red": "STRONG", "blue": "STRONG"}
    while len(table().moves) < moves and not table().is_over:
        yield "continue_game" if table().look else "play_bot", {}


def a_statue(folder):
    """Of 200,000 triangles."""
    yield "build_hall", {}
    _add_ball("Statue", 400, 251)
    yield "use_as_furniture", {}
    yield from _looks()
    yield "place_piece", {"piece": "statue", "location": (1.2, 0.7)}
    yield "place_piece", {"piece": "statue", "location": piece("table").location[:2]}
    yield "save", {"filepath": str(folder / "statue.pvpp")}
    select(piece("statue"))
    yield "simplify_copy", {}


def the_statue_again(folder):
    yield "open", {"filepath": str(folder / "statue.pvpp")}
    yield from _bots("bonus", 5)
    yield "export", {"filepath": str(folder / "statue.glb")}


def the_statue_in_a_puzzle(folder):
    yield "open", {"filepath": str(presets.puzzles().puzzles[9]), "show_solution": True}
    _add_ball("Statue", 400, 251)
    yield "use_as_furniture", {}
    for name in ("check_puzzle", "test_play", "hint", "end_test_play"):
        yield name, {}
    yield "render_shots", {"size": 32, "directory": str(folder)}
    yield "export", {"filepath": str(folder / "statue.html"), "size": 32}
    yield "save_kit", {"filepath": str(folder / "statues.pvpp")}


def the_statue_in_a_kit(folder):
    yield "new_puzzle", {}
    yield "add_kit", {"filepath": str(folder / "statues.pvpp")}
    yield "add_from_shelf", {"model": "Statue"}


def a_large_texture(folder):
    """Of 4096 × 4096 pixels, in a JPEG file."""
    yield "build_hall", {}
    _add_ball("Globe", 32, 16)
    waves = np.cos(np.arange(4096)[:, None] / (9, 17, 40, 1e9)).astype(np.float32)
    painted = bpy.data.images.new("Map", 4096, 4096)
    painted.pixels.foreach_set(((waves[:, None] * waves + 1) / 2).ravel())
    painted.file_format = "JPEG"
    painted.save(filepath=str(folder / "map.jpg"))
    bpy.data.images.remove(painted)
    material = bpy.data.materials.new("Map")
    material.use_nodes = True
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(str(folder / "map.jpg"))
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    bpy.context.object.data.materials.append(material)
    yield "use_as_furniture", {}
    yield "save", {"filepath": str(folder / "globe.pvpp")}


def the_texture_again(folder):
    yield "open", {"filepath": str(folder / "globe.pvpp")}
    yield "render_shots", {"size": 32, "directory": str(folder)}
    yield "export", {"filepath": str(folder / "globe.glb")}


def textures_by_another_program(folder):
    """Sixteen of the largest, with the filter that is slowest to undo."""
    rows = [(bytes([4]) + bytes([n, 1, 2]) * 1024) * 1024 for n in range(16)]
    images = [Image(png.assembled((1024, 1024, 3), zlib.compress(each))) for each in rows]
    mesh = Mesh([(0, 0, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 2)] * len(images))
    materials = tuple(Material(texture=image) for image in images)
    shape = Shape(mesh, Appearance(materials=materials, slots=range(len(images))))
    layout = Layout((Furniture("poster", "poster", Pose((2, 2, 0))),), shapes={"poster": shape})
    write(Document(layout), folder / "posters.pvpp")
    yield "open", {"filepath": str(folder / "posters.pvpp")}


def a_mirror_ball(folder):
    """Of 25,000 faces."""
    yield "build_hall", {}
    _add_ball("Ball", 200, 125)
    yield "use_as_furniture", {}
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    yield "mark_mirror", {}
    yield from _looks()
    yield "save", {"filepath": str(folder / "ball.pvpp")}


def piles_of_boxes(folder):
    for pile in (piles.stack, piles.heap, piles.toppling_tower):
        write(Document(pile(40)), folder / "pile.pvpp")
        yield "open", {"filepath": str(folder / "pile.pvpp")}
        piece("box-1").location.y += 2
        piece("box-2").location.z += 0.02
        yield "set_down", {}
    write(Document(piles.tower(40)), folder / "pile.pvpp")
    yield "open", {"filepath": str(folder / "pile.pvpp")}
    yield "new_game", {"hall": "CURRENT", "blue": "STRONG"}
    yield "place_piece", {"piece": "box-0", "location": (1, 1)}
    for name in ("end_turn", "play_bot"):
        yield name, {}


def strong_bots(folder):
    for rules in ("bonus", "standard"):
        yield "build_hall", {}
        yield from _bots(rules, 20)
    yield "save", {"filepath": str(folder / "game.pvpp")}


def their_game_again(folder):
    yield "open", {"filepath": str(folder / "game.pvpp")}


def the_hardest_puzzle(folder):
    last = str(presets.puzzles().puzzles[-1])
    yield "start_puzzle", {"filepath": last}
    for name in ("hint", "turn_hint", "follow_hint"):
        yield name, {}
    yield "open", {"filepath": last, "show_solution": True}
    yield "check_puzzle", {}
    yield "export", {"filepath": str(folder / "puzzle.html"), "size": 32}
    yield "render_shots", {"directory": str(folder)}
    yield "generate_puzzle", {"level": 3}
    yield "daily_puzzle", {}


def a_pack_of_sixty(folder):
    pack = {"directory": str(folder / "sixty")}
    (folder / "sixty").mkdir()
    for file in presets.puzzles().puzzles:
        shutil.copy(file, folder / "sixty")
    for name in ("make_pack", "add_pack", "check_pack"):
        yield name, pack


PARTS = (
    a_statue,
    the_statue_again,
    the_statue_in_a_puzzle,
    the_statue_in_a_kit,
    a_large_texture,
    the_texture_again,
    textures_by_another_program,
    a_mirror_ball,
    piles_of_boxes,
    strong_bots,
    their_game_again,
    the_hardest_puzzle,
    a_pack_of_sixty,
)
