"""Which models a selection means, as an import or the Asset Browser leaves it."""

from collections.abc import Iterable

from bpy.types import Object, Scene

from ..pieces.parts import SOLID_TYPES, may_instance, model_parts, piece_above
from ..scene.tags import ROLE, Role, has, roots


def models_among(scene: Scene, objects: Iterable[Object]) -> list[Object]:
    """The top object of each model that these belong to, by name. Pieces are left out.

    A selected parent and child say where their model ends. Any other member means all of its model.
    """
    chosen = {obj for obj in objects if obj.type not in ("LIGHT", "CAMERA") and _is_users(obj)}
    carriers = {above for root in roots(scene) for above in _ancestors(root)}
    lines = [_line_of(obj, carriers) for obj in chosen]
    parents = {above for line in lines for above in line[1:] if above in chosen}
    tops = {next((obj for obj in reversed(line) if obj in parents), line[-1]) for line in lines}
    outermost = (top for top in tops if tops.isdisjoint(_line_of(top, carriers)[1:]))
    return sorted(filter(_has_surface, outermost), key=lambda model: model.name)


def _line_of(obj: Object, carriers: set[Object]) -> list[Object]:
    """The object, then its ancestors, short of one that is the hall's or carries a hall."""
    line = [obj]
    while (parent := line[-1].parent) and _is_users(parent) and parent not in carriers:
        line.append(parent)
    return line


def _ancestors(obj: Object) -> list[Object]:
    return [obj.parent, *_ancestors(obj.parent)] if obj.parent else []


def _is_users(obj: Object) -> bool:
    return piece_above(obj) is None if obj.get(ROLE) == Role.PART else not has(obj, ROLE)


def _has_surface(model: Object) -> bool:
    return model.type in SOLID_TYPES or may_instance(model) or bool(model_parts(model))
