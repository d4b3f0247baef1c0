"""Which of a scene's objects go into a picture or an export."""

from collections.abc import Iterator

import numpy as np
from bpy.types import LayerCollection, Object, Scene

from ....model import WIDTH, Document
from ...pieces.identity import piece_objects
from ...pieces.parts import parts_of
from ...pieces.shelf import is_shelved
from ...pieces.transforms import transformed, world_matrix
from ...pointers import not_none
from ...scene.snapshot import evaluated, opening_layout
from ...scene.tags import ROLE, hall_root, has, root_above

# The room round the hall, from wall to wall and up to the roof, in hall coordinates.
_LOBBY = np.array([[-1.6, -1.6, -0.3], [WIDTH + 1.6, WIDTH + 1.6, 7.0]])


def hall_objects(scene: Scene, document: Document) -> list[Object]:
    """The root, then all that hangs from it, including pieces that were taken off it.

    A piece that the document lacks stays out with all that it carries, which would mark its place.
    """
    root, rendered = hall_root(scene), _rendered(scene)
    wanted = {piece.id for piece in opening_layout(document).pieces}
    pieces = {obj: key in wanted for key, obj in piece_objects(scene, root).items()}

    def is_carried(obj: Object | None) -> bool:
        if obj is None or obj == root or obj in pieces:
            return obj is not None and pieces.get(obj, obj == root)
        is_template = obj.parent in pieces and obj.parent.instance_type in ("VERTS", "FACES")
        return not is_template and is_carried(obj.parent)

    parts = {part for piece in pieces for part in parts_of(piece)}  # They come with their piece.
    taken = (obj for obj in (*pieces, *rendered) if obj not in parts and is_carried(obj))
    return list(dict.fromkeys([root, *taken]))


def outsiders(scene: Scene) -> list[Object]:
    """The user's objects that render, and hang from no hall."""
    pieces = piece_objects(scene, hall_root(scene)).values()
    inside = {obj for piece in pieces if not root_above(piece) for obj in piece.children_recursive}
    return [
        obj
        for obj in _rendered(scene)
        if not (obj in inside or obj.hide_render or has(obj, ROLE) or root_above(obj))
        if obj.type != "CAMERA" and (obj.type != "EMPTY" or obj.instance_collection)
    ]


def loose_decor(scene: Scene) -> list[Object]:
    """The `outsiders` that stand in the lobby, or are suns that shine on it from afar."""
    evaluated(scene)  # Brings the bounding boxes up to date.
    to_hall = np.linalg.pinv(world_matrix(hall_root(scene)))

    def reaches_lobby(obj: Object) -> bool:
        box = transformed(to_hall @ world_matrix(obj), np.array(obj.bound_box))
        return bool((box.max(axis=0) >= _LOBBY[0]).all() and (box.min(axis=0) <= _LOBBY[1]).all())

    return [o for o in outsiders(scene) if getattr(o.data, "type", "") == "SUN" or reaches_lobby(o)]


def _rendered(scene: Scene) -> dict[Object, None]:
    """The objects of the collections that render, except those on the shelf."""

    def within(layer: LayerCollection) -> Iterator[Object]:
        if not (layer.exclude or layer.collection.hide_render):
            yield from layer.collection.objects
            for child in layer.children:
                yield from within(child)

    objects = within(not_none(not_none(evaluated(scene).view_layer).layer_collection))
    return dict.fromkeys(obj for obj in objects if not is_shelved(obj))
