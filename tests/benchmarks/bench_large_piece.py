"""A piece of the user's with 200,000 triangles: memory beside Blender alone, and the waits."""

import resource
import time
from itertools import pairwise

import bpy

from pvpp_addon.blender.pieces.arrange import adopt, move_pieces
from pvpp_addon.cli.main import leave
from pvpp_addon.games.match import think
from pvpp_addon.games.replay import state_of
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.progress import finish
from pvpp_addon.rules.placement import problems
from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.sight.operators import _look_from
from tests.blender.scenes import empty_scene
from tests.sight.crowded import crowded_hall


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def timed(name, job):
    start = time.process_time()
    job()
    print(f"  {name}: {time.process_time() - start:.2f} s", flush=True)


def stepped(name, work):
    marks = [time.process_time()]
    finish(work, lambda _: marks.append(time.process_time()))
    marks.append(time.process_time())
    longest = max(end - start for start, end in pairwise(marks))
    print(f"  {name}: {marks[-1] - marks[0]:.2f} s, at most {longest:.2f} s without progress")


def add_statue():
    """A ball with a flat foot, so that it stands."""
    bpy.ops.mesh.primitive_uv_sphere_add(
        segments=400, ring_count=251, radius=0.5, location=(0.6, 0.6, 0.4)
    )
    for vertex in bpy.context.object.data.vertices:
        vertex.co.z = max(vertex.co.z, -0.4)
    bpy.context.view_layer.update()
    return bpy.context.object


def main():
    scene, addon = empty_scene(), bpy.ops.pvpp
    statue = add_statue()
    alone = peak_megabytes()
    registry.register()
    addon.build_hall()
    statue.parent = bpy.data.objects["Hall"]

    def layout():
        return watch.required(bpy.context).layout

    timed("Use as Furniture", lambda: adopt(scene, statue))
    timed("The placement rules", lambda: problems(layout()))
    move_pieces(scene, layout(), {ghost.id: ghost.pose for ghost in crowded_hall(0).ghosts})
    stepped("Look From All Doors, 28 ghosts", _look_from(layout(), DOORS))
    timed("New Game", lambda: addon.new_game(hall="CURRENT", red="PERSON", blue="STRONG"))
    timed("Placing it", lambda: addon.place_piece(piece="sphere", location=(1.2, 0.7)))
    timed("End Turn", addon.end_turn)
    addon.play_bot()
    addon.place_piece(piece="red-large-1", location=(1, 2))
    addon.end_turn()
    stepped("A strong bot's ghosts", think(state_of(watch.required(bpy.context).stored)))
    print(f"Memory at its peak: {peak_megabytes() - alone:.0f} MB more than Blender alone")
    registry.unregister()


if __name__ == "__main__":
    main()
    leave(0)
