"""Smooth boxes, icons and text on the GPU. Places are in units, as a tile's are.

The shaders are described by `GPUShaderCreateInfo`, which OpenGL, Vulkan and Metal all take.
"""

import math
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import blf
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

from ...overlay.sketch import Ink
from ..icons import Icon
from ..zones import Rect, Zones
from .fitting import LINE_HEIGHT, FittedText, fitted
from .icon_figures import FIGURES

_FONT = 0
_ICON_PIXELS, _ICON_REACH = 72, 1.2  # An icon's field has room round it, for an outline.

_VERTEX = """
void main() {
  local = corner * (place.zw + edge.y);
  vec2 turned = vec2(local.x * view.z - local.y * view.w, local.x * view.w + local.y * view.z);
  gl_Position = vec4((place.xy + turned) / view.xy * 2.0 - 1.0, 0.0, 1.0);
}"""
# `edge` holds a shape's own number, the width over which it fades, and how far it is hollow.
_BOX = """
  vec2 beyond = abs(local) - place.zw + edge.x;
  float away = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - edge.x;
  away = max(away, -away - edge.z);"""
_ICON = "float away = texture(field, local / place.zw * 0.5 + 0.5).r * edge.z - edge.x;"
_COLOUR = """
  vec4 ink = mix(bottom, top, clamp(local.y / place.w * 0.5 + 0.5, 0.0, 1.0));
  colour = vec4(ink.rgb, ink.a * (1.0 - smoothstep(-edge.y, edge.y, away)));"""
_CRISP = 0.75  # Pixels to each side of an edge.


@dataclass(frozen=True)
class Brush:
    zones: Zones
    opacity: float = 1.0

    def box(
        self,
        rect: Rect,
        radius: float,
        ink: Ink,
        below: Ink | None = None,
        *,
        blur: float = 0.0,
        rim: float = math.inf,
        turn: float = 0.0,
    ) -> None:
        """A rounded box, which shades from `ink` down to `below`, or only a `rim` of it."""
        scale, radius = self.zones.scale, min(radius, rect.width / 2, rect.height / 2)
        edge = radius * scale, max(blur * scale, _CRISP), min(rim * scale, 1e6)
        self._draw(None, rect, ink, below or ink, edge, turn)

    def icon(self, icon: Icon, rect: Rect, ink: Ink, turn: float = 0.0, grown: float = 0.0) -> None:
        """An icon, as large as fits. `grown` is a share of its radius, for an outline."""
        side = min(rect.width, rect.height)
        radius = side / 2 * self.zones.scale
        edge = grown * radius, _CRISP, radius
        self._draw(icon, Rect.around(*rect.centre, side * _ICON_REACH), ink, ink, edge, turn)

    def fit(self, text: str, rect: Rect, size: float) -> FittedText:
        """The text as it fits there, with its size in pixels."""
        scale = self.zones.scale
        return _fitted(text, rect.width * scale, rect.height * scale, size * scale)

    def write(self, text: FittedText, rect: Rect, ink: Ink, *, bold: bool = False) -> None:
        """Write each line centred, and the whole in the middle of the rectangle."""
        x, y = self._in_pixels(rect)[:2]
        blf.color(_FONT, *ink[:3], ink[3] * self.opacity)
        for number, line in enumerate(text.lines):
            left = round(x - line_width(line, text.size) / 2)
            rise = ((len(text.lines) - 1) / 2 - number) * LINE_HEIGHT - 0.36
            for shift in range(1 + bold):
                blf.position(_FONT, left + shift, round(y + rise * text.size), 0)
                blf.draw(_FONT, line)

    def _in_pixels(self, rect: Rect) -> tuple[float, ...]:
        """The centre, from the bottom left, and half of the width and the height."""
        x, y = rect.centre
        in_units = x, self.zones.whole.height - y, rect.width / 2, rect.height / 2
        return tuple(length * self.zones.scale for length in in_units)

    def _draw(
        self,
        icon: Icon | None,
        rect: Rect,
        top: Ink,
        bottom: Ink,
        edge: tuple[float, float, float],
        turn: float,
    ) -> None:
        if min(rect.width, rect.height) <= 0:
            return
        shader, quad = _program(icon is not None)
        angle = math.radians(turn)
        shader.bind()
        if icon:
            shader.uniform_sampler("field", _field(icon))
        size = gpu.state.viewport_get()[2:]
        shader.uniform_float("view", (*size, math.cos(angle), math.sin(angle)))
        shader.uniform_float("place", self._in_pixels(rect))
        shader.uniform_float("edge", (*edge, 0))
        shader.uniform_float("top", self._linear(top))
        shader.uniform_float("bottom", self._linear(bottom))
        gpu.state.blend_set("ALPHA")  # Drawing text switches it off.
        quad.draw(shader)

    def _linear(self, ink: Ink) -> tuple[float, ...]:
        """The view's buffer takes linear light, and only Blender's own shaders convert to it."""
        return *(max(part, 0) ** 2.2 for part in ink[:3]), ink[3] * self.opacity


def line_width(line: str, size: float) -> float:
    blf.size(_FONT, size)
    return float(blf.dimensions(_FONT, line)[0])


@lru_cache(maxsize=256)
def _fitted(text: str, width: float, height: float, size: float) -> FittedText:
    return fitted(text, width, height, size, line_width)


@cache
def _program(is_icon: bool) -> tuple[gpu.types.GPUShader, gpu.types.GPUBatch]:
    types: Any = gpu.types
    between = types.GPUStageInterfaceInfo("pvpp_tile")
    between.smooth("VEC2", "local")
    info = types.GPUShaderCreateInfo()
    for name in ("view", "place", "edge", "top", "bottom"):
        info.push_constant("VEC4", name)
    if is_icon:
        info.sampler(0, "FLOAT_2D", "field")
    info.vertex_in(0, "VEC2", "corner")
    info.vertex_out(between)
    info.fragment_out(0, "VEC4", "colour")
    info.vertex_source(_VERTEX)
    info.fragment_source(f"void main() {{ {_ICON if is_icon else _BOX} {_COLOUR} }}")
    shader = gpu.shader.create_from_info(info)
    corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    return shader, batch_for_shader(shader, "TRI_STRIP", {"corner": corners})


@cache
def _field(icon: Icon) -> gpu.types.GPUTexture:
    types: Any = gpu.types
    distances = FIGURES[icon].sampled(_ICON_PIXELS, _ICON_REACH).astype(np.float32).ravel()
    data = types.Buffer("FLOAT", distances.size, distances)
    texture: gpu.types.GPUTexture = types.GPUTexture((_ICON_PIXELS,) * 2, format="R16F", data=data)
    return texture


def register(cleanup: ExitStack) -> None:
    """What lives on the GPU must go before Blender closes it."""
    cleanup.callback(_program.cache_clear)
    cleanup.callback(_field.cache_clear)
