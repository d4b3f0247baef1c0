"""The cost of sight, beside a dense Embree pass and beside itself. Times are CPU time."""

import statistics
import sys
import tempfile
import time
import tracemalloc
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.geometry.trees import tree_of
from pvpp_addon.model.document import Document
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.shape import Shape
from pvpp_addon.shapes.catalogue import bodies_of, mesh_of, shape_set
from pvpp_addon.sight.blocking.tile_tree import tile_tree_of
from pvpp_addon.sight.blocking.tiles import broad_slats_of, tiles_of
from pvpp_addon.sight.sight import _panes_of, _sight_past, sight_of
from tests.benchmarks.baseline import MOST_MEGABYTES, pvpp
from tests.sight.crowded import crowded_hall
from tests.sight.own_shapes import mirror_ball, with_meshes
from tests.sight.reference import Embree

PIXELS = 2048
BATCH = 100
ROUNDS = 5
BALL_FACES = (5000, 25_000)
LEAST_GAIN_ON_EMBREE, MOST_BALL_GROWTH = 100, 5


def main():
    is_linear = mirror_balls()  # First, while this process is small.
    judge(crowded_hall(99))
    # Turn about, so that all meet the same machine.
    rounds = np.array([one_round(number) for number in range(ROUNDS)])
    embree, checked, afresh, cold, again = rounds.T
    print(f"One {PIXELS} × {PIXELS} Embree pass: {embree.mean() * 1000:.0f} ms")
    for name, ratios in (
        ("A door, sight alone", embree / (afresh / len(DOORS))),
        (f"A door, by pvpp check on {BATCH} halls", embree / checked),
        ("All doors after one ghost moved, against nothing kept", cold / again),
        ("All doors after one ghost moved, against a new hall of known shapes", afresh / again),
    ):
        spread = f"{ratios.min():.1f} to {ratios.max():.1f}"
        print(f"{name}: {np.median(ratios):.1f} times faster ({spread})", flush=True)

    plain = cost(lambda seed: with_triangles_split(crowded_hall(seed), 1))
    growths = {
        "triangles": with_triangles_split,
        "furniture": partial(with_more, "furniture"),
        "ghosts": partial(with_more, "ghosts"),
    }
    for name, grow in growths.items():
        time_ratio, memory_ratio = (
            cost(lambda seed, grow=grow: grow(crowded_hall(seed), 10)) / plain
        )
        print(f"Ten times the {name}: {time_ratio:.1f} × the time, {memory_ratio:.1f} × the memory")
    return is_linear and np.median(embree / checked) >= LEAST_GAIN_ON_EMBREE


def one_round(number):
    halls = [crowded_hall(seed) for seed in range(6 * number, 6 * number + 6)]
    passes = [embree_pass(hall, DOORS[7 * n % 24]) for n, hall in enumerate(halls, 6 * number)]
    checked = checked_door()
    times = [(seconds(judge, hall), after_one_move(hall)) for hall in halls]
    afresh, again = np.mean(times, axis=0)
    return np.mean(passes), checked, afresh, np.mean([*map(from_nothing, halls)]), again


def seconds(work, *arguments):
    """Of this thread, which does all the work: numpy's others only spin meanwhile."""
    start = time.thread_time()
    work(*arguments)
    return time.thread_time() - start


def judge(layout):
    return sight_of(layout).looks(DOORS, layout.ghosts)


def embree_pass(layout, door):
    """Casting only: the scene and the rays are made beforehand, and nothing is read back."""
    keyhole = shape_set().keyhole
    scene = Embree(np.concatenate([body.triangles for body in bodies_of(layout).values()]))
    outline = np.array(keyhole.outline)
    middle, half = (outline.min(0) + outline.max(0)) / 2, np.ptp(outline, axis=0).max() / 2
    u, v = np.meshgrid(*(np.linspace(at - half, at + half, PIXELS) for at in middle))
    rays = np.column_stack([u.ravel(), v.ravel(), np.ones(u.size)]) @ keyhole.axes(door)
    origins = np.broadcast_to(keyhole.eye(door), rays.shape).astype(np.float32, order="C")
    return seconds(scene.bare_pass, origins, rays.astype(np.float32, order="C"))


def checked_door():
    """The whole process, from Python's start to its exit, shared out over the doors."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{seed}.pvpp") for seed in range(BATCH)]
        for seed, file in enumerate(files):
            write(Document(crowded_hall(seed)), file)
        return pvpp("check", "--json", *files).seconds / BATCH / len(DOORS)


def mirror_balls():
    """A crowded hall whose first piece is a ball of mirrors, checked in a new process."""
    with tempfile.TemporaryDirectory() as folder:
        file, runs = Path(folder, "ball.pvpp"), []
        for faces in BALL_FACES:
            write(Document(with_meshes(crowded_hall(0), [mirror_ball(faces)])), file)
            runs.append(pvpp("check", "--json", file))
    few, many = runs
    print(
        f"A mirror ball of {BALL_FACES[1]} faces, against one of {BALL_FACES[0]}: "
        f"{many.seconds / few.seconds:.1f} × the time ({many.seconds:.1f} s), "
        f"{many.megabytes:.0f} MB"
    )
    return many.seconds / few.seconds <= MOST_BALL_GROWTH and many.megabytes < MOST_MEGABYTES


def from_nothing(layout):
    """The shapes' trees and tiles are built again too."""
    for kept in (tree_of, tiles_of, broad_slats_of, tile_tree_of, _panes_of, _sight_past):
        kept.cache_clear()
    return seconds(judge, layout)


def after_one_move(layout):
    """Of a hall that has just been judged."""
    moves = [{ghost.id: ghost.pose.shifted(0.04, 0.03)} for ghost in layout.ghosts[::4]]
    return statistics.mean(seconds(judge, layout.with_poses(move)) for move in moves)


def cost(make):
    """The time and the peak of Python's and numpy's memory, each on halls not yet judged."""
    spent = sum(seconds(judge, make(seed)) for seed in (200, 201, 202))
    layout = make(203)
    tracemalloc.start()
    judge(layout)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([spent, peak])


def with_triangles_split(layout, parts):
    """The same surfaces, with each triangle cut into a fan."""
    shapes = {}
    for piece in layout.furniture:
        mesh = mesh_of(layout, piece)
        a, b, c = mesh.vertices[mesh.triangles].transpose(1, 0, 2)
        cuts = [b + (c - b) * step / parts for step in range(parts + 1)]
        corners = np.array([(a, cuts[step], cuts[step + 1]) for step in range(parts)])
        vertices = corners.transpose(2, 0, 1, 3).reshape(-1, 3)
        glass = np.flatnonzero(np.repeat(mesh.glass, parts)).tolist()
        shapes[piece.shape] = Shape(
            Mesh(vertices, np.arange(len(vertices)).reshape(-1, 3).tolist(), glass)
        )
    return replace(layout, shapes=shapes)


def with_more(kind, layout, times):
    others = [crowded_hall(f"{layout.ghosts[0].pose} {copy}") for copy in range(times - 1)]
    pieces = (piece for hall in (layout, *others) for piece in getattr(hall, kind))
    return replace(
        layout, **{kind: tuple(replace(p, id=f"{kind}-{n}") for n, p in enumerate(pieces))}
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
