"""The tiles of every mode: the way out, the settings, work in progress, and the piece in hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bpy.types import Context

from ...blender.scene.snapshot import HallSnapshot
from ...model import Message, Progress
from .. import preferences
from ..core import work
from ..core.mode import mode_of
from ..core.session import session
from ..overlay.sketch import BAD, GOOD, LAMP
from ..placing.controls import Control
from ..placing.hand import Held
from ..placing.using import use
from .icons import Icon
from .palette import BRASS, IVORY, ROSE
from .screen import Screen
from .stage import Effect
from .tiles import Action, Portrait, Run, Style, Tile
from .window import clicks, framing, status
from .zones import GAP, Rect

_CONTROL_ICONS = {
    Control.TURN_LEFT: Icon.TURN_LEFT,
    Control.TURN_RIGHT: Icon.TURN_RIGHT,
    Control.TIP_BACK: Icon.TIP_BACK,
    Control.TIP_SIDEWAYS: Icon.TIP_SIDEWAYS,
    Control.LEAN: Icon.LEAN,
    Control.ON_TOP: Icon.ON_TOP,
    Control.CANCEL: Icon.CROSS,
}
_IN_THE_HALL = Message("Click in the hall to put it down")
_MENU_WIDTH, _MENU_ROW = 320.0, 56.0
_CONTROL_WIDTH, _CONTROL_TEXT = 112.0, 15.0


def add_common_tiles(screen: Screen, snapshot: HallSnapshot) -> None:
    zones = screen.zones
    if progress := work.progress():
        _show_progress(screen, progress)
    way_out = Run("leave_play_view")
    tip = Message("Leave the play view. You can play on in the sidebar")
    screen.tiles.append(
        Tile(zones.way_out, Icon.LEAVE, Message("Back to Blender"), Style.BUTTON, way_out, tip)
    )
    if session.play.is_menu_open:
        _show_menu(screen, snapshot)
    reframe, mute, menu = zones.settings.columns(3)
    if screen.view is None and not framing.is_framed(screen.board_camera, zones):
        tip = Message("See the whole hall again")
        screen.tiles.append(
            Tile(reframe, Icon.HOME, None, Style.BUTTON, framing.frame, tip, glows=True)
        )
    is_heard = preferences.get().sound
    icon, tip = (Icon.SOUND, Message("Mute")) if is_heard else (Icon.MUTED, Message("Sound"))
    screen.tiles.append(Tile(mute, icon, None, Style.BUTTON, _toggle_sound, tip))
    screen.tiles.append(Tile(menu, Icon.MENU, None, Style.BUTTON, _toggle_menu, Message("Menu")))


def show_held(screen: Screen, held: Held) -> None:
    """Show the piece, whether it may stay there, and its controls."""
    preview, zones, stage = held.preview, screen.zones, screen.stage
    is_waiting = clicks.is_on_a_button(screen)
    if preview is None:
        text, ink = Message("Click to put it back"), None
    elif preview.refusal:
        text, ink = preview.refusal, BAD
    else:
        usual = _IN_THE_HALL if is_waiting else Message("Click to put it here")
        text = preview.remark or screen.advice or usual
        ink = LAMP if preview.remark else GOOD
    effect = Effect(ink, opacity=1.0 if preview and not preview.refusal else 0.6)
    screen.stage = replace(
        stage,
        layout=stage.layout.with_poses({held.piece.id: held.pose}),
        effects={**stage.effects, held.piece.id: effect},
    )
    icon = Icon.UNDO if preview is None else Icon.CROSS if preview.refusal else Icon.TICK
    icon = Icon.BULB if ink is LAMP else icon  # Coach's own. A tick would gainsay a warning.
    screen.tiles = [tile for tile in screen.tiles if tile.rect != zones.caption]
    screen.tiles.append(
        Tile(zones.caption, icon, text, Style.CARD, ink=ROSE if ink is BAD else None)
    )
    _show_controls(screen, held)


def _show_controls(screen: Screen, held: Held) -> None:
    """Its card stays where it was clicked, so that a second click there does no harm."""
    tray, controls = screen.zones.tray, [each for each in held.controls if each in _CONTROL_ICONS]
    rects = tray.columns(len(controls), _CONTROL_WIDTH)
    if held.card and tray.holds(*held.card.centre):
        rects = _beside(held.card, tray, len(controls))
        portrait = Portrait(held.handling.layout, held.piece.id)
        screen.tiles.append(
            Tile(held.card, portrait, None, Style.CARD, _remind, _IN_THE_HALL, IVORY)
        )
    for rect, control in zip(rects, controls, strict=True):
        icon, action = _CONTROL_ICONS[control], partial(use, control=control)
        tip = Message("{key}: {action}", key=control.key, action=control.label)
        lit = BRASS if held.is_on(control) else None
        screen.tiles.append(
            Tile(rect, icon, control.label, Style.BUTTON, action, tip, lit, _CONTROL_TEXT)
        )


def _beside(card: Rect, tray: Rect, count: int) -> list[Rect]:
    """Places in the tray to the left and right of a card, as wide as they can be."""

    def step(on_left: int) -> float:
        sides = (card.left - tray.left, on_left), (tray.right - card.right, count - on_left)
        return min(_CONTROL_WIDTH + GAP, *(room / number for room, number in sides if number))

    on_left = max((0, count, *range(count - 1, 0, -1)), key=step)
    pitch = step(on_left)
    lefts = [card.left - pitch * n for n in range(on_left, 0, -1)]
    lefts += [card.right + GAP + pitch * n for n in range(count - on_left)]
    return [Rect(left, tray.top, pitch - GAP, tray.height) for left in lefts]


def _remind(context: Context) -> None:
    status.cue(_IN_THE_HALL)


def _show_progress(screen: Screen, progress: Progress) -> None:
    """It takes the caption's place, and so covers nothing."""
    rect = screen.zones.caption
    screen.tiles[:] = [tile for tile in screen.tiles if tile.rect != rect]
    text = Message("{doing}. Press Esc to stop", doing=progress.doing)
    width = (rect.width - 2 * GAP) * max(progress.fraction, 0.03)
    done = Rect(rect.left + GAP, rect.bottom - 10, width, 6)
    screen.tiles.append(Tile(rect, None, text, Style.CARD, Run("stop")))
    screen.tiles.append(Tile(done, style=Style.CARD, ink=BRASS))


def _show_menu(screen: Screen, snapshot: HallSnapshot) -> None:
    is_still = not preferences.get().motion
    motion = Message("Turn Motion On") if is_still else Message("Turn Motion Off")
    entries: list[tuple[Icon, Message, Action]] = [
        (Icon.VIEW_LEFT, Control.VIEW_LEFT.label, _walk(-1)),
        (Icon.VIEW_RIGHT, Control.VIEW_RIGHT.label, _walk(1)),
        (Icon.PLAY if is_still else Icon.SKIP, motion, _toggle_motion),
        (Icon.PERSON, Message("New Game…"), Run("new_game")),
    ]
    if not snapshot.is_being_solved:
        entries.append((Icon.BULB, Message("Solve a Puzzle"), Run("next_puzzle")))
    if leave_button := mode_of(snapshot).leave_button:
        entries.append((Icon.CROSS, leave_button.label, Run("leave_mode")))
    corner, height = screen.zones.settings, len(entries) * (_MENU_ROW + GAP) + GAP
    card = Rect(corner.right - _MENU_WIDTH, corner.bottom + GAP, _MENU_WIDTH, height)
    screen.tiles.append(
        Tile(screen.zones.whole, style=Style.SHEET, action=_toggle_menu, opacity=0.5)
    )
    screen.tiles.append(Tile(card, style=Style.CARD))
    for rect, (icon, text, action) in zip(card.inset(GAP).rows(len(entries)), entries, strict=True):
        screen.tiles.append(Tile(rect, icon, text, Style.BUTTON, action))


def _walk(quarter_turns: int) -> Callable[[Context], None]:
    def walk(context: Context) -> None:
        session.play.is_menu_open = False
        framing.frame(context, quarter_turns)

    return walk


def _toggle_sound(context: Context) -> None:
    preferences.change(sound=not preferences.get().sound)


def _toggle_motion(context: Context) -> None:
    """Nothing moves just now, so the change has to be told."""
    is_on = not preferences.get().motion
    preferences.change(motion=is_on)
    session.play.is_menu_open = False
    status.cue(Message("Motion is on") if is_on else Message("Motion is off"))


def _toggle_menu(context: Context) -> None:
    session.play.is_menu_open = not session.play.is_menu_open
