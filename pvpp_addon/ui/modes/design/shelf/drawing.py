"""A small picture of a shape, drawn with numpy.

Blender's own previews need a render, show only one object of a model, and are saved in the file.
"""

import numpy as np

from .....geometry.structure import unit
from .....model import Floats, Ints, Pose, Shape, int_range
from .....shapes.colours import colours_at

SIZE = 128
# Its rows are right, up and towards the eye, which looks from the front, a little right and above.
_VIEW = Pose((0.0, 0.0, 0.0), (65.0, 0.0, 30.0)).matrix.T
_LIGHT = unit(np.array([[-0.35, 0.6, 0.7]]))[0]
_AMBIENT = 0.55
_FILLED = 0.92
# A shape whose triangles would try more pixels than this is drawn coarser.
_MOST_TRIES = 1_000_000


def picture_of(shape: Shape) -> Floats:
    """Rows of sRGB and alpha from the bottom up: (SIZE, SIZE, 4). Clear faces are chequered."""
    mesh = shape.mesh
    corners = _centred(mesh.vertices[mesh.triangles] @ _VIEW.T)
    size = SIZE
    while size > 1 and _spans(corners * size)[1].prod(axis=1).sum() > _MOST_TRIES:
        size //= 2
    triangles, pixels, weights = _covered(corners * size)
    depths = (corners[triangles, :, 2] * weights).sum(axis=1)
    shown = np.flatnonzero(~mesh.clear[triangles] | (pixels.sum(axis=1) % 2 == 0))
    shown = shown[np.argsort(-depths[shown])]
    nearest = shown[np.unique(pixels[shown] @ (1, size), return_index=True)[1]]

    a, b, c = corners[triangles[nearest]].transpose(1, 0, 2)
    normals = unit(np.cross(b - a, c - a))
    lit = (normals @ _LIGHT * np.sign(normals[:, 2])).clip(0, 1)
    colours = colours_at(shape, triangles[nearest], weights[nearest])
    picture, (x, y) = np.zeros((size, size, 4)), pixels[nearest].T
    picture[y, x, :3] = colours * (_AMBIENT + (1 - _AMBIENT) * lit[:, None])
    picture[y, x, 3] = 1
    return picture.repeat(SIZE // size, axis=0).repeat(SIZE // size, axis=1)


def _centred(corners: Floats) -> Floats:
    """The corners, moved and scaled so that x and y lie between 0 and 1."""
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    fitted: Floats = (corners - (low + high) / 2) * _FILLED / ((high - low)[:2].max() or 1) + 0.5
    return fitted


def _spans(corners: Floats) -> tuple[Ints, Ints]:
    """Of the pixels whose centres are in each triangle's box: the first, and how many each way."""
    first = np.ceil(corners[..., :2].min(axis=1) - 0.5).astype(np.int64)
    last = np.floor(corners[..., :2].max(axis=1) - 0.5).astype(np.int64)
    return first, last - first + 1


def _covered(corners: Floats) -> tuple[Ints, Ints, Floats]:
    """For each pixel that a triangle covers: the triangle, the pixel, and its corners' weights."""
    first, spans = _spans(corners)
    counts = spans.prod(axis=1)
    triangles = int_range(len(corners)).repeat(counts)
    numbers = int_range(len(triangles)) - (counts.cumsum() - counts)[triangles]
    rows, columns = np.divmod(numbers, spans[triangles, 0])
    pixels = first[triangles] + np.column_stack([columns, rows])
    x, y = (corners[triangles, :, :2] - (pixels + 0.5)[:, None]).transpose(2, 0, 1)
    areas = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - x[:, [2, 0, 1]] * y[:, [1, 2, 0]]
    total = areas.sum(axis=1, keepdims=True)
    inside = (areas * total >= 0).all(axis=1) & (total[:, 0] != 0)
    return triangles[inside], pixels[inside], areas[inside] / total[inside]
