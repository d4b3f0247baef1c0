"""The shaders, in the GLSL that Blender carries over to OpenGL, Vulkan and Metal alike.

Colours are sRGB until they reach the viewport, and light is worked out at vertices where that
will do, since Blender may be drawing in software. A shader's constants fit in Vulkan's 128 bytes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import gpu
import numpy as np
from mathutils import Matrix
from numpy.typing import ArrayLike

from .store import kept


@dataclass(frozen=True)
class Shader:
    """Its inputs are declared as "type name, type name". All have the matrix `to_picture`."""

    attributes: str
    constants: str
    passed: str
    vertex: str
    fragment: str
    textures: str = ""

    def draw(self, batch: Any, to_picture: ArrayLike, **inputs: Any) -> None:
        program = _compiled(self)
        program.bind()
        program.uniform_float("to_picture", Matrix(np.asarray(to_picture).tolist()))
        for name, value in inputs.items():
            if isinstance(value, gpu.types.GPUTexture):
                program.uniform_sampler(name, value)
            else:
                program.uniform_float(name, value)
        batch.draw(program)


@kept(20)
def _compiled(shader: Shader) -> Any:
    info: Any = gpu.types.GPUShaderCreateInfo()
    passed: Any = gpu.types.GPUStageInterfaceInfo("pvpp_passed")
    for slot, declared in enumerate(_declared(shader.attributes)):
        info.vertex_in(slot, *declared)
    for declared in (("MAT4", "to_picture"), *_declared(shader.constants)):
        info.push_constant(*declared)
    for slot, name in enumerate(shader.textures.split()):
        info.sampler(slot, "FLOAT_2D", name)
    for declared in _declared(shader.passed):
        passed.smooth(*declared)
    info.vertex_out(passed)
    info.fragment_out(0, "VEC4", "result")
    info.vertex_source(f"void main() {{{shader.vertex}}}")
    info.fragment_source(f"void main() {{{shader.fragment}}}")
    return gpu.shader.create_from_info(info)


def _declared(text: str) -> Sequence[tuple[str, str]]:
    pairs = (each.split() for each in text.split(",") if each)
    return [(kind.upper(), name) for kind, name in pairs]


# All is in the piece's own coordinates. What lies behind the plane `cut` is left out. The fourth
# numbers are: of `eye`, a nudge in depth; of `lamp`, the opacity; of `up`, how solid glass and
# ghosts are made; and of `glow`, the gloss, or -1 for a ghost.
PIECE = Shader(
    "vec3 position, vec3 normal, vec3 facing, vec4 colour, vec4 glow",
    "vec4 eye, vec4 lamp, vec4 up, vec4 cut",
    "vec4 lit, vec4 added",
    """
    gl_Position = to_picture * vec4(position, 1.0);
    gl_Position.z += eye.w * gl_Position.w;
    vec3 to_eye = normalize(eye.xyz - position);
    vec3 way = dot(facing, to_eye) < 0.0 ? -normal : normal;
    float head_on = clamp(dot(way, to_eye), 0.0, 1.0);
    float lamplight = max(dot(way, lamp.xyz), 0.0);
    vec3 light = mix(vec3(0.44, 0.43, 0.5), vec3(0.62, 0.61, 0.62), 0.5 + 0.5 * dot(way, up.xyz));
    light += lamplight * vec3(0.42, 0.37, 0.27) + 0.2 * head_on;
    float glint = pow(max(dot(way, normalize(lamp.xyz + to_eye)), 0.0), 24.0);
    vec3 shine = glow.rgb + 0.2 * glow.w * glint * vec3(1.0, 0.9, 0.7);
    if (glow.w < 0.0) {
        light = vec3(0.86 + 0.2 * lamplight);
        shine = vec3(0.3 * pow(1.0 - head_on, 3.0) + 0.1 * glint);
    }
    lit = vec4(colour.rgb * light, mix(colour.a, 1.0, up.w) * lamp.w);
    added = vec4(shine, dot(cut, vec4(position, 1.0)));
    """,
    """
    if (added.w < 0.0) { discard; }
    result = vec4(lit.rgb + added.rgb, lit.a);
    """,
)

# Python can't set a sampler in Blender 4.2, so `place` carries that along with the UV: the wrap's
# number, and whether the picture is pixelated.
TEXTURED_PIECE = replace(
    PIECE,
    attributes=PIECE.attributes + ", vec4 place",
    passed=PIECE.passed + ", vec4 at, float opacity",
    vertex=PIECE.vertex + "at = place; opacity = lamp.w; lit.a = colour.a;",
    fragment="""
    vec2 uv = at.z < 0.5 ? fract(at.xy) : at.xy;
    if (abs(at.z - 2.0) < 0.5) { uv = 1.0 - abs(2.0 * fract(uv / 2.0) - 1.0); }
    vec2 size = vec2(textureSize(image, 0));
    vec4 texel = texture(image, at.w > 0.5 ? (floor(uv * size) + 0.5) / size : uv);
    vec3 shine = added.rgb * texture(glow_image, uv).rgb;
    if (at.z > 2.5 && max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5) { texel = vec4(0.0); }
    if (added.w < 0.0) { discard; }
    float alpha = lit.a > 0.99 ? 1.0 : min(lit.a * texel.a, 0.3);
    result = vec4(lit.rgb * texel.rgb + shine, alpha * opacity);
    """,
    textures="image glow_image",
)

# What furniture hides of a ghost: stripes of `ink`, and above a height, its white emblem.
# `hatch` is the pixels from one stripe to the next, that height, and a nudge in depth.
HATCHED = Shader(
    "vec3 position, vec4 colour",
    "vec4 ink, vec4 hatch",
    "vec4 paint",
    """
    gl_Position = to_picture * vec4(position, 1.0);
    gl_Position.z += hatch.z * gl_Position.w;
    paint = vec4(colour.rgb, position.z - hatch.y);
    """,
    """
    float stripe = step(0.55, fract((gl_FragCoord.x + gl_FragCoord.y) / hatch.x));
    result = vec4(ink.rgb, ink.a * (0.2 + 0.75 * stripe));
    float palest = min(paint.r, min(paint.g, paint.b));
    if (paint.a > 0.0 && palest > 0.85) { result = vec4(paint.rgb, ink.a); }
    """,
)

# One colour at exactly one depth, `spread.z`, grown by `spread.xy` in the picture. Unless it is 0,
# `spread.w` is the pixels from one dash to the next.
SILHOUETTE = Shader(
    "vec3 position, vec3 normal",
    "vec4 ink, vec4 spread",
    "vec4 tint",
    """
    vec4 at = to_picture * vec4(position, 1.0);
    vec4 way = to_picture * vec4(normal, 0.0);
    vec2 outward = (way.xy * at.w - at.xy * way.w) * (spread.yx + 1e-9);
    outward /= max(length(outward), 1e-20);
    gl_Position = vec4(at.xy / max(at.w, 0.01) + outward * spread.xy, spread.z, 1.0);
    tint = ink;
    """,
    """
    float along = (gl_FragCoord.x + gl_FragCoord.y) / max(spread.w, 1.0);
    result = vec4(tint.rgb, spread.w > 0.0 ? tint.a * step(0.4, fract(along)) : tint.a);
    """,
)

# Lit by the chandelier and by a lamp in each corner. `lamp` is the place of one, from `centre`. A
# colour's fourth number is 0 where it is luminous. That of `centre` dims all round the tiles.
SCENERY = Shader(
    "vec3 position, vec3 normal, vec4 colour",
    "vec4 centre, vec4 lamp",
    "vec4 paint, vec3 at, float shade",
    """
    gl_Position = to_picture * vec4(position, 1.0);
    paint = colour;
    at = position - centre.xyz;
    shade = 0.76 + 0.24 * normal.z - 0.07 * normal.x - 0.07 * normal.y;
    """,
    """
    vec3 to_lamp = vec3(abs(at.xy), at.z) - lamp.xyz;
    float pool = 1.0 / (1.0 + 0.5 * dot(to_lamp, to_lamp));
    float middle = 1.0 / (1.0 + 0.045 * dot(at.xy, at.xy));
    vec3 light = vec3(0.5, 0.54, 0.64) + middle * vec3(0.56, 0.48, 0.3);
    light = light * shade + pool * vec3(0.6, 0.4, 0.2);
    vec3 seen = paint.rgb * mix(vec3(0.75 + 0.3 * shade), light, paint.a);
    float gloom = centre.w * smoothstep(3.0, 4.5, max(abs(at.x), abs(at.y)));
    result = vec4(mix(seen, vec3(0.05, 0.11, 0.16), gloom), 1.0);
    """,
)

# The night round the lobby: a pool of light that fades into `far`, and the plinth's shadow.
GROUND = Shader(
    "vec3 position",
    "vec4 near, vec4 far, float reach",
    "vec2 at",
    "at = 20.0 * position.xy - 10.0; gl_Position = to_picture * vec4(at * reach, 0.0, 1.0);",
    """
    float beyond = length(max(abs(at) - 0.98, 0.0));
    vec3 ground = mix(near.rgb, far.rgb, smoothstep(0.8, 2.6, length(at)));
    result = vec4(ground * (0.5 + 0.5 * smoothstep(0.0, 0.14, beyond)), 1.0);
    """,
)

PAINTED = Shader(
    "vec3 position, vec4 colour",
    "float opacity",
    "vec4 paint",
    """
    gl_Position = to_picture * vec4(position, 1.0);
    paint = vec4(colour.rgb, opacity);
    """,
    "result = paint;",
)

# A square with a picture on it.
DECAL = Shader(
    "vec3 position",
    "",
    "vec2 uv",
    "uv = position.xy; gl_Position = to_picture * vec4(position, 1.0);",
    "result = texture(image, uv);",
    "image",
)

ERASER = replace(DECAL, fragment="result = vec4(0.0);", textures="")

# A picture, pixel for pixel.
COPY = replace(
    DECAL, fragment="result = texelFetch(image, ivec2(uv * vec2(textureSize(image, 0))), 0);"
)

# Glass shows the part of the reflection's picture that it covers. `part` takes it there.
GLASS = Shader(
    "vec3 position",
    "vec4 part, float nudge",
    "vec3 at",
    """
    gl_Position = to_picture * vec4(position, 1.0);
    at = gl_Position.xyw;
    gl_Position.z += nudge * gl_Position.w;
    """,
    """
    vec3 seen = texture(image, at.xy / at.z * part.xy + part.zw).rgb;
    result = vec4(mix(seen, vec3(0.75, 0.92, 1.0), 0.14), 1.0);
    """,
    "image",
)

# One layer over another, for the viewport, which takes linear colours.
LAYERS = Shader(
    "vec3 position",
    "vec4 rounding, float opacity",
    "vec2 uv",
    DECAL.vertex,
    """
    vec4 top = texture(over, uv);
    vec4 both = top + (1.0 - top.a) * texture(under, uv);
    vec3 c = both.rgb / max(both.a, 0.004);
    c = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(vec3(0.04045), c));
    vec2 corner = max((abs(uv - 0.5) - 0.5) * rounding.xy + rounding.z, 0.0);
    result = vec4(c, both.a * opacity * clamp(rounding.z + 1.0 - length(corner), 0.0, 1.0));
    """,
    "under over",
)
