"""A `Window` whose mouse and keys are the X server's own, sent by xdotool.

Simulated events skip part of Blender's input handling, such as its emulated middle button.
"""

import subprocess

import bpy

from tests.windowed import sidebar
from tests.windowed.window import Window

_BUTTONS = {"LEFTMOUSE": 1, "MIDDLEMOUSE": 2, "RIGHTMOUSE": 3}
_BUTTONS |= {"WHEELUPMOUSE": 4, "WHEELDOWNMOUSE": 5}
_KEYS = {"ESC": "Escape", "RET": "Return", "DEL": "Delete", "SPACE": "space", "TAB": "Tab"}
_KEYS |= {f"{way.upper()}_ARROW": way for way in ("Left", "Right", "Up", "Down")}
_KEYS |= {"HOME": "Home", sidebar.IDLE_KEY: "Insert"}
_KEYS |= {sidebar.PROBE_KEY: "Pause"}
_MODIFIERS = {"ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L", "oskey": "Super_L"}
_MOST_ESCAPES = 6


class TEST_OT_ping(bpy.types.Operator):
    """Reached through the keymap, and so only if nothing holds on to the window's input."""

    bl_idname, bl_label = "test.ping", "Ping"
    count = 0

    def execute(self, context):
        TEST_OT_ping.count += 1
        return {"FINISHED"}


class RealWindow(Window):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._commands = []
        bpy.utils.register_class(TEST_OT_ping)
        keymap = bpy.context.window_manager.keyconfigs.addon.keymaps.new(name="Window")
        keymap.keymap_items.new(TEST_OT_ping.bl_idname, sidebar.PROBE_KEY, "PRESS", any=True)

    def flush(self):
        if self._commands:
            subprocess.run(["xdotool", *map(str, self._commands)], check=True, timeout=60)
            self._commands.clear()

    def down(self, key, **modifiers):
        """Press a key or a mouse button, and keep it down."""
        self._send(key, "PRESS", **modifiers)
        yield from self.settle()

    def up(self, key, **modifiers):
        self._send(key, "RELEASE", **modifiers)
        yield from self.settle()

    def press(self, key, **modifiers):
        """The window is redrawn while a mouse button is down, as it is under a finger."""
        self._send(key, "PRESS", **modifiers)
        if key.endswith("MOUSE") and not key.startswith("WHEEL"):
            yield from self.settle()
        yield from self.up(key, **modifiers)

    def double_click_on(self, pixel):
        """At a slow hand's pace, however long Blender takes over the first half."""
        inputs = bpy.context.preferences.inputs
        usual, inputs.mouse_double_click_time = inputs.mouse_double_click_time, 1000
        yield from self.move(pixel)
        yield from self.move(pixel)
        with subprocess.Popen(["xdotool", "click", "--repeat", "2", "--delay", "300", "1"]) as hand:
            yield from self.wait_until(lambda: hand.poll() is not None)
        inputs.mouse_double_click_time = usual

    def answers(self):
        """Whether a key arrives, at the latest once Esc has closed every tool, menu and dialog."""
        before = TEST_OT_ping.count
        for _ in range(_MOST_ESCAPES):
            yield from self.press(sidebar.PROBE_KEY)
            if TEST_OT_ping.count > before:
                return True
            yield from self.press("ESC")
        return False

    def use_keymap(self, name, *, right_click_select=False, emulate_middle_button=False):
        """`name` is "Blender" or "Industry_Compatible"."""
        bpy.utils.keyconfig_set(bpy.utils.preset_find(name, "keyconfig"))
        if name == "Blender":
            preferences = bpy.context.window_manager.keyconfigs.active.preferences
            preferences.select_mouse = "RIGHT" if right_click_select else "LEFT"
        bpy.context.preferences.inputs.use_mouse_emulate_3_button = emulate_middle_button
        yield from self.settle()

    def start_afresh(self):
        """An empty scene, in a viewport that fills the window."""
        path = self.folder / "empty.blend"
        if not path.exists():
            bpy.data.batch_remove(bpy.data.objects)
            with self.in_view():
                bpy.ops.screen.screen_full_area()
            yield from self.settle()
            with self.in_view():
                bpy.ops.wm.save_as_mainfile(filepath=str(path))
        bpy.ops.wm.open_mainfile(filepath=str(path))
        yield from self.settle()
        yield from self.open_sidebar()

    def run(self, name, **properties):
        """One of the add-on's operators, as a script would call it, with its undo step."""
        with self.in_view():
            assert getattr(bpy.ops.pvpp, name)("EXEC_DEFAULT", True, **properties) == {"FINISHED"}

    def hide_the_lobby(self):
        """It has most of the triangles, and takes no clicks."""
        for obj in self.window.view_layer.objects:
            if obj.type == "MESH" and obj.hide_select and obj.visible_get():
                obj.hide_set(True)

    def _send(self, kind, value, at=None, **modifiers):
        if kind == "MOUSEMOVE":
            x, y = at or self._mouse
            self._commands += ["mousemove", x, self.window.height - 1 - y]
            return
        way = "down" if value == "PRESS" else "up"
        names = [_MODIFIERS[name] for name, is_down in modifiers.items() if is_down]
        steps = [[f"key{way}", "--delay", 0, name] for name in names]
        if kind in _BUTTONS:
            steps.append([f"mouse{way}", _BUTTONS[kind]])
        else:
            steps.append([f"key{way}", "--delay", 0, _KEYS.get(kind, kind.lower())])
        for step in steps if value == "PRESS" else reversed(steps):
            self._commands += step
