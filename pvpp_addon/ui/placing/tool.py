"""Place Piece: the mouse and the keys, for as long as one piece is in the hand."""

import math
from dataclasses import replace
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatVectorProperty, StringProperty
from bpy.types import Context, Event, OperatorProperties, UILayout

from ...model.arrays import Floats
from ...model.message import Message, PvppError
from .. import keyhole_view, viewport, watch
from ..command import Command, Outcome
from ..text import show_status, shown
from . import hand, toolbar
from .controls import TIPS, Control
from .hand import Held
from .handling import handling_of, takes_clicks
from .pointing import pieces_in_view
from .turning_view import STEP, turn_view

_SHORTEST_DRAG = 25  # Pixels. A child's click wanders.
_NAVIGATION = ("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "MOUSEROTATE", "NDOF", "NUMPAD", "TIMER")
_VIEW_TURNS = {Control.VIEW_LEFT: -STEP, Control.VIEW_RIGHT: STEP}
_FARTHEST = 1000.0

_key_items: list[tuple[Any, Any]] = []


class PVPP_OT_place_piece(Command):
    """Take this piece: it follows the mouse, and a click puts it down"""

    bl_idname, bl_label = "pvpp.place_piece", "Place Piece"

    piece: StringProperty(
        name="Piece", description="Its id. Empty for the one under the mouse", options={"SKIP_SAVE"}
    )
    location: FloatVectorProperty(
        name="Location",
        description="Where its middle goes, in cells from the south-west corner",
        size=2,
        min=-_FARTHEST,
        max=_FARTHEST,
        options={"SKIP_SAVE"},
    )
    rotation: FloatVectorProperty(
        name="Rotation",
        description="XYZ Euler angles, in degrees",
        min=-360,
        max=360,
        options={"SKIP_SAVE"},
    )
    on_top: BoolProperty(
        name="Lift on Top", description="Stand a ghost on the furniture", options={"SKIP_SAVE"}
    )
    lean: BoolProperty(
        name="Lean on Ghost",
        description="Let furniture rest on ghosts, instead of passing through them",
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> Message | None:
        """What a script leaves out stays as it is."""
        held = hand.take(context, self.piece)
        try:
            grip = replace(held.grip, on_top=self.on_top, lean=self.lean)
            if self.properties.is_property_set("location"):
                grip = replace(grip, x=self.location[0], y=self.location[1])
            if self.properties.is_property_set("rotation"):
                grip = replace(grip, rotation=self.rotation[:])
            if not all(map(math.isfinite, (grip.x, grip.y, *grip.rotation))):
                raise PvppError(Message("A location and a rotation must be ordinary numbers"))
            held.grip = grip
            return hand.drop(context, held)
        finally:
            hand.let_go()

    def invoke(self, context: Context, event: Event) -> Outcome:
        piece_id, clicked = (self.piece, None) if self.piece else _clicked(context, event)
        if not piece_id:
            return {"PASS_THROUGH"}
        try:
            self._held = hand.take(context, piece_id, clicked)
        except PvppError as error:
            if clicked is None:
                return self.refuse(error.message)
            self.report({"WARNING"}, shown(error.message))
            return {"CANCELLED", "PASS_THROUGH"}
        self._pressed_at = None if clicked is None else (event.mouse_x, event.mouse_y)
        keyhole_view.leave(context)
        show_status(_keys(self._held))
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        outcome: Outcome = {"CANCELLED", "PASS_THROUGH"}
        try:
            if self._held is hand.held() and self._held.scene == context.scene.session_uid:
                outcome = self._answer(context, event, self._held)
        except PvppError as error:
            outcome = self.refuse(error.message)
        finally:
            if outcome & {"CANCELLED", "FINISHED"}:
                self.cancel(context)
        return outcome

    def cancel(self, context: Context) -> None:
        if self._held is hand.held():
            hand.let_go()

    def _answer(self, context: Context, event: Event, held: Held) -> Outcome:
        if event.type in {"MOUSEMOVE", "LEFTMOUSE"}:
            return self._answer_mouse(context, event, held)
        if event.value == "PRESS":
            if event.type == "RIGHTMOUSE" or (event.type == "Z" and (event.ctrl or event.oskey)):
                return {"CANCELLED"}
            if event.type in {"G", "R", "S", "TAB"}:  # Blender's own tool gets the selected piece.
                return {"CANCELLED", "PASS_THROUGH"}
            if event.type in {"RET", "NUMPAD_ENTER", "SPACE"}:
                return self._drop(context, held)
            for control in held.controls:
                if event.type == control.value:
                    return _use(context, event, held, control)
        return {"PASS_THROUGH" if event.type.startswith(_NAVIGATION) else "RUNNING_MODAL"}

    def _answer_mouse(self, context: Context, event: Event, held: Held) -> Outcome:
        mouse = (event.mouse_x, event.mouse_y)
        control = toolbar.control_at(context, held.controls, *mouse)
        if control is not held.pointed_control:
            held.pointed_control = control
            watch.redraw()
        ray = None if control else viewport.mouse_ray(context, watch.required(context), *mouse)
        if event.type == "MOUSEMOVE":
            if ray:
                hand.follow(context, held, ray)
            return {"PASS_THROUGH"}
        pressed_at, self._pressed_at = self._pressed_at, None
        if event.value == "RELEASE":
            far = _SHORTEST_DRAG * context.preferences.system.ui_scale
            was_dragged = ray and pressed_at and math.dist(pressed_at, mouse) > far
            return self._drop(context, held) if was_dragged else {"RUNNING_MODAL"}
        if control:
            return _use(context, event, held, control)
        if ray is None:  # A click in the sidebar, say, is meant for what is there.
            return {"CANCELLED", "PASS_THROUGH"}
        hand.follow(context, held, ray)
        return self._drop(context, held)

    def _drop(self, context: Context, held: Held) -> Outcome:
        try:
            report = hand.drop(context, held)
        except PvppError as error:
            self.report({"WARNING"}, shown(error.message))
            watch.redraw()
            return {"RUNNING_MODAL"}
        return self.attempt(lambda: report)


def take_button(layout: UILayout, piece_id: str, text: Message, **options: Any) -> None:
    """A button that puts a piece in the hand."""
    button: OperatorProperties = layout.operator(
        PVPP_OT_place_piece.bl_idname, text=shown(text), translate=False, **options
    )
    button.piece = piece_id


def _use(context: Context, event: Event, held: Held, control: Control) -> Outcome:
    if control is Control.CANCEL:
        return {"CANCELLED"}
    if control in _VIEW_TURNS:
        turn_view(context, _VIEW_TURNS[control])
    elif not (event.is_repeat and control in {*TIPS, Control.LEAN, Control.ON_TOP}):
        hand.adjust(context, held, control, finely=event.shift)
    watch.redraw()
    return {"RUNNING_MODAL"}


def _clicked(context: Context, event: Event) -> tuple[str, Floats | None]:
    """The nearest piece under the mouse that may be taken, even behind one that may not."""
    reading = watch.required(context)
    ray = viewport.mouse_ray(context, reading, event.mouse_x, event.mouse_y)
    if ray is None or not takes_clicks(reading) or keyhole_view.is_on(context):
        return "", None
    under, handling = pieces_in_view(context, reading, ray), handling_of(reading)
    piece_id = min(under, key=lambda key: handling.refusal(key) is not None, default="")
    return piece_id, under.get(piece_id)


def _keys(held: Held) -> Message:
    keys = tuple(Message("{key}: {action}", key=c.key, action=c.label) for c in held.controls)
    return Message("Click: Put Down, {keys}", keys=keys)


def register() -> None:
    """A click on a piece takes it. Any other click passes on to Blender."""
    if keyconfig := bpy.context.window_manager.keyconfigs.addon:
        keymap = keyconfig.keymaps.new(name="Object Mode")
        item = keymap.keymap_items.new(PVPP_OT_place_piece.bl_idname, "LEFTMOUSE", "PRESS")
        _key_items.append((keymap, item))


def unregister() -> None:
    while _key_items:
        keymap, item = _key_items.pop()
        keymap.keymap_items.remove(item)
