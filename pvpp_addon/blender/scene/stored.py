"""The document, kept on the hall's root as plain custom properties.

Undo, save and append cover them, and a Blender without the add-on leaves them whole. The text is
that of a .pvpp file. The designer's shapes lie beside it as arrays, so that a large one is not
written out again at each move of a game.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from bpy.types import Object

from ...formats.pvpp.reader import parse
from ...formats.pvpp.writer import dumps
from ...model import Appearance, Document, Mesh, Message, PvppError, Shape
from .mesh_cache import MeshCache
from .tags import has

VERSION = 1

_VERSION = "pvpp_version"
_DOCUMENT = "pvpp_document"
_SHAPE_KEYS = "pvpp_shape_keys"
_SHAPES = "pvpp_shapes"

_STAND_IN = Shape(Mesh([(0, 0, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 2)]))
_unpacked = MeshCache()
_parsed = lru_cache(maxsize=16)(parse)


def store(root: Object, document: Document) -> None:
    """Writes the document onto the root. The objects stay as they are."""
    require_local(root)
    check(document)
    shapes = document.layout.shapes
    packed = group(root, _SHAPES)
    keys = {name: f"{mesh_key(s.mesh)}-{s.appearance.digest[:16]}" for name, s in shapes.items()}
    for key in set(packed.keys()) - set(keys.values()):
        del packed[key]
    for name, key in keys.items():
        _unpacked.put(key, shapes[name].mesh)
        if key not in packed:
            packed[key] = _pack(shapes[name])
    root[_VERSION] = VERSION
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
            raise PvppError(Message("This hall was made by a newer release: update the add-on"))
        document = _parsed(root[_DOCUMENT])
        keys = json.loads(root[_SHAPE_KEYS])
        shapes = {name: _shape(root, keys[name]) for name in document.layout.shapes}
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(root) from error
    return replace(document, layout=replace(document.layout, shapes=shapes))


def outline(document: Document) -> str:
    """The document's text, with a stand-in for each of the designer's shapes."""
    shapes = dict.fromkeys(document.layout.shapes, _STAND_IN)
    return dumps(replace(document, layout=replace(document.layout, shapes=shapes)))


def require_local(root: Object) -> None:
    if root.library:
        raise PvppError(
            Message("This hall is linked from another file: append it instead, to change it")
        )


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


def _pack(shape: Shape) -> dict[str, object]:
    mesh = shape.mesh
    return {
        "vertices": mesh.vertices.ravel().tolist(),
        "corners": list(chain.from_iterable(mesh.faces)),
        "sizes": [len(face) for face in mesh.faces],
        "mirror_faces": sorted(mesh.mirror_faces),
        "paints": json.dumps(shape.paints),
    }


def _unpack(packed: Mapping[str, Any]) -> Mesh:
    corners, ends = packed["corners"], np.cumsum([0, *packed["sizes"]]).tolist()
    faces = (corners[start:end] for start, end in pairwise(ends))
    return Mesh(packed["vertices"], faces, packed["mirror_faces"])


def _shape(root: Object, key: str) -> Shape:
    packed = root[_SHAPES][key]
    mesh = _unpacked.get(key, lambda: _unpack(packed.to_dict()))
    return Shape(mesh, _appearance(packed["paints"]))


@lru_cache(maxsize=64)
def _appearance(paints: str) -> Appearance:
    return Appearance(tuple(json.loads(paints)))
