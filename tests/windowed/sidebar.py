"""What the sidebar shows, and where. Python can't ask where a button is, so it is felt for.

A column of mouse moves goes down the sidebar, each followed by a key that a probe answers by
asking Blender what is under the mouse. They are all handled between two redraws, so it is quick.
The idle key with Shift ends the probe.
"""

import bpy

PROBE_KEY = "PAUSE"
# One move leaves the old button and a second enters the new. Without a key between, they merge.
IDLE_KEY = "INSERT"

drawn = {}  # By panel: the items of its last drawing.
felt = []  # (what is there, x, y)


class TEST_OT_probe(bpy.types.Operator):
    bl_idname, bl_label = "test.probe", "Probe"

    def invoke(self, context, event):
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context, event):
        if event.type not in {IDLE_KEY, PROBE_KEY}:
            return {"PASS_THROUGH"}
        if event.type == IDLE_KEY or event.value != "PRESS":
            return {"CANCELLED" if event.shift and event.value == "PRESS" else "RUNNING_MODAL"}
        if bpy.ops.ui.copy_python_command_button.poll():
            bpy.ops.ui.copy_python_command_button()
            felt.append((context.window_manager.clipboard, event.mouse_x, event.mouse_y))
        elif context.property:
            felt.append((context.property[1], event.mouse_x, event.mouse_y))
        return {"RUNNING_MODAL"}


class TEST_OT_header(bpy.types.Operator):
    """An invisible button that marks a panel's header for the probe."""

    bl_idname, bl_label = "test.header", "Header"
    panel: bpy.props.StringProperty()


def instrument(panels):
    """Make panels tell what they draw. Blender notes their methods when they are registered."""
    bpy.utils.register_class(TEST_OT_probe)
    bpy.utils.register_class(TEST_OT_header)
    for panel in panels:
        panel.draw = _telling(panel.draw)
        if "DEFAULT_CLOSED" in getattr(panel, "bl_options", ()):
            panel.draw_header_preset = _mark_header


def items():
    """Everything drawn, as dictionaries with `draw_string`, and `operator` or `rna`."""

    def flattened(entries):
        for entry in entries:
            yield from flattened(entry["items"]) if "items" in entry else [entry]

    return [item for entries in drawn.values() for item in flattened(entries)]


def _telling(draw):
    def telling_draw(self, context):
        draw(self, context)
        drawn[self.bl_idname] = self.layout.introspect()

    return telling_draw


def _mark_header(self, context):
    self.layout.operator("test.header", text="", icon="BLANK1", emboss=False).panel = self.bl_label
