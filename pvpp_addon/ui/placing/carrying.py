"""The mouse and the keys, for as long as one piece is in the hand."""

import math
import time

from bpy.types import Context, Event

from ...blender.pointers import preferences, scene_of, window_manager
from ...model import Message, PvppError
from ..core import viewport, watch
from ..core.command import Command, Outcome
from ..core.session import session
from ..core.text import show_status
from ..play.cameras import ray_at
from ..play.frame import screen_of
from ..play.window import clicks, framing
from ..sight import keyhole_view
from . import hand, keymap, toolbar
from .controls import TIPS, Control
from .hand import Held
from .keymap import Meaning
from .pointing import Ray
from .resting_place import RestingPlace
from .using import use

_SHORTEST_DRAG = 25  # Pixels. A child's click wanders.
_SAME_PLACE = 10  # Pixels, between the halves of a double click.
_SCROLLING = ("WHEEL", "TRACKPAD", "MOUSEROTATE", "NDOF")
_Place = tuple[float, float]  # In pixels, or in the play view's units.


class Carrying(Command):
    """The modal half of Place Piece, which `carry` begins."""

    def carry(self, context: Context, event: Event, held: Held, *, by_click: bool) -> Outcome:
        self._held = held
        self._pressed_at: _Place | None = None
        if held.is_in_play_view:  # Invoked by an operator, `event` has where the mouse is by now.
            self._pressed_at, self._screen = session.play.mouse, screen_of(context)
        elif by_click:
            self._pressed_at = event.mouse_x, event.mouse_y
        self._moved_to = self._pressed_at
        self._first_grip, self._resting = held.grip, RestingPlace()
        self._taken_at: _Place | None = (event.mouse_x, event.mouse_y)  # Until the mouse leaves.
        keyhole_view.leave(context)
        show_status(_keys(held))
        window_manager().modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        outcome: Outcome = {"CANCELLED", "PASS_THROUGH"}
        try:
            if self._held is session.held and self._held.scene == scene_of(context).session_uid:
                outcome = self._answer(context, event, self._held)
        except PvppError as error:
            outcome = self.refuse(error.message)
        finally:
            if outcome & {"CANCELLED", "FINISHED"}:
                self.cancel(context)
        return outcome

    def cancel(self, context: Context) -> None:
        if self._held is session.held:
            hand.let_go()

    def _answer(self, context: Context, event: Event, held: Held) -> Outcome:
        if event.type.startswith(("TIMER", "WINDOW_DEACTIVATE", "INBETWEEN")):
            return {"PASS_THROUGH"}
        mouse = (event.mouse_x, event.mouse_y)
        control = None
        if held.is_in_play_view:
            ray = self._ray_in_play_view(context, event)
        else:
            ray = viewport.mouse_ray(context, watch.required(context), *mouse)
            control = toolbar.control_at(context, held.controls, *mouse)
        on_gizmo = viewport.is_over_navigation_gizmo(context, *mouse)
        if event.type == "MOUSEMOVE":
            self._moved_to = session.play.mouse if held.is_in_play_view else mouse
            if self._taken_at and math.dist(mouse, self._taken_at) > _SAME_PLACE:
                self._taken_at = None
            return self._follow(context, held, mouse, None if control or on_gizmo else ray, control)
        if held.is_in_play_view and event.type.startswith("WHEEL"):
            return {"RUNNING_MODAL"}
        if event.type.startswith(_SCROLLING) or (event.type == "MIDDLEMOUSE" and not ray):
            # Over a button, Ctrl and the wheel would change its value.
            return {"PASS_THROUGH" if ray or keymap.is_plain(event) else "RUNNING_MODAL"}
        # Our keys never do anything else, not even those that this piece has no use for.
        is_ours = keymap.is_plain(event) and event.type in {each.value for each in Control}
        meanings = set() if is_ours else keymap.meanings(event)
        if held.is_in_play_view and meanings & {Meaning.REFRAME, Meaning.OTHER_TOOL}:
            meanings -= {Meaning.OTHER_TOOL, Meaning.NAVIGATE}
        if ray and (Meaning.NAVIGATE in meanings or (on_gizmo and event.type == "LEFTMOUSE")):
            session.play.is_mouse_followed = False
            return {"PASS_THROUGH"}
        if event.type == "LEFTMOUSE":
            return self._answer_click(context, event, held, ray, control)
        return self._answer_key(context, event, held, meanings)

    def _ray_in_play_view(self, context: Context, event: Event) -> Ray | None:
        """The mouse's ray, unless it is on a button. What was last drawn may be out of date."""
        x, y = clicks.follow_mouse(context, event)
        zones = framing.zones_of(context)
        if event.type != "MOUSEMOVE":  # A move changes no button, and must be cheap.
            self._screen = screen_of(context)
        if clicks.is_on_a_button(self._screen) or not zones.whole.holds(x, y):
            return None
        return ray_at(framing.board_camera(context, zones), zones.whole, x, y)

    def _follow(
        self,
        context: Context,
        held: Held,
        mouse: tuple[int, int],
        ray: Ray | None,
        control: Control | None,
    ) -> Outcome:
        """Follow the mouse. While that is off the hall, the piece waits where it last paused."""
        if control is not held.pointed_control:
            held.pointed_control = control
            watch.redraw()
        was_over_trays = held.preview is None
        if ray:
            hand.follow(context, held, ray)
        place = (held.grip.x, held.grip.y) if ray and held.preview else None
        self._resting.note(mouse, place, time.monotonic())
        if not ray and self._resting.place:
            hand.carry_to(context, held, *self._resting.place)
            if was_over_trays:  # A button that is entered while disabled stays deaf: redraw first.
                return {"RUNNING_MODAL"}
        return {"PASS_THROUGH"}

    def _answer_click(
        self, context: Context, event: Event, held: Held, ray: Ray | None, control: Control | None
    ) -> Outcome:
        pressed_at, self._pressed_at = self._pressed_at, None
        if event.value == "RELEASE" and pressed_at and ray and not control:
            scale = 1 if held.is_in_play_view else preferences().system.ui_scale
            # Without the focus, a window gives a late release the place where the mouse is by now.
            if math.dist(pressed_at, self._moved_to or pressed_at) > _SHORTEST_DRAG * scale:
                hand.follow(context, held, ray)
                return self._drop(context, held)
        if event.value != "PRESS" or not keymap.is_plain(event):
            return {"RUNNING_MODAL"}
        if control:
            return _use(context, event, control)
        if held.is_in_play_view:
            return self._click_in_play_view(context, held, ray)
        if ray is None and self._taken_at:  # Perhaps a double click, which must not empty the hand.
            return {"PASS_THROUGH"}
        if ray is None:
            return self._make_way(context, event, held)
        hand.follow(context, held, ray)
        return self._drop(context, held)

    def _click_in_play_view(self, context: Context, held: Held, ray: Ray | None) -> Outcome:
        """Only a click in the hall puts the piece down: never one on a button."""
        x, y = session.play.mouse
        if clicks.is_echo(x, y):
            return {"RUNNING_MODAL"}
        if ray:
            clicks.expect_echo(x, y)
            hand.follow(context, held, ray)
            return self._drop(context, held)
        if not self._screen.zones.whole.holds(x, y):  # Blender's top bar.
            return {"CANCELLED", "PASS_THROUGH"}
        before = _lasting_state(context)
        if tile := self._screen.tile_at(x, y):
            clicks.click_tile(context, tile)
        if held is session.held:
            return {"RUNNING_MODAL"}
        clicks.expect_echo(x, y)
        # Blender gives no undo step to an operator that runs within this one, so ours must do.
        return {"CANCELLED" if _lasting_state(context) == before else "FINISHED"}

    def _answer_key(
        self, context: Context, event: Event, held: Held, meanings: set[Meaning]
    ) -> Outcome:
        if event.value != "PRESS":
            return {"RUNNING_MODAL"}
        clicks.forget_click()
        if keymap.is_plain(event):
            if event.type == "RIGHTMOUSE":
                return {"CANCELLED"}
            if event.type in {"RET", "NUMPAD_ENTER", "SPACE"}:
                clicks.expect_echo(*clicks.BY_KEY)
                return self._drop(context, held)
            for control in held.controls:
                if event.type == control.value:
                    return _use(context, event, control)
        if Meaning.UNDO in meanings:
            return {"CANCELLED"}
        if meanings & {Meaning.OTHER_TOOL, Meaning.FILE} and not event.type.endswith("MOUSE"):
            return {"CANCELLED", "PASS_THROUGH"}  # Blender's own tool gets the selected piece.
        return {"RUNNING_MODAL"}

    def _make_way(self, context: Context, event: Event, held: Held) -> Outcome:
        """A click on a button or a menu puts the piece down where it shows, and then goes on.

        If it may not stay there, the sidebar waits, lest a turn end without the move.
        """
        if held.grip == self._first_grip or held.preview is None:
            return {"CANCELLED", "PASS_THROUGH"}
        try:
            hand.drop_in_passing(context, held)
        except PvppError as error:
            cause = error.message
            if viewport.is_over_sidebar(context, event.mouse_x, event.mouse_y):
                self.warn(Message("Put the piece down first, or press Esc. {cause}", cause=cause))
                return {"RUNNING_MODAL"}
            self.warn(Message("The piece went back. {cause}", cause=cause))
            return {"CANCELLED", "PASS_THROUGH"}
        return self.attempt(lambda: None) | {"PASS_THROUGH"}

    def _drop(self, context: Context, held: Held) -> Outcome:
        try:
            hand.drop(context, held)
        except PvppError as error:
            self.warn(error.message)
            watch.redraw()
            return {"RUNNING_MODAL"}
        return self.attempt(lambda: None)


def _lasting_state(context: Context) -> object:
    snapshot = watch.current(context)
    return snapshot and (snapshot.stored, snapshot.status)


def _use(context: Context, event: Event, control: Control) -> Outcome:
    if not (event.is_repeat and control in {*TIPS, Control.LEAN, Control.ON_TOP}):
        use(context, control, finely=event.shift)
    return {"RUNNING_MODAL" if session.held else "CANCELLED"}


def _keys(held: Held) -> Message:
    keys = tuple(Message("{key}: {action}", key=c.key, action=c.label) for c in held.controls)
    return Message("Click: Put Down, {keys}", keys=keys)
