"""A person at a real Blender window. Every action is a generator: write `yield from`."""

import subprocess
import time

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d

from tests.windowed import internals, sidebar

_DIGITS = ("ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE")
_KEYS = {".": "PERIOD", "-": "MINUS", " ": "SPACE", "/": "SLASH"}
_KEYS |= {str(digit): key for digit, key in enumerate(_DIGITS)}
_SLIDE = 0.3  # Seconds: how long Blender's panels take to reach their places.


class Window:
    """`folder` is for the scenario's own files."""

    def __init__(self, name, folder, screenshots):
        self.name, self.folder, self.screenshots = name, folder, screenshots
        self._mouse = (0, 0)

    # What is there. Nothing of Blender's is kept, since undo and load would free it.

    module = staticmethod(internals.module)

    @property
    def window(self):
        return bpy.context.window_manager.windows[0]

    @property
    def area(self):
        return next(area for area in self.window.screen.areas if area.type == "VIEW_3D")

    def region(self, kind="WINDOW"):
        return next(region for region in self.area.regions if region.type == kind)

    def in_view(self, kind="WINDOW"):
        """`with window.in_view():` gives `bpy.context` the viewport."""
        return bpy.context.temp_override(
            window=self.window, area=self.area, region=self.region(kind)
        )

    def reading(self):
        """The add-on's own reading of the hall, or None."""
        with self.in_view():
            return internals.reading()

    def sketch(self):
        with self.in_view():
            return internals.sketch()

    def overlay_texts(self):
        sketch = self.sketch()
        return [str(item.text) for item in (*sketch.banners, *sketch.pins) if item.text]

    def panel_text(self):
        """`text = yield from window.panel_text()`: all that the sidebar says, on one line."""
        yield from self._redraw_sidebar()
        return " ".join(filter(None, (item.get("draw_string") for item in sidebar.items())))

    def pixel(self, point):
        """Where a point of the hall is in the window."""
        at = self.pixel_if_ahead(point)
        assert at is not None, f"{point} is behind the view"
        return at

    def pixel_if_ahead(self, point):
        region = self.region()
        world = (self.reading().to_world @ [*point, 1])[:3]
        if self.is_in_play_view():  # Its view is in hall coordinates.
            world = np.array(point)
        at = location_3d_to_region_2d(region, region.data, world.tolist())
        return None if at is None else (region.x + at.x, region.y + at.y)

    def file_browser(self):
        return next((a for a in self.window.screen.areas if a.type == "FILE_BROWSER"), None)

    def sidebar_outline(self):
        """Equal for two sidebars whose buttons are in the same places. None in the play view."""
        sidebar.drawn.clear()
        self.region("UI").tag_redraw()
        yield from self.settle()  # With every panel folded, nothing would come to wait for.
        if self.is_in_play_view():  # An earlier click has led there meanwhile.
            return None
        scrolled = round(self.region("UI").view2d.region_to_view(0, 0)[1])
        return (
            self.region("UI").width,
            scrolled,
            *(item.get("operator") for item in sidebar.items()),
        )

    # Mouse and keys.

    def flush(self):
        """Called at each `yield`, to send the events that wait."""

    def move(self, pixel, **modifiers):
        self._mouse = (round(pixel[0]), round(pixel[1]))
        self._send("MOUSEMOVE", "NOTHING", **modifiers)
        yield

    def press(self, key, **modifiers):
        """Tap a key or a mouse button where the mouse is: `press("Z", ctrl=True)`."""
        self._send(key, "PRESS", **modifiers)
        if key.endswith("MOUSE"):
            yield
        self._send(key, "RELEASE", **modifiers)
        yield from self.settle()

    def type(self, text):
        for letter in text:
            key = _KEYS.get(
                letter, letter.upper() if letter.isascii() and letter.isalpha() else "A"
            )
            self._send(key, "PRESS", unicode=letter)
            self._send(key, "RELEASE")
        yield

    def move_to(self, point):
        """Hover over a point of the hall."""
        yield from self.move(self.pixel(point))

    def click_at(self, point, button="LEFTMOUSE"):
        yield from self.move_to(point)
        yield from self.press(button)

    def drag(self, start, end, button="LEFTMOUSE", steps=3):
        """From one point of the hall to another, with the button held."""
        path = np.linspace(self.pixel(start), self.pixel(end), steps + 1)
        yield from self.move(path[0])
        self._send(button, "PRESS")
        for pixel in path[1:]:
            yield from self.move(pixel)
        self._send(button, "RELEASE")
        yield from self.settle()

    def click_late(self, point, moved_on):
        """A click whose release has the mouse's later place, as without the focus."""
        yield from self.move_to(point)
        self._send("LEFTMOUSE", "PRESS")
        yield
        self._send("LEFTMOUSE", "RELEASE", at=[round(each) for each in self.pixel(moved_on)])
        yield from self.settle()

    def grab(self, start, end):
        """Blender's own G on the selection, level, from one point of the hall to another."""
        yield from self.move_to(start)
        yield from self.press("G")
        yield from self.press("Z", shift=True)
        yield from self.move_to(end)
        yield from self.press("LEFTMOUSE")

    def undo(self, *, redo=False):
        yield from self.move(self._view_centre())
        yield from self.press("Z", ctrl=True, shift=redo)

    # The play view.

    def is_in_play_view(self):
        with bpy.context.temp_override(window=self.window):
            return internals.is_in_play_view()

    def screen(self):
        """The play view's last frame."""
        return internals.play_state().drawn

    def wait_for_play_view(self):
        """Until it is on show, and nothing in it moves."""
        yield from self.wait_until(
            lambda: self.is_in_play_view() and self.screen() and not self.screen().timeline.running
        )

    def wait_for_workspace(self):
        """If the play view is being entered, until it is drawn."""
        if self.is_in_play_view() and not self.screen():
            yield from self.wait_until(lambda: self.screen() or not self.is_in_play_view())

    def leave_play_view(self):
        """Go on in the sidebar."""
        yield from self.wait_until(lambda: self.is_in_play_view() and self.screen())
        yield from self.click_tile("leave_play_view")
        yield from self.wait_until(lambda: not self.is_in_play_view())

    def tile(self, what, **properties):
        """The topmost tile with this text, tip, icon's name or operator, or None."""
        for tile in self.screen().tiles[::-1]:
            given = dict(getattr(tile.action, "properties", {}))
            if what in internals.tile_names(tile) and properties.items() <= given.items():
                return tile
        return None

    def tile_pixel(self, tile):
        region, scale, (x, y) = self.region(), self.screen().zones.scale, tile.rect.centre
        return region.x + x * scale, region.y + region.height - y * scale

    def click_tile(self, what, **properties):
        """Wait for a tile, and click it, late enough not to make a double click."""
        yield from self.wait_until(lambda: self.tile(what, **properties))
        tile = self.tile(what, **properties)
        pixel = self.tile_pixel(tile)
        yield from self.wait_until(lambda: not internals.is_echo(*tile.rect.centre))
        yield from self.click_on(pixel)

    # The sidebar.

    def click(self, button, **properties):
        """A button, by its label, its operator ("pvpp.choose_door", door="S4") or its property."""
        yield from self.click_on((yield from self.find(button, **properties)))

    def unfold(self, label):
        """Open a panel that starts closed."""
        _, y = yield from self.find("test.header", panel=label)
        yield from self.click_on((self.region("UI").x + self.region("UI").width / 3, y))

    def find(self, button, **properties):
        """The pixel at the middle of a button. The sidebar is scrolled to it if need be."""
        yield from self._redraw_sidebar()
        matches = self._matcher(button, properties)
        yield from self._let_panels_slide()
        for scroll in (None, "HOME", "PAGE_DOWN", "PAGE_DOWN", "PAGE_DOWN"):
            if scroll:
                yield from self._scroll(scroll)
            for columns in (2, 12):
                found = [entry for entry in (yield from self.feel(columns)) if matches(entry[0])]
                if found:
                    same = [(x, y) for what, x, y in found if what == found[0][0]]
                    # Over a label, Blender still names the last button: trust the first column.
                    near = [(x, y) for x, y in same if x == same[0][0] and same[0][1] - y < 20]
                    return near[len(near) // 2]
        offered = sorted({what for what, _, _ in sidebar.felt})
        raise AssertionError(f"No button {button!r} {properties}. The sidebar has {offered}")

    def open_sidebar(self):
        """Done before each scenario, and needed again only if a file brings its own screen."""
        self._instrument()
        yield from self.move(self._view_centre())
        if not self.area.spaces.active.show_region_ui:
            yield from self.press("N")
        yield from self.wait_until(lambda: self.region("UI").active_panel_category != "UNSUPPORTED")
        self.region("UI").active_panel_category = internals.tab_name()
        yield from self._redraw_sidebar()

    def choose_file(self, path):
        """In the file browser that a click has opened."""
        browser = self.file_browser
        yield from self.wait_until(lambda: browser() and browser().spaces.active.params)
        area = browser()
        area.spaces.active.params.directory = bytes(path if path.is_dir() else path.parent)
        if not path.is_dir():
            area.spaces.active.params.filename = path.name
        yield from self.move((area.x + area.width / 2, area.y + area.height / 2))
        yield from self.press("RET")
        yield from self.wait_until(lambda: not browser())

    def reopen(self):
        """Save the .blend and open it again."""
        path = str(self.folder / "reopened.blend")
        with self.in_view():
            bpy.ops.wm.save_as_mainfile(filepath=path)
        bpy.ops.wm.open_mainfile(filepath=path)
        yield from self.settle()
        yield from self.open_sidebar()

    # Time.

    def settle(self):
        """Let Blender handle the events, and redraw."""
        yield
        yield

    def wait_until(self, condition, seconds=120):
        until = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < until, f"Waited {seconds} s in vain"
            yield
        yield from self.settle()

    def wait_for_work(self, seconds=120):
        """Until no long work is in progress."""
        yield from self.wait_until(lambda: not internals.is_working(), seconds)

    def screenshot(self, name):
        """Into out/screenshots/<scenario>-<name>.png."""
        yield from self.settle()
        self.capture(name)

    def draw_plainly(self):
        """Without a graphics card, the redraw is most of an event's cost."""
        system, space = bpy.context.preferences.system, self.area.spaces.active
        system.viewport_aa, system.use_overlay_smooth_wire = "OFF", False
        space.overlay.show_floor = space.overlay.show_axis_x = space.overlay.show_axis_y = False
        space.shading.show_object_outline = space.shading.show_specular_highlight = False

    def picture(self, name):
        """A screenshot that the manual shows, and so with smooth edges."""
        system = bpy.context.preferences.system
        system.viewport_aa, system.use_overlay_smooth_wire = "FXAA", True
        self.area.spaces.active.shading.show_object_outline = True
        yield from self.screenshot(name)
        self.draw_plainly()

    def capture(self, name):
        self.screenshots.mkdir(parents=True, exist_ok=True)
        path = self.screenshots / f"{self.name}-{name}.png"
        # Blender's own screenshot is black under Xvfb.
        subprocess.run(["scrot", "--overwrite", path], check=True, timeout=60)

    def click_on(self, pixel):
        yield from self.move(pixel)  # This only leaves the button that the mouse was on.
        yield from self.move(pixel)
        yield from self.press("LEFTMOUSE")

    def _send(self, kind, value, at=None, **options):
        x, y = at or self._mouse
        self.window.event_simulate(kind, value, x=x, y=y, **options)

    def _view_centre(self):
        region = self.region()
        return (region.x + region.width / 3, region.y + region.height / 2)

    def _instrument(self):
        if not sidebar.TEST_OT_probe.is_registered:
            registry = internals.registry()
            found = [cls for module in registry.modules() for cls in registry.classes(module)]
            registry.unregister()
            sidebar.instrument([cls for cls in found if issubclass(cls, bpy.types.Panel)])
            registry.register()

    def _redraw_sidebar(self):
        sidebar.drawn.clear()
        self.region("UI").tag_redraw()
        yield from self.wait_until(lambda: sidebar.drawn)

    def _let_panels_slide(self):
        """They make way for one that has grown, and the sidebar is redrawn while they do."""
        until = time.monotonic() + _SLIDE
        while sidebar.drawn and time.monotonic() < until:
            sidebar.drawn.clear()
            yield from self.settle()

    def _matcher(self, button, properties):
        labelled = {
            item.get("operator") or item.get("rna", "").partition(".")[2].partition("[")[0]
            for item in sidebar.items()
            if item.get("draw_string") == button
        } - {""}
        wanted = [f"{name}={value!r}".replace('"', "'") for name, value in properties.items()]

        def matches(what):
            is_named = what.startswith(f"bpy.ops.{button}(") or what.rpartition(".")[2] == button
            is_labelled = what in labelled or what.rpartition(".")[2] in labelled
            return (is_named or is_labelled) and all(p in what.replace('"', "'") for p in wanted)

        return matches

    def feel(self, columns):
        """The sidebar's buttons, as (what is there, x, y), from the top down."""
        region = self.region("UI")
        yield from self.move((region.x + region.width / 2, region.y + region.height - 12))
        sidebar.felt.clear()
        with self.in_view("UI"):
            bpy.ops.test.probe("INVOKE_DEFAULT")
        for y in range(region.y + region.height - 8, region.y + 8, -8):
            for x in np.linspace(region.x + 8, region.x + region.width - 30, 2 * columns + 1)[1::2]:
                for key in (sidebar.IDLE_KEY, sidebar.PROBE_KEY):
                    self._send("MOUSEMOVE", "NOTHING", (int(x), y))
                    self._send(key, "PRESS", (int(x), y))
                    self._send(key, "RELEASE", (int(x), y))
        for value in ("PRESS", "RELEASE"):
            self._send(sidebar.IDLE_KEY, value, (int(x), y), shift=True)
        while self._is_running("TEST_OT_probe"):
            yield
        return list(sidebar.felt)

    def _is_running(self, idname):
        return any(operator.bl_idname == idname for operator in self.window.modal_operators)

    def _scroll(self, key):
        region = self.region("UI")
        yield from self.move((region.x + 12, region.y + region.height - 40))
        with self.in_view("UI"):
            for _ in range(4 if key == "HOME" else 1):
                scroll = bpy.ops.view2d.scroll_up if key == "HOME" else bpy.ops.view2d.scroll_down
                scroll(page=True)
        yield from self._redraw_sidebar()
