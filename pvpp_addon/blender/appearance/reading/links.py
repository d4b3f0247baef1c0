"""Following a node tree's links, through reroutes, muted nodes and groups."""

from dataclasses import dataclass
from typing import Any

from ..images import image_key

# The settings that the reader looks at, on any node that has them.
_SETTINGS = (
    *("mute", "operation", "blend_type", "data_type", "use_clamp", "clamp_result", "mode"),
    *("extension", "interpolation", "projection", "vector_type", "is_active_output"),
    *("uv_map", "layer_name", "attribute_name"),
)


@dataclass(frozen=True)
class Socket:
    """A socket, and the group nodes that it lies within, from the outermost."""

    socket: Any
    groups: tuple[Any, ...] = ()

    @property
    def node(self) -> Any:
        return self.socket.node

    def input(self, key: str | int) -> "Socket":
        """An input of the same node, by identifier or number."""
        inputs = self.node.inputs
        return Socket(inputs[key] if isinstance(key, int) else _named(inputs, key), self.groups)

    def source(self) -> "Socket":
        """The output that feeds this input, or else the input whose own value counts."""
        link = next((it for it in self.socket.links if it.is_valid and not it.is_muted), None)
        if link is None:
            return self
        node, output, groups = link.from_node, link.from_socket, self.groups
        if node.mute or node.type == "REROUTE":
            through = (it.from_socket for it in node.internal_links if it.to_socket == output)
            onward = node.inputs[0] if node.type == "REROUTE" else next(through, None)
        elif node.type == "GROUP":
            end = node.node_tree and active_node(node.node_tree, "GROUP_OUTPUT")
            onward, groups = end and _named(end.inputs, output.identifier), (*groups, node)
        elif node.type == "GROUP_INPUT" and groups:
            onward, groups = _named(groups[-1].inputs, output.identifier), groups[:-1]
        else:
            return Socket(output, groups)
        return Socket(onward, groups).source() if onward else self


def active_node(tree: Any, kind: str) -> Any:
    nodes = (node for node in tree.nodes if node.type == kind)
    return max(nodes, key=lambda node: node.is_active_output, default=None)


def tree_key(tree: Any) -> object:
    """A value that changes with anything in the tree that the reader looks at."""
    ends = ((link.from_socket, link.to_socket) for link in tree.links if not link.is_muted)
    links = sorted(tuple(f"{end.node.name}/{end.identifier}" for end in pair) for pair in ends)
    return tuple(_node_key(node) for node in sorted(tree.nodes, key=lambda n: n.name)), tuple(links)


def _node_key(node: Any) -> object:
    sockets = node.outputs if node.type in ("RGB", "VALUE") else node.inputs
    values: list[Any] = [getattr(socket, "default_value", None) for socket in sockets]
    ramp, image = getattr(node, "color_ramp", None), getattr(node, "image", None)
    return (
        node.type,
        tuple(getattr(node, name, None) for name in _SETTINGS),
        tuple(tuple(value) if hasattr(value, "__len__") else value for value in values),
        ramp and (ramp.interpolation, *((it.position, *it.color) for it in ramp.elements)),
        image and image_key(image),
        node.type == "GROUP" and node.node_tree and tree_key(node.node_tree),
    )


def _named(sockets: Any, identifier: str) -> Any:
    return next((socket for socket in sockets if socket.identifier == identifier), None)
