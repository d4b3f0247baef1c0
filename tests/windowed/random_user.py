"""A user who clicks, drags and types at random, and what must hold whatever they do.

They keep to the viewport, close every file browser at once, and know no key that saves, quits or
searches. So they can't reach a file or Quit. A link in a button's own menu only goes to the log.
"""

import webbrowser

import bpy
import numpy as np

from tests.windowed import internals

_OUR_KEYS = ("LEFT_ARROW", "RIGHT_ARROW", "UP_ARROW", "DOWN_ARROW", "L", "T", "C", "V", "RET")
_BLENDERS_KEYS = ("G", "R", "S", "W", "E", "X", "DEL", "A", "F", "HOME")
_MAIN_BUTTONS = ("am_i_hidden", "end_turn", "roll_die", "continue_game", "play_bot")
_MAIN_BUTTONS += ("check_puzzle", "test_play")
_SLOW_BUTTONS = ("render_shots", "export", "test.header")
_FADED = 0.4


class RandomUser:
    """Each move, press and release is an event, and is written to `log` with its number."""

    def __init__(self, window, log):
        self.window, self.log = window, log
        self.events = self.events_in_hand = self.pieces_placed = 0
        self._buttons = {}  # By what the sidebar shows.
        self.begin(None)
        webbrowser.open = self.note
        bpy.context.preferences.view.render_display_type = "NONE"  # Or a second window opens.

    def begin(self, chance):
        """After a new scene was set up."""
        self.chance = chance
        self._held = self._stored = None
        self._used_blenders_tools = False

    def act(self):
        weights = {  # With an empty hand, and with a piece in it.
            self.click_button: (6, 3),
            self.click_main_button: (3, 5),
            self.click_piece: (8, 1),
            self.click_floor: (1, 3),
            self.hover: (0, 6),
            self.click_control: (0, 2),
            self.click_anywhere: (1, 1),
            self.open_menu: (0.5, 1),
            self.drag: (2, 1),
            self.navigate: (1, 2),
            self.our_key: (0.5, 2),
            self.blenders_key: (1, 0.5),
            self.undo: (2, 1),
            self.escape: (0.5, 0.5),
        }
        in_hand = internals.held() is not None
        (action,) = self.chance.choices(list(weights), [w[in_hand] for w in weights.values()])
        self.note(action.__name__)
        self.window.hide_the_lobby()
        yield from action()

    def note(self, text):
        print(text, file=self.log, flush=True)

    # Actions.

    def click_main_button(self):
        """The next thing to do, which a person clicks far more often than the rest."""
        yield from self.click_button(_MAIN_BUTTONS)

    def click_button(self, names=("",)):
        """The large buttons at the top most often."""
        if self._tiles():
            yield from self._click_tile(names)
            return
        buttons = [b for b in (yield from self._sidebar_buttons()) if any(n in b[0] for n in names)]
        if buttons:
            what, x, y = buttons[int(len(buttons) * self.chance.random() ** 2)]
            self.note(what)
            yield from self._move((x + 2, y))
            yield from self._click((x, y))
            if "new_game" in what and self.chance.random() < 0.5:
                yield from self._tap("RET")

    def click_piece(self):
        """On it or just beside it."""
        yield from self._click(self._near_a_piece())

    def click_floor(self):
        yield from self._click(self._on_the_floor())

    def hover(self):
        yield from self._move(self._on_the_floor())

    def click_control(self):
        if self._tiles():
            yield from self._click_tile(("TURN", "TIP", "LEAN", "TOP", "VIEW", "CROSS"))
            return
        with self.window.in_view():
            boxes = list(internals.control_boxes().values())
        box, region = self.chance.choice(boxes), self.window.region()
        yield from self._click((region.x + box.x, region.y + box.y + box.height / 2))

    def click_anywhere(self):
        pixel = self._anywhere()
        for _ in range(self.chance.choice((1, 2))):
            yield from self._click(pixel)

    def open_menu(self):
        """The header's first, or the viewport's own."""
        header = self.window.region("HEADER")
        if self.chance.random() < 0.5 and not self._tiles():
            yield from self._click((header.x + 200, header.y + header.height / 2))
        else:
            yield from self._click(self._on_the_floor(), "RIGHTMOUSE")
        yield from self._tap("ESC")

    def drag(self):
        end = self.chance.choice((self._on_the_floor, self._on_the_floor, self._anywhere))()
        yield from self._drag(self._near_a_piece(), end, "LEFTMOUSE")

    def navigate(self):
        button = self.chance.choice(("LEFTMOUSE", "MIDDLEMOUSE", "RIGHTMOUSE", "WHEEL"))
        start = self._on_the_floor()
        if button == "WHEEL":
            yield from self._move(self._anywhere())
            yield from self._tap(self.chance.choice(("WHEELUPMOUSE", "WHEELDOWNMOUSE")))
        else:
            end = np.add(start, [self.chance.randint(-25, 25) for _ in "xy"])
            alt = button != "MIDDLEMOUSE" or self.chance.random() < 0.5
            yield from self._drag(start, end, button, alt=alt)
            if button == "RIGHTMOUSE" and not internals.held():
                yield from self._tap("ESC")

    def our_key(self):
        """With an empty hand some of them open a menu of Blender's."""
        yield from self._tap(self.chance.choice(_OUR_KEYS))
        if not internals.held():
            yield from self._tap("ESC")

    def blenders_key(self):
        self._used_blenders_tools |= not self._tiles()  # In the play view they do nothing.
        yield from self._move(self._on_the_floor())
        yield from self._tap(self.chance.choice(_BLENDERS_KEYS))
        yield from self._move(self._on_the_floor())
        yield from self._tap(self.chance.choice(("RET", "RET", "ESC")))
        yield from self._tap("ESC")

    def undo(self):
        yield from self._tap("Z", ctrl=True, shift=self.chance.random() < 0.4)

    def escape(self):
        yield from self._tap("ESC")

    # What must hold.

    def check(self):
        """After each burst."""
        yield from self._close_file_browser()
        assert (yield from self.window.answers()), "The window no longer answers"
        self._check_placing()
        with self.window.in_view():
            assert internals.why_unreadable() is None, str(internals.why_unreadable())
            assert internals.held() is None, "A piece is in the hand, but no tool is running"
            assert not internals.is_working() or self.window.window.modal_operators
            if internals.mode() == "game":
                assert internals.replayed_moves() == internals.reading().stored.game.moves
            if not self._used_blenders_tools:
                assert not internals.pieces_out_of_place(), str(internals.pieces_out_of_place())
        assert sum("pvpp_came_from" in each for each in bpy.data.workspaces) <= 1
        for obj in bpy.context.scene.objects:
            opacities = [s.material.diffuse_color[3] for s in obj.material_slots if s.material]
            assert not np.isclose(opacities, _FADED).any(), f"{obj.name} was left faded"

    def check_mending(self):
        """What Blender's own tools did to a game or a puzzle can be put back."""
        with self.window.in_view():
            if bpy.context.mode == "OBJECT" and internals.pieces_out_of_place():
                self.window.run("put_back" if internals.mode() == "game" else "restore_puzzle")
                assert not internals.pieces_out_of_place(), str(internals.pieces_out_of_place())

    def _check_placing(self):
        """A piece that has just left the hand is back where it was, or on a legal spot."""
        running = [operator.bl_idname for operator in self.window.window.modal_operators]
        self._used_blenders_tools |= any(name.startswith("TRANSFORM") for name in running)
        was, stored, reading = self._held, self._stored, internals.reading()
        self._held, self._stored = internals.held(), reading and reading.stored
        if was is None or was is self._held or stored != self._stored or self._used_blenders_tools:
            return
        piece = reading.layout.piece(was.piece.id)
        if piece.pose not in (None, was.piece.pose, was.handling.home(piece.id)):
            self.pieces_placed += 1
            problem = internals.placing_problem(piece)
            assert problem is None, str(problem.message)

    # Where to point.

    def _tiles(self):
        """The play view's tiles that do something. None of them while it is not on show."""
        screen = self.window.is_in_play_view() and self.window.screen()
        return [tile for tile in screen.tiles if tile.action] if screen else []

    def _click_tile(self, names):
        named = [t for t in self._tiles() if any(n in str(internals.tile_names(t)) for n in names)]
        tile = self.chance.choice(named or self._tiles())
        self.note(internals.tile_names(tile))
        pixel = self.window.tile_pixel(tile)
        for _ in range(self.chance.choice((1, 1, 1, 2))):
            yield from self._click(pixel)

    def _anywhere(self):
        """Below the headers."""
        region = self.window.region()
        x, y = self.chance.uniform(8, region.width - 35), self.chance.uniform(8, region.height - 70)
        return region.x + x, region.y + y

    def _on_the_floor(self):
        return self._pixel((self.chance.uniform(0, 6), self.chance.uniform(0, 6), 0))

    def _near_a_piece(self):
        if internals.reading() is None or not (objects := internals.piece_objects()):
            return self._anywhere()
        ids = [piece.id for piece in internals.reading().layout.pieces]
        takeable = [key for key in ids if self.chance.random() < 0.1 or internals.may_take(key)]
        obj = objects[self.chance.choice(takeable or sorted(objects))]
        if self._tiles() and not 0 < obj.location.x < 6:  # It waits in the play view's tray.
            return self.window.tile_pixel(self.window.tile("place_piece") or self._tiles()[0])
        x, y = self._pixel(obj.location)
        return x + self.chance.gauss(0, 7), y + self.chance.gauss(4, 7)

    def _pixel(self, point):
        """Anywhere, if the point is out of view."""
        region, sidebar = self.window.region(), self.window.region("UI")
        at = internals.reading() and self.window.pixel_if_ahead(point)
        right = region.x + region.width if self._tiles() else sidebar.x
        if at and region.x + 30 < at[0] < right and 30 < at[1] - region.y < region.height - 90:
            return at
        return self._anywhere()

    def _sidebar_buttons(self):
        """Feeling for them takes a while, so they are remembered."""
        yield from self._close_file_browser()
        if not self.window.area.spaces.active.show_region_ui:  # A drag has pushed it shut.
            self.window.area.spaces.active.show_region_ui = True
            yield from self.window.settle()
        shown = yield from self.window.sidebar_outline()
        if shown is None:
            return []
        if not self._buttons.get(shown):
            felt = yield from self.window.feel(2)
            self._buttons[shown] = [b for b in felt if not any(s in b[0] for s in _SLOW_BUTTONS)]
        return self._buttons[shown]

    # Events.

    def _click(self, pixel, button="LEFTMOUSE"):
        yield from self._move(pixel)
        yield from self._event(self.window.down, button)
        for _ in range(self.chance.choice((0, 0, 0, 0, 0, 0, 0, 12))):  # Timers run meanwhile.
            yield
        yield from self._event(self.window.up, button)

    def _drag(self, start, end, button, **modifiers):
        yield from self._move(start)
        yield from self._event(self.window.down, button, **modifiers)
        yield from self._move(np.mean([start, end], axis=0))
        yield from self._move(end)
        yield from self._event(self.window.up, button, **modifiers)

    def _move(self, pixel):
        yield from self._event(self.window.move, (round(pixel[0]), round(pixel[1])))

    def _tap(self, key, **modifiers):
        yield from self._event(self.window.press, key, **modifiers)

    def _event(self, send, what, **modifiers):
        yield from self._close_file_browser()
        self.events += 1
        self.events_in_hand += internals.held() is not None
        self.note(f"  {self.events}: {send.__name__} {what} {modifiers or ''}")
        yield from send(what, **modifiers)
        yield from self._close_file_browser()
        self._check_placing()

    def _close_file_browser(self):
        while browser := self.window.file_browser():
            with bpy.context.temp_override(window=self.window.window, area=browser):
                bpy.ops.file.cancel()
            yield from self.window.settle()
