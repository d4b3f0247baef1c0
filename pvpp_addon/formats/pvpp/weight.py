"""Whether a layout's own shapes fit in a file, found without writing it."""

from ...model import Layout, Message, Shape
from .. import limits
from ..json.json_text import too_many_triangles
from ..json.pretty import Block, pretty
from .appearances import too_many_materials
from .images import images_of, pixel_count, too_many_images
from .read_pieces import too_many_placed
from .read_shapes import triangle_count
from .writer import shape_json

# No vertex takes more bytes, nor a corner with its share of its face and of the arrays.
_VERTEX_BYTES = 100
_CORNER_BYTES = 56
# Left for the pieces, the moves, the materials and the texts.
_SPARE_BYTES = 2**20


def too_heavy(layout: Layout) -> Message | None:
    """Why the layout's shapes could not be saved, or None if they can."""
    shapes = list(layout.shapes.values())
    images = images_of(shapes)
    if sum(triangle_count(shape.mesh) for shape in shapes) > limits.TRIANGLES:
        return too_many_triangles()
    if any(max(map(len, s.mesh.faces), default=0) > limits.FACE_CORNERS for s in shapes):
        return Message("A face needs from 3 to {most:,} corners", most=limits.FACE_CORNERS)
    if sum(len(shape.appearance.materials) for shape in shapes) > limits.MATERIALS:
        return too_many_materials()
    if len(images) > limits.IMAGES or sum(map(pixel_count, images)) > limits.PIXELS:
        return too_many_images()
    room = limits.BYTES - _SPARE_BYTES - sum(len(image.png) for image in images) * 4 // 3
    if sum(map(_most_bytes, shapes)) > room and sum(map(_bytes, shapes)) > room:
        return Message(
            "The shapes and their textures pass the limit of {most} MB", most=limits.MEGABYTES
        )
    return too_many_placed(layout.furniture, layout.shapes)


def _most_bytes(shape: Shape) -> int:
    mesh = shape.mesh
    return _VERTEX_BYTES * len(mesh.vertices) + _CORNER_BYTES * sum(map(len, mesh.faces))


def _bytes(shape: Shape) -> int:
    """Slow, so it is asked only of shapes that come near the limit."""
    return len(pretty(Block(shapes=Block(name=shape_json(shape)))))
