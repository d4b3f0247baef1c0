"""The part of a designer's material that travels with a shape."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from ..arrays import Floats, Point
from . import png as codec

#: A face that is less opaque than this is clear, and hides nothing.
LEAST_HIDING_ALPHA = 0.5
#: The most pixels along a side of an image. A larger one is scaled down when it is taken.
LARGEST_IMAGE = 1024


@dataclass(frozen=True, repr=False)
class Image:
    """A picture in sRGB, perhaps with alpha, as the content of a sound PNG file."""

    png: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.png).hexdigest()[:16]

    @property
    def has_alpha(self) -> bool:
        return codec.CHANNELS[self.png[25]] == 4  # The header's colour type.

    @cached_property
    def pixels(self) -> codec.Bytes:
        """Rows of RGBA from the bottom up, so that they are indexed by [v, u]."""
        pixels = codec.decode(self.png)[::-1]
        return pixels if pixels.shape[2] == 4 else np.insert(pixels, 3, 255, axis=2)

    def __repr__(self) -> str:
        return f"<Image {self.digest}>"


class Wrap(StrEnum):
    """What an image shows at UVs outside 0 to 1. The names are Blender's."""

    REPEAT = "repeat"
    EXTEND = "extend"
    MIRROR = "mirror"
    CLIP = "clip"


@dataclass(frozen=True)
class Material:
    """A principled surface. Colours are linear.

    `texture` multiplies `colour`, and its alpha multiplies `alpha`. With `vertex_colours`, the
    appearance's `colours` multiply `colour` too. `emission_texture` multiplies `emission`.
    """

    colour: Point = (0.8, 0.8, 0.8)
    alpha: float = 1.0
    roughness: float = 0.5
    metal: float = 0.0
    specular: float = 0.5
    emission: Point = (0.0, 0.0, 0.0)
    texture: Image | None = None
    emission_texture: Image | None = None
    wrap: Wrap = Wrap.REPEAT
    pixelated: bool = False
    vertex_colours: bool = False

    def __post_init__(self) -> None:
        """Make the numbers plain floats, since a digest is made of how they print."""
        for name in ("alpha", "roughness", "metal", "specular"):
            object.__setattr__(self, name, float(getattr(self, name)) + 0.0)
        for name in ("colour", "emission"):
            object.__setattr__(self, name, tuple(float(x) + 0.0 for x in getattr(self, name)))

    @property
    def is_see_through(self) -> bool:
        """Whether any of it is less than wholly opaque."""
        return self.alpha < 1 or (self.texture is not None and self.texture.has_alpha)

    def at(self, uvs: Floats) -> Floats:
        """The linear colour and the alpha at each of (n, 2) UVs, from the nearest pixel."""
        values = np.tile([*self.colour, self.alpha], (len(uvs), 1))
        if self.texture is None:
            return values
        pixels = self.texture.pixels
        if self.wrap is Wrap.CLIP:
            values[((uvs < 0) | (uvs > 1)).any(axis=1)] = 0
        wrapped = {Wrap.REPEAT: uvs % 1, Wrap.MIRROR: 1 - np.abs(uvs % 2 - 1)}.get(self.wrap, uvs)
        size = np.array(pixels.shape[1::-1])
        u, v = (wrapped * size).clip(0, size - 1).astype(np.intp).T
        found = pixels[v, u] / 255
        values *= np.column_stack([from_srgb(found[:, :3]), found[:, 3]])
        return values


def from_srgb(values: Floats) -> Floats:
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(values: Floats) -> Floats:
    values = values.clip(0, 1)
    return np.where(values < 0.0031308, 12.92 * values, 1.055 * values ** (1 / 2.4) - 0.055)
