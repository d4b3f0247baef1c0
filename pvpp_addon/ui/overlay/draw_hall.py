"""Drawing the parts of a sketch that lie in the hall."""

import gpu
from mathutils import Matrix

from ...blender.pointers import preferences
from ...blender.scene.snapshot import HallSnapshot
from .sketch import Sketch, faded
from .strokes import fill, stroke

_BEHIND_THINGS = 0.3


def draw_in_hall(sketch: Sketch, snapshot: HallSnapshot) -> None:
    with gpu.matrix.push_pop():
        gpu.matrix.multiply_matrix(Matrix(snapshot.to_world.tolist()))
        draw_lines_and_patches(sketch, preferences().system.ui_scale)


def draw_lines_and_patches(sketch: Sketch, scale: float) -> None:
    """Draw them by `gpu.matrix`, which must start from hall coordinates."""
    gpu.state.depth_mask_set(False)
    gpu.state.depth_test_set("LESS_EQUAL")
    for patch in sketch.patches:
        fill(patch.triangles, patch.ink)
    for line in sketch.lines:
        if not line.on_top:
            stroke(line.points, line.ink, line.width * scale)
    gpu.state.depth_test_set("NONE")
    for line in sketch.lines:
        ink = line.ink if line.on_top else faded(line.ink, line.ink[3] * _BEHIND_THINGS)
        stroke(line.points, ink, line.width * scale)
    gpu.state.blend_set("NONE")
