"""The `shapes` of a file: the designer's own meshes."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any, TypeVar

from ...model import Image, Mesh, Message, Shape, Traits
from ...model.shape import TURN_CHOICES
from .. import limits
from ..json.json_text import too_many_triangles
from ..json.node import Fields, Node
from ..json.spelling import shortened
from . import keys
from .appearances import read_appearance, too_many_materials

Item = TypeVar("Item")

_BATCH = 2000


def read_shapes(node: Node, images: Mapping[str, Image]) -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    triangles = materials = 0
    for key, entry in node.entries():
        name = Node(key, entry.steps).name()
        if name in shapes:
            entry.refuse(Message("The key “{name}” is given twice", name=shortened(name)))
        fields = entry.fields(keys.SHAPE_KEYS)
        mesh = _mesh(fields)
        triangles += triangle_count(mesh)
        if triangles > limits.TRIANGLES:
            entry.refuse(too_many_triangles())
        materials += len(fields["materials"].values())
        if materials > limits.MATERIALS:
            fields["materials"].refuse(too_many_materials())
        paints = _paints(fields["paints"], len(mesh.faces))
        shapes[name] = Shape(mesh, read_appearance(fields, mesh, paints, images), _traits(fields))
    return shapes


def triangle_count(mesh: Mesh) -> int:
    """The number of triangles, counted without cutting up the faces."""
    return sum(map(len, mesh.faces)) - 2 * len(mesh.faces)


def _mesh(fields: Fields) -> Mesh:
    vertices = list(_checked(fields["vertices"], _are_points, Node.point))
    count = len(vertices)
    faces = list(
        _checked(fields["faces"], lambda some: _are_faces(some, count), lambda n: _face(n, count))
    )
    if not faces:
        fields.owner.refuse(Message("A shape needs at least one face"))
    mirror_faces = _indices(fields["mirror_faces"], len(faces))
    clear_faces = _indices(fields["clear_faces"], len(faces))
    if both := set(mirror_faces).intersection(clear_faces):
        fields["clear_faces"].refuse(
            Message("Face {index} cannot be both a mirror and clear", index=min(both))
        )
    return Mesh(vertices, faces, mirror_faces, clear_faces)


def _traits(fields: Fields) -> Traits:
    turns = fields["turns"]
    if turns.given and (isinstance(turns.value, bool) or turns.value not in TURN_CHOICES):
        turns.expected(Message("1, 2 or 4"))
    return Traits(
        name=fields["name"].text(limits.NAME_LENGTH),
        credit=fields["credit"].text(),
        turns=int(turns.number()) if turns.given else Traits.turns,
        solid=fields["solid"].flag(),
    )


def _paints(node: Node, face_count: int) -> tuple[str, ...]:
    paints: dict[int, str] = {}
    for key, faces in node.entries():
        paint = Node(key, faces.steps).text(limits.PAINT_LETTERS // face_count)
        paints.update(dict.fromkeys(_indices(faces, face_count), paint))
    return tuple(paints.get(face, "") for face in range(face_count)) if paints else ()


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
