"""The keys of a shape that hold its materials and its arrays, read and written."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...model import Appearance, Image, Material, Mesh, Message, Point
from ...model.appearance.appearance import ARRAYS, PAINTED
from .. import limits
from ..json.node import Fields, Node
from ..json.pretty import Block, Rows
from ..json.spelling import Vocabulary
from . import keys
from .packing import packed, read_array

_PLAIN = Material()


def appearance_json(appearance: Appearance) -> Block:
    """All of it but the paints. An image is named by its digest."""
    content = Block()
    if appearance.materials:
        content["materials"] = Rows(map(_material_json, appearance.materials))
    for name, key in keys.ARRAY_KEYS.items():
        if len(values := getattr(appearance, name)):
            content[key] = packed(values)
    return content


def read_appearance(
    fields: Fields, mesh: Mesh, paints: tuple[str, ...], images: Mapping[str, Image]
) -> Appearance:
    image_names = Vocabulary(images)
    materials = tuple(_material(node, image_names) for node in fields["materials"].items())
    corners = sum(map(len, mesh.faces))
    arrays = {}
    for name, (kind, width) in ARRAYS.items():
        rows = len(mesh.faces) if name == "slots" else corners
        arrays[name] = read_array(fields[keys.ARRAY_KEYS[name]], kind, rows * width)
    slots = arrays["slots"]
    if materials and not len(slots):
        fields.owner.refuse(Message("The key “{key}” is needed here", key="face_materials"))
    if len(wrong := slots[(slots < PAINTED) | (slots >= len(materials))]):
        fields["face_materials"].refuse(
            Message(
                "The index {index} is out of range: there are {count}, counted from 0",
                index=int(wrong[0]),
                count=len(materials),
            )
        )
    return Appearance(paints, materials, **arrays)


def too_many_materials() -> Message:
    return Message("The shapes pass the limit of {most:,} materials", most=limits.MATERIALS)


def _material_json(material: Material) -> dict[str, object]:
    values = {key: getattr(material, key) for key in keys.MATERIAL_KEYS.names}
    return {
        key: value.digest if isinstance(value, Image) else value
        for key, value in values.items()
        if value != getattr(_PLAIN, key)
    }


def _material(node: Node, images: Vocabulary[Image]) -> Material:
    values: dict[str, Any] = {}
    for key, field in node.fields(keys.MATERIAL_KEYS).items():
        if field.given:
            values[key] = _value(key, field, images)
    return replace(_PLAIN, **values)


def _value(key: str, node: Node, images: Vocabulary[Image]) -> object:
    match key:
        case "colour" | "emission":
            return _colour(node)
        case "texture" | "emission_texture":
            return node.choice(images)
        case "wrap":
            return node.choice(keys.WRAPS)
        case "pixelated" | "vertex_colours":
            return node.flag()
    return node.number(0, 1)


def _colour(node: Node) -> Point:
    node.point()
    red, green, blue = (item.number(low=0) for item in node.items())
    return (red, green, blue)
