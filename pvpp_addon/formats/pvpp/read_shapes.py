"""The `shapes` of a file: the designer's own meshes."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, TypeVar

from ...model import Mesh, Message, Shape
from .. import limits
from ..json.json_text import too_many_triangles
from ..json.node import Node
from ..json.spelling import shortened
from . import keys

Item = TypeVar("Item")

_BATCH = 2000


def read_shapes(node: Node) -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    triangles = 0
    for key, entry in node.entries():
        name = Node(key, entry.steps).name()
        if name in shapes:
            entry.refuse(Message("The key “{name}” is given twice", name=shortened(name)))
        shapes[name] = _shape(entry)
        triangles += triangle_count(shapes[name].mesh)
        if triangles > limits.TRIANGLES:
            entry.refuse(too_many_triangles())
    return shapes


def triangle_count(mesh: Mesh) -> int:
    """The number of triangles, counted without cutting up the faces."""
    return sum(map(len, mesh.faces)) - 2 * len(mesh.faces)


def _shape(node: Node) -> Shape:
    fields = node.fields(keys.SHAPE_KEYS)
    vertices = list(_checked(fields["vertices"], _are_points, Node.point))
    count = len(vertices)
    faces = list(
        _checked(fields["faces"], lambda some: _are_faces(some, count), lambda n: _face(n, count))
    )
    if not faces:
        node.refuse(Message("A shape needs at least one face"))
    mirror_faces = _indices(fields["mirror_faces"], len(faces))
    return Shape.painted(vertices, faces, _paints(fields["paints"], len(faces)), mirror_faces)


def _paints(node: Node, face_count: int) -> list[str]:
    paints: dict[int, str] = {}
    for paint, faces in node.entries():
        paints.update(dict.fromkeys(_indices(faces, face_count), paint))
    return [paints.get(face, "") for face in range(face_count)] if paints else []


def _checked(
    node: Node, are_sound: Callable[[list[Any]], bool], read: Callable[[Node], Item]
) -> Iterator[Item]:
    """A long list's items. Only a batch that fails the quick check is read one by one."""
    values = node.values()
    for start in range(0, len(values), _BATCH):
        batch: list[Any] = values[start : start + _BATCH]
        yield from batch if are_sound(batch) else map(read, node.items(start, start + _BATCH))


def _are_points(values: list[Any]) -> bool:
    if set(map(type, values)) != {list} or set(map(len, values)) != {3}:
        return False
    numbers = list(chain.from_iterable(values))
    return set(map(type, numbers)) <= {int, float} and all(
        abs(number) <= limits.MAGNITUDE for number in numbers
    )


def _are_faces(values: list[Any], vertex_count: int) -> bool:
    return (
        set(map(type, values)) == {list}
        and all(3 <= size <= limits.FACE_CORNERS for size in set(map(len, values)))
        and _are_indices(list(chain.from_iterable(values)), vertex_count)
    )


def _are_indices(values: list[Any], count: int) -> bool:
    return set(map(type, values)) == {int} and min(values) >= 0 and max(values) < count


def _face(node: Node, vertex_count: int) -> list[int]:
    if not 3 <= len(node.values()) <= limits.FACE_CORNERS:
        node.refuse(Message("A face needs from 3 to {most:,} corners", most=limits.FACE_CORNERS))
    return _indices(node, vertex_count)


def _indices(node: Node, count: int) -> list[int]:
    return list(_checked(node, lambda some: _are_indices(some, count), lambda n: _index(n, count)))


def _index(node: Node, count: int) -> int:
    if isinstance(node.value, int | float) and not 0 <= node.value < count:
        node.refuse(
            Message(
                "The index {index} is out of range: there are {count}, counted from 0",
                index=shortened(str(node.value)),
                count=count,
            )
        )
    return node.integer(0, count - 1)
