"""What the user would be shown, without a window to show it in."""

import bpy

from pvpp_addon.ui import registry
from pvpp_addon.ui.overlay.layers import sketch_of


def overlay_texts():
    sketch = sketch_of(bpy.context)
    return [str(item.text) for item in (*sketch.banners, *sketch.pins) if item.text]


def panels():
    """The labels of the panels on show, from the top down."""
    found = [cls for module in registry.modules() for cls in registry.classes(module)]
    shown = [
        cls
        for cls in found
        if issubclass(cls, bpy.types.Panel) and (not hasattr(cls, "poll") or cls.poll(bpy.context))
    ]
    titled = (cls for cls in shown if "HIDE_HEADER" not in getattr(cls, "bl_options", ()))
    return [cls.bl_label for cls in sorted(titled, key=lambda cls: getattr(cls, "bl_order", 0))]


def undo_step():
    """Without a window, Blender pushes no step by itself."""
    bpy.ops.ed.undo_push(message="Step")
