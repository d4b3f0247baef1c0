"""What the user should know about a scene, because it could make a verdict surprise them."""

from collections.abc import Iterator
from dataclasses import dataclass

from bpy.types import Depsgraph, Material, Modifier, Object

from ...model import Message
from ..appearance.reading.material import read_material
from ..pieces.parts import hides_instances, is_simple, shows_more_than_faces
from ..pieces.surfaces import is_evaluated

_COARSEST_QUIET_CUT = 0.03  # In cells.


@dataclass(frozen=True)
class Notice:
    """A warning about the scene. `restorable` has the ids that `build.restore` would mend."""

    message: Message
    restorable: tuple[str, ...] = ()


def altered_ghosts(ids: tuple[str, ...]) -> Notice:
    message = Message(
        "A ghost that is scaled, tilted or edited still counts as an upright, ordinary one: {ids}",
        ids=ids,
    )
    return Notice(message, ids)


def deleted_pieces(ids: tuple[str, ...]) -> Notice:
    return Notice(Message("These pieces were deleted: {ids}", ids=ids), ids)


def several_halls(root: Object) -> Notice:
    return Notice(Message("This scene has several halls. “{name}” is in use", name=root.name))


def faceless(obj: Object) -> Notice:
    return Notice(Message("“{name}” has no faces, so it is left out", name=obj.name))


def about_piece(obj: Object, depsgraph: Depsgraph) -> Iterator[Notice]:
    """A notice, if what we can read of a piece is not what a render would show."""
    if is_simple(obj) and not any(constraint.enabled for constraint in obj.constraints):
        return
    if not is_evaluated(obj, depsgraph):
        message = Message(
            "“{name}” is disabled in viewports, so its modifiers and constraints can't be read: "
            "enable it for a true verdict",
            name=obj.name,
        )
    elif hides_instances(obj, depsgraph):
        message = Message(
            "“{name}” is hidden, so any instances that it makes can't be read: show it for a true "
            "verdict",
            name=obj.name,
        )
    elif shows_more_than_faces(obj, depsgraph):
        message = Message(
            "The hair, points or volume of “{name}” hide nobody, so shots and exports leave them "
            "out",
            name=obj.name,
        )
    elif any(map(_renders_differently, obj.modifiers)):
        message = Message(
            "A modifier of “{name}” differs between viewport and render: the verdict follows the "
            "viewport",
            name=obj.name,
        )
    else:
        return
    yield Notice(message)


def about_cut_outs(obj: Object, resolution: float) -> Iterator[Notice]:
    if resolution > _COARSEST_QUIET_CUT:
        message = Message(
            "The cut-outs of “{name}” are too many or too large to follow closely: gaps under "
            "{size:.2f} of a cell may count as filled",
            name=obj.name,
            size=resolution,
        )
        yield Notice(message)


def about_materials(materials: list[Material]) -> Iterator[Notice]:
    """A notice, if a .pvpp file can't hold all of how these materials look."""
    if names := tuple(it.name for it in dict.fromkeys(materials) if read_material(it).is_reduced):
        message = Message(
            "A .pvpp file keeps only the colours and colour textures of these materials, so a "
            "friend sees them plainer: {names}",
            names=names,
        )
        yield Notice(message)


def _renders_differently(modifier: Modifier) -> bool:
    levels = [getattr(modifier, name, None) for name in ("levels", "render_levels")]
    differs = modifier.show_viewport and levels[0] != levels[1]
    return differs or modifier.show_viewport != modifier.show_render
