"""Bringing the objects into line with a layout, and leaving alone those that already are."""

from bpy.types import Scene

from ....blender.pieces.arrange import show
from ....model import Ghost, Layout, Piece
from ....shapes.catalogue import mesh_of


def differences(before: Layout, after: Layout) -> tuple[str, ...]:
    """The ids of the pieces that were added, removed, moved or reshaped."""
    old, new = ({p.id: _essence(layout, p) for p in layout.pieces} for layout in (before, after))
    return tuple(key for key in old | new if old.get(key) != new.get(key))


def rearrange(scene: Scene, before: Layout, after: Layout) -> None:
    """Show the pieces that differ, and all waiting ones, whose places depend on each other."""
    if changed := differences(before, after):
        show(scene, after, only={*changed, *(p.id for p in after.pieces if p.pose is None)})


def _essence(layout: Layout, piece: Piece) -> object:
    return piece if isinstance(piece, Ghost) else (mesh_of(layout, piece), piece.pose)
