"""Data that is made for a moment."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.types import ID, BlendData


def blocks_of(data: BlendData) -> Iterator[ID]:
    """Every data-block of a file, of whatever kind."""
    for kind in data.bl_rna.properties:
        if kind.type == "COLLECTION" and kind.identifier != "all_ids":
            yield from getattr(data, kind.identifier)


@contextmanager
def leaving_nothing() -> Iterator[None]:
    """Remove all data-blocks that are made inside. Never yield to the user from there."""
    before = {block.session_uid for block in blocks_of(bpy.data)}
    try:
        yield
    finally:
        made = [block for block in blocks_of(bpy.data) if block.session_uid not in before]
        for scene in [block for block in made if isinstance(block, bpy.types.Scene)]:
            made.remove(scene)
            # Or the renderer's depsgraph outlives its scene, and a later edit can crash Blender.
            scene.render.use_persistent_data = False
            bpy.data.scenes.remove(scene)  # Only this way frees the scene's last render too.
        bpy.data.batch_remove(made)
