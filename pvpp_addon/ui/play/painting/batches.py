"""Shapes and images on the GPU."""

from typing import Any

import gpu
import numpy as np

from ....model import Colour, Floats, Image, Ints, Mesh, Shape
from ....present.surfaces import Corners, Kind, furniture_surfaces, ghost_corners, hull_of
from .store import Store, kept

# In triangles and in pixels. Each is room for more than a file may hold.
_shapes, _images = Store(2_000_000), Store(64_000_000)

#: With this matrix, `square` fills the picture.
SQUARE_TO_PICTURE = np.array([[2.0, 0, 0, -1], [0, 2, 0, -1], [0, 0, 1, 0], [0, 0, 0, 1]])


def batch_of(corners: Corners, triangles: Ints | None = None) -> Any:
    types: Any = gpu.types
    layout = types.GPUVertFormat()
    for name, values in corners.items():
        layout.attr_add(id=name, comp_type="F32", len=values.shape[1], fetch_mode="FLOAT")
    vertices = types.GPUVertBuf(layout, len(corners["position"]))
    for name, values in corners.items():
        vertices.attr_fill(name, np.ascontiguousarray(values, dtype=np.float32))
    if triangles is None:
        return types.GPUBatch(type="TRIS", buf=vertices)
    indices = types.GPUIndexBuf(type="TRIS", seq=np.ascontiguousarray(triangles, dtype=np.int32))
    return types.GPUBatch(type="TRIS", buf=vertices, elem=indices)


def shared_batch_of(corners: Corners) -> Any:
    """A batch in which equal corners are one vertex, which is shaded once."""
    rows = np.hstack(list(corners.values())).astype(np.float32)
    whole_rows = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, first, numbers = np.unique(whole_rows, return_index=True, return_inverse=True)
    return batch_of({name: each[first] for name, each in corners.items()}, numbers.reshape(-1, 3))


def furniture_batches(shape: Shape, is_covered: bool) -> list[tuple[Kind, Any, dict[str, Any]]]:
    """Each batch of a shape, with its kind and the textures that it needs."""

    def make() -> list[tuple[Kind, Any, dict[str, Image | None]]]:
        return [
            (
                each.kind,
                shared_batch_of(each.corners),
                {"image": m.texture, "glow_image": m.emission_texture} if m else {},
            )
            for each in furniture_surfaces(shape, is_covered)
            for m in [each.material]
        ]

    key = shape.mesh, shape.appearance, is_covered
    return [
        (kind, batch, {name: _texture(image) for name, image in images.items()})
        for kind, batch, images in _shapes.get(key, len(shape.mesh.triangles), make)
    ]


@kept(12)
def ghost_batch(mesh: Mesh, colour: Colour) -> Any:
    return shared_batch_of(ghost_corners(mesh, colour))


def hull_batch(mesh: Mesh) -> Any:
    return _shapes.get(mesh, len(mesh.triangles), lambda: batch_of(*hull_of(mesh)))


@kept(1)
def square() -> Any:
    """From (0, 0) to (1, 1)."""
    corners = np.array([(0.0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
    return batch_of({"position": corners}, np.array([(0, 1, 2), (0, 2, 3)]))


@kept(2)
def blank(level: float) -> Any:
    """A texture that is clear at 0, and white at 1."""
    return _uploaded(np.full((1, 1, 4), level))


def _texture(image: Image | None) -> Any:
    if image is None:
        return blank(1)
    return _images.get(image.digest, image.pixels.size // 4, lambda: _uploaded(image.pixels / 255))


def _uploaded(pixels: Floats) -> Any:
    types: Any = gpu.types
    values = types.Buffer("FLOAT", pixels.size, pixels.astype(np.float32).ravel())
    return types.GPUTexture(pixels.shape[1::-1], format="RGBA8", data=values)
