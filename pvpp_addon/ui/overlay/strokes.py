"""Lines and fills on the GPU, by shaders that work the same on OpenGL, Vulkan and Metal."""

from functools import cache

import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader
from numpy.typing import ArrayLike, NDArray

from ...model import Floats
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


def picture(pixels: Floats, left: float, bottom: float, size: float) -> None:
    """Draw a picture with a vertex for each pixel, so that its colours are managed as a fill's."""
    places, triangles = _lattice(len(pixels))
    attributes = {
        "pos": (places * size + (left, bottom, 0)).astype(np.float32),
        "color": pixels.reshape(-1, 4).astype(np.float32),
    }
    shader = gpu.shader.from_builtin("SMOOTH_COLOR")
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, "TRIS", attributes, indices=triangles).draw(shader)


@cache
def _lattice(count: int) -> tuple[Floats, NDArray[np.int32]]:
    x, y = np.meshgrid(*[np.linspace(0, 1, count)] * 2)
    corners = np.arange(count * count).reshape(count, count)[:-1, :-1].reshape(-1, 1)
    triangles = corners + np.array([0, 1, count + 1, 0, count + 1, count])
    places = np.column_stack([x.ravel(), y.ravel(), np.zeros(x.size)])
    return places, triangles.reshape(-1, 3).astype(np.int32)
