"""Lines and fills on the GPU, by the two shaders that work the same on OpenGL, Vulkan and Metal."""

import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader
from numpy.typing import ArrayLike

from .sketch import Ink


def stroke(points: ArrayLike, ink: Ink, width: float) -> None:
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width)
    _draw(shader, "LINE_STRIP", points, ink)


def fill(triangles: ArrayLike, ink: Ink) -> None:
    _draw(gpu.shader.from_builtin("UNIFORM_COLOR"), "TRIS", triangles, ink)


def _draw(shader: gpu.types.GPUShader, kind: str, points: ArrayLike, ink: Ink) -> None:
    given = np.asarray(points, dtype=np.float32)
    positions = np.zeros((given.size // given.shape[-1], 3), dtype=np.float32)
    positions[:, : given.shape[-1]] = given.reshape(len(positions), -1)
    gpu.state.blend_set("ALPHA")  # Drawing text switches it off.
    shader.uniform_float("color", ink)
    batch_for_shader(shader, kind, {"pos": positions}).draw(shader)
