"""Any shader, as the nearest principled surface."""

from dataclasses import dataclass, replace

import numpy as np

from .links import Socket
from .signal import Signal
from .values import ValueReader

_NONE, _FULL = Signal.of(0), Signal.of(1)
# Glass is kept as a faint surface that bends no ray, as sight has it. Frosted glass hides.
_GLASS_ALPHA = 0.15
_ROUGHEST_CLEAR_GLASS = 0.3
_HIDING = {
    *("BSDF_PRINCIPLED", "BSDF_DIFFUSE", "BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_TOON"),
    *("BSDF_METALLIC", "EMISSION", "MIX_SHADER", "ADD_SHADER"),
}
_LOST_INPUTS = ("Coat Weight", "Sheen Weight", "Subsurface Weight")


@dataclass(frozen=True)
class Shading:
    colour: Signal = _NONE
    alpha: Signal = _FULL
    emission: Signal = _NONE
    roughness: float = 1.0
    metal: float = 0.0
    specular: float = 0.0


CLEAR = Shading(alpha=_NONE)


def shading_of(wanted: Socket, reader: ValueReader) -> Shading:
    """The surface that a shader input gets."""
    shader = wanted.source()
    if not shader.socket.is_output:
        return Shading()
    if shader.socket.type != "SHADER":  # A colour that is wired straight in glows.
        return Shading(emission=reader.read(wanted))

    def value(name: str | int) -> Signal:
        return reader.read(shader.input(name))

    def number(name: str) -> float:
        return reader.number(shader.input(name))

    reader.may_let_through |= shader.node.type not in _HIDING
    match shader.node.type:
        case "BSDF_PRINCIPLED":
            return _principled(shader, reader)
        case "BSDF_TRANSPARENT":
            return CLEAR
        case "BSDF_DIFFUSE":
            return Shading(value("Color"))
        case "EMISSION":
            return Shading(emission=value("Color") * value("Strength"))
        case "BSDF_GLOSSY" | "BSDF_ANISOTROPIC":
            return Shading(value("Color"), roughness=number("Roughness"), metal=1.0)
        case "BSDF_GLASS" | "BSDF_REFRACTION":
            glass = Shading(value("Color"), roughness=number("Roughness"), specular=0.5)
            return _letting_through(glass, 1.0, reader)
        case "MIX_SHADER":
            first, second = (shading_of(shader.input(n), reader) for n in (1, 2))
            return _mixed(value(0), first, second, reader)
        case "ADD_SHADER":
            first, second = (shading_of(shader.input(n), reader) for n in (0, 1))
            reader.is_reduced |= not (first.colour.equals(0) or second.colour.equals(0))
            glow = reader.combine(np.add, first.emission, second.emission)
            alpha = reader.combine(lambda a, b: a + b - 1, first.alpha, second.alpha)
            return replace(second if first.colour.equals(0) else first, emission=glow, alpha=alpha)
    reader.is_reduced = True
    colours = (n for n, socket in enumerate(shader.node.inputs) if socket.type == "RGBA")
    return Shading(next(map(value, colours), _NONE))


def _principled(shader: Socket, reader: ValueReader) -> Shading:
    colour, alpha, glow, strength = (
        reader.read(shader.input(name))
        for name in ("Base Color", "Alpha", "Emission Color", "Emission Strength")
    )
    roughness, metal, specular, transmission, *lost = (
        reader.number(shader.input(name))
        for name in (
            "Roughness",
            "Metallic",
            "Specular IOR Level",
            "Transmission Weight",
            *_LOST_INPUTS,
        )
    )
    reader.is_reduced |= any(lost) or shader.input("Normal").source().socket.is_output
    surface = Shading(colour, alpha, glow * strength, roughness, metal, specular)
    return _letting_through(surface, transmission * (1 - metal), reader)


def _letting_through(surface: Shading, transmission: float, reader: ValueReader) -> Shading:
    reader.may_let_through |= transmission > 0
    if surface.roughness > _ROUGHEST_CLEAR_GLASS:
        reader.is_reduced |= transmission > 0
        return surface
    return replace(surface, alpha=surface.alpha * Signal.of(1 - (1 - _GLASS_ALPHA) * transmission))


def _mixed(share: Signal, first: Shading, second: Shading, reader: ValueReader) -> Shading:
    if share.equals(0) or share.equals(1):
        return second if share.equals(1) else first
    alpha = reader.mix(share, first.alpha, second.alpha)
    if first.alpha.equals(0) or second.alpha.equals(0):
        return replace(second if first.alpha.equals(0) else first, alpha=alpha)
    reader.is_reduced = True
    return replace(
        second if share.mean[0] > 0.5 else first,
        colour=reader.mix(share, first.colour, second.colour),
        emission=reader.mix(share, first.emission, second.emission),
        alpha=alpha,
    )
