"""Copies of a model's objects that refer to each other, and not to their originals."""

from collections.abc import Iterator, Mapping
from typing import Any

import bpy
from bpy.types import ID, Collection, Modifier, Object

_NESTING = 3  # How deep a modifier's settings lie: properties, inputs, socket, value.
_NOT_SETTINGS = {"rna_type", "name", "is_active", "show_expanded", "node_group"}


def deep_copy(block: Any, copies: dict[Any, Any]) -> Any:
    """A copy with its own data, collections and node groups. `copies` gathers them, by original.

    A linked block can't be edited, so it stands for itself. Call `relink` on the objects after.
    """
    if block is None or block.library or block in copies:
        return copies.get(block, block)
    copy = copies[block] = block.copy()
    copy.use_fake_user = False
    copy.asset_clear()
    if isinstance(block, Object):
        if block.data:
            copy.data = deep_copy(block.data, copies)
        if block.instance_collection:
            copy.instance_collection = deep_copy(block.instance_collection, copies)
        for modifier in (each for each in copy.modifiers if each.type == "NODES"):
            modifier.node_group = deep_copy(modifier.node_group, copies)
    elif isinstance(block, Collection):
        for held in (copy.objects, copy.children):
            for member in held[:]:
                held.unlink(member)
                held.link(deep_copy(member, copies))
    elif isinstance(block, bpy.types.NodeTree):
        for node in (each for each in copy.nodes if each.type == "GROUP"):
            node.node_tree = deep_copy(node.node_tree, copies)
    return copy


def relink(obj: Object, copies: Mapping[Any, Any]) -> None:
    """Make a copy hang from, and be shaped by, the copies of what its original refers to."""
    if obj.parent in copies:
        inverse, kind = obj.matrix_parent_inverse.copy(), obj.parent_type
        obj.parent = copies[obj.parent]
        obj.parent_type, obj.matrix_parent_inverse = kind, inverse
    for user in (*obj.modifiers, *obj.constraints):
        for owner, name, value in settings_of(user, user):
            if isinstance(value, ID) and value in copies:
                assign(owner, name, copies[value])


def settings_of(source: Any, target: Any, depth: int = 0) -> Iterator[tuple[Any, str, Any]]:
    """Each value of a modifier or a constraint, with where it goes in `target`, one of its kind.

    A name in brackets is a custom property's, as Geometry Nodes' inputs are.
    """
    for setting in source.bl_rna.properties:
        name = setting.identifier
        if name in _NOT_SETTINGS or setting.type == "COLLECTION" or not hasattr(target, name):
            continue
        value = getattr(source, name)
        if not setting.is_readonly:
            yield target, name, value
        elif setting.type == "POINTER" and depth < _NESTING and not isinstance(value, ID):
            inner = getattr(target, name)
            yield from settings_of(value, inner, depth + 1) if value and inner else ()
    if _has_custom_inputs(source):
        yield from ((target, f"[{key}]", value) for key, value in source.items() if key in target)


def value_of(owner: Any, name: str) -> Any:
    return owner[name[1:-1]] if name.startswith("[") else getattr(owner, name)


def assign(owner: Any, name: str, value: Any) -> None:
    if name.startswith("["):
        owner[name[1:-1]] = value
    else:
        setattr(owner, name, value)
    owner.id_data.update_tag()


def _has_custom_inputs(source: Any) -> bool:
    """Newer Blenders keep a node group's inputs under `properties` instead."""
    is_nodes = isinstance(source, Modifier) and source.type == "NODES"
    return is_nodes and not hasattr(source, "properties")
