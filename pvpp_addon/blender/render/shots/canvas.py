"""Drawing marks into a picture, with smooth edges. Every mark is filled from its outline."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ....model import Floats
from ....present.marks import Disc, Fill, Mark, Stroke, Text, arc
from ..pixels import Pixels
from .lettering import edges_of

_LINES_IN_A_ROW = 4
# In font sizes. Blender's font has one weight, which is too light for a label.
_THICKENING, _HALO = 0.045, 0.3


def blank(width: int, height: int, colour: int) -> Pixels:
    return np.full((height, width, 4), _channels(colour), dtype=np.float32)


def draw(picture: Pixels, marks: Iterable[Mark], scale: float = 1.0) -> None:
    """Draws marks into the picture, at `scale` pixels to one unit of the marks."""
    for mark in marks:
        channels = _channels(mark.colour)
        match mark:
            case Fill():
                _fill(picture, _closed(mark.outline) * scale, channels, mark.opacity)
            case Disc():
                _fill(picture, _closed(arc(mark.centre, mark.radius)) * scale, channels)
            case Stroke():
                edges = _stroked(_closed(mark.points)[:-1], mark.width)
                _fill(picture, edges * scale, channels, mark.opacity)
            case Text():
                edges = (edges_of(mark.text) * mark.size + np.asarray(mark.centre)) * scale
                for colour, width in ((mark.halo, _HALO), (mark.colour, _THICKENING)):
                    if colour is not None:
                        for outline in (edges, _stroked(edges, width * mark.size * scale)):
                            _fill(picture, outline, _channels(colour))


def paste(picture: Pixels, part: Pixels, left: int, top: int, mask: Floats | None = None) -> None:
    """Put `part`, which must fit, over the picture: all of it, or what lies inside `mask`."""
    height, width, _ = part.shape
    region = picture[top : top + height, left : left + width]
    cover = 1.0 if mask is None else _coverage(_closed(mask), (width, height))[..., None]
    region += (part - region) * cover * part[..., 3:]


def shrunk(picture: Pixels, factor: int) -> Pixels:
    height, width = picture.shape[0] // factor, picture.shape[1] // factor
    blocks = picture[: height * factor, : width * factor].reshape(height, factor, width, factor, 4)
    means: Pixels = blocks.mean(axis=(1, 3))
    return means


def _channels(colour: int) -> Floats:
    return np.array([channel / 255 for channel in (*colour.to_bytes(3), 255)])


def _closed(outline: Floats) -> Floats:
    """The edges of a closed outline: (n, 2, 2)."""
    return np.stack([outline, np.roll(outline, -1, axis=0)], axis=1)


def _stroked(edges: Floats, width: float) -> Floats:
    """A round-ended bar along each edge. All wind the same way, so that overlaps stay filled."""
    steps = edges[:, 1] - edges[:, 0]
    angles = np.arctan2(steps[:, 1], steps[:, 0])[:, None] + np.linspace(-1, 1, 5) * np.pi / 2
    cap = np.stack([np.cos(angles), np.sin(angles)], axis=2) * width / 2
    bars = np.concatenate([edges[:, 1:] + cap, edges[:, :1] - cap], axis=1)
    return np.reshape(np.stack([bars, np.roll(bars, -1, axis=1)], axis=2), (-1, 2, 2))


def _fill(picture: Pixels, edges: Floats, channels: Floats, opacity: float = 1.0) -> None:
    if not len(edges):
        return
    size = picture.shape[1::-1]
    low = np.floor(edges.min(axis=(0, 1))).clip(0, size).astype(int)
    high = np.ceil(edges.max(axis=(0, 1))).clip(0, size).astype(int)
    region = picture[low[1] : high[1], low[0] : high[0]]
    if region.size:
        region += (channels - region) * (_coverage(edges - low, high - low) * opacity)[..., None]


def _coverage(edges: Floats, size: ArrayLike) -> Floats:
    """How much of each pixel is inside: along each scan line, add up the edges that it crosses."""
    width, height = np.asarray(size).tolist()
    lines = height * _LINES_IN_A_ROW
    (x0, x1), (y0, y1) = edges[..., 0].T, edges[..., 1].T * _LINES_IN_A_ROW - 0.5
    first, last = np.ceil(np.sort([y0, y1], axis=0)).clip(0, lines).astype(int)
    counts = last - first
    edge = np.repeat(np.arange(len(edges)), counts)
    line = np.arange(len(edge)) + (first - np.cumsum(counts) + counts)[edge]
    rise = (y1 - y0)[edge]
    x = (x0[edge] + (x1 - x0)[edge] * (line - y0[edge]) / rise).clip(0, width)
    column, steps = x.astype(int), np.zeros((lines, width + 2), dtype=np.float32)
    np.add.at(steps, (line, column), np.sign(rise) * (1 - x + column))
    np.add.at(steps, (line, column + 1), np.sign(rise) * (x - column))
    inside = np.abs(steps.cumsum(axis=1)[:, :width]).clip(max=1)
    cover: Floats = inside.reshape(height, _LINES_IN_A_ROW, width).mean(axis=1)
    return cover
