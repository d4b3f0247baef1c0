"""The document, kept on the hall's root as plain custom properties.

Undo, save and append cover them, and a Blender without the add-on leaves them whole. The text is
that of a .pvpp file. The designer's meshes, appearances and images lie beside it, so that a large
one is not written out again at each move of a game. Looks are checked on loading, as in a file.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from bpy.types import Object

from ...formats.json.json_text import interpret
from ...formats.json.node import Node
from ...formats.pvpp.appearances import appearance_json, read_appearance
from ...formats.pvpp.images import images_of, read_image
from ...formats.pvpp.keys import SHAPE_KEYS
from ...formats.pvpp.packing import to_base64
from ...formats.pvpp.reader import parse
from ...formats.pvpp.writer import dumps, version_for
from ...model import Appearance, Document, Image, Mesh, Message, PvppError, Shape
from .mesh_cache import FaceCache
from .tags import has

VERSION = 2

_VERSION = "pvpp_version"
_DOCUMENT = "pvpp_document"
_SHAPE_KEYS = "pvpp_shape_keys"
_SHAPES = "pvpp_shapes"
_IMAGES = "pvpp_images"

_STAND_IN = Mesh([(0, 0, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 2)])
_unpacked = FaceCache[Shape](lambda shape: shape.mesh)
_parsed = lru_cache(maxsize=16)(parse)


def store(root: Object, document: Document) -> None:
    """Writes the document onto the root. The objects stay as they are."""
    require_local(root)
    check(document)
    shapes = document.layout.shapes
    packed = group(root, _SHAPES)
    keys = {name: f"{mesh_key(s.mesh)}-{s.appearance.digest[:16]}" for name, s in shapes.items()}
    new = {key: _pack(shapes[name]) for name, key in keys.items() if key not in packed}
    _store_images(root, images_of(shapes.values()))
    for key in set(packed.keys()) - set(keys.values()):
        del packed[key]
    packed.update(new)
    for name, key in keys.items():
        _unpacked.put(key, shapes[name])
    root[_VERSION] = version_for(document)
    root[_DOCUMENT] = outline(document)
    root[_SHAPE_KEYS] = json.dumps(keys)
    root.update_tag()


def check(document: Document) -> None:
    """Refuses a document that could not be read back once stored."""
    _parsed(outline(document))


def load(root: Object) -> Document:
    """The document as it was last stored."""
    try:
        if root[_VERSION] > VERSION:
            raise too_new()
        document = _parsed(root[_DOCUMENT])
        keys = json.loads(root[_SHAPE_KEYS])
        shapes = {
            name: replace(_shape(root, keys[name]), traits=stand_in.traits)
            for name, stand_in in document.layout.shapes.items()
        }
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise damaged(root) from error
    return replace(document, layout=replace(document.layout, shapes=shapes))


def outline(document: Document) -> str:
    """The document's text, with a stand-in that has the traits of each of the designer's shapes."""
    shapes = {k: Shape(_STAND_IN, traits=s.traits) for k, s in document.layout.shapes.items()}
    return dumps(replace(document, layout=replace(document.layout, shapes=shapes)))


def require_local(root: Object) -> None:
    if root.library:
        raise PvppError(
            Message("This hall is linked from another file: append it instead, to change it")
        )


def too_new() -> PvppError:
    return PvppError(Message("This hall was made by a newer release: update the add-on"))


def damaged(obj: Object) -> PvppError:
    return PvppError(Message("The custom properties of “{name}” are damaged", name=obj.name))


def mesh_key(mesh: Mesh) -> str:
    """A mesh's digest, cut short enough for the name of a custom property."""
    return mesh.digest[:32]


def group(root: Object, name: str) -> Any:
    """A custom property that holds others, made when first asked for."""
    if not has(root, name):
        root[name] = {}
    return root[name]


def _store_images(root: Object, images: list[Image]) -> None:
    if not images:
        root.pop(_IMAGES, None)
        return
    kept = group(root, _IMAGES)
    kept.update({i.digest: to_base64(i.png) for i in images if i.digest not in kept})
    for digest in set(kept.keys()) - {image.digest for image in images}:
        del kept[digest]


def _pack(shape: Shape) -> dict[str, object]:
    mesh = shape.mesh
    packed: dict[str, object] = {
        "vertices": mesh.vertices.ravel().tolist(),
        "corners": list(chain.from_iterable(mesh.faces)),
        "sizes": [len(face) for face in mesh.faces],
        "mirror_faces": sorted(mesh.mirror_faces),
        "paints": json.dumps(shape.paints),
    }
    if mesh.clear_faces:
        packed["clear_faces"] = sorted(mesh.clear_faces)
    if not shape.appearance.is_only_paint:
        images = {image.digest: image for image in images_of([shape])}
        packed["appearance"] = json.dumps(appearance_json(shape.appearance))
        packed["images"] = json.dumps(list(images))
        _appearance(packed, mesh, images)  # Refuses now what would not load later.
    return packed


def _shape(root: Object, key: str) -> Shape:
    packed = root[_SHAPES][key]
    return _unpacked.get(key, lambda: _unpack(root, packed.to_dict()))


def _unpack(root: Object, packed: Mapping[str, Any]) -> Shape:
    corners, ends = packed["corners"], np.cumsum([0, *packed["sizes"]]).tolist()
    faces = (corners[start:end] for start, end in pairwise(ends))
    mesh = Mesh(packed["vertices"], faces, packed["mirror_faces"], packed.get("clear_faces", ()))
    try:
        digests = json.loads(packed.get("images", "[]"))
        images = {digest: _image(root[_IMAGES][digest]) for digest in digests}
        return Shape(mesh, _appearance(packed, mesh, images))
    except PvppError as error:
        raise damaged(root) from error


def _appearance(packed: Mapping[str, Any], mesh: Mesh, images: Mapping[str, Image]) -> Appearance:
    paints = tuple(json.loads(packed["paints"]))
    return interpret(
        packed.get("appearance", "{}"),
        lambda node: read_appearance(node.fields(SHAPE_KEYS), mesh, paints, images),
    )


@lru_cache(maxsize=16)
def _image(text: str) -> Image:
    """Cached, so that shapes with the same image share its pixels."""
    return read_image(Node(text))
