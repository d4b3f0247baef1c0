"""The look once all is told: through the keyhole or from above, until the game goes on."""

from functools import partial

from bpy.types import Context

from ......model import Ghost, Message, name_of
from .....overlay.symbols import field_of_view, flag
from .....play.confetti import confetti
from .....play.icons import Icon
from .....play.palette import LEAF, PLAYERS
from .....play.screen import Screen
from .....play.sounds import Sound
from .....play.stage import Effect, Peek
from .....play.tiles import Portrait, Run, Style, Tile
from . import catches, flight
from .showing import ShownLook

_PORTRAIT_WIDTH = 100.0


def show_outcome(screen: Screen, showing: ShownLook) -> None:
    look, picked = showing.look, showing.picked
    screen.on_click = partial(_pick, showing, None)
    _show_hall(screen, showing)
    if picked:
        screen.caption(catches.verdict(showing, picked), PLAYERS[picked.colour])
    elif look.caught:
        screen.caption(Message("Ghosts caught: {count}", count=len(look.caught)))
    else:
        screen.caption(Message("Phew! Nobody is caught"), LEAF)
    screen.tiles.append(_view_button(screen, showing))
    if boxed := set(look.caught) & set(showing.after.boxed):
        screen.tiles.append(catches.box_tile(screen, showing, len(boxed)))
    rects = screen.zones.tray.columns(len(showing.seen), _PORTRAIT_WIDTH)
    for ghost, rect in zip(showing.seen, rects, strict=True):
        is_picked, name = ghost == picked, name_of(showing.layout, ghost, distinct=True)
        pick = partial(_pick, showing, None if is_picked else ghost)
        portrait = Portrait(showing.layout, ghost.id)
        screen.tiles.append(Tile(rect, portrait, None, Style.BUTTON, pick, name, glows=is_picked))
        screen.tiles += catches.badges(showing, ghost, rect)
    screen.main_button(Icon.PLAY, Message("Continue"), Run("continue_game"), glows=True)
    if not (look.caught or showing.is_known):
        confetti(screen, showing, sound=Sound.SAFE)


def _show_hall(screen: Screen, showing: ShownLook) -> None:
    flown = 1.0
    if showing.flights:
        flown = screen.timeline.progress((showing, "flight", showing.flights), flight.SECONDS)
    if flown < 1:
        down = 1 - flown if showing.is_from_above else flown
        flight.fly(screen, showing.camera(screen.zones), down)
    elif showing.is_from_above:
        _show_from_above(screen, showing)
    else:
        _show_at_keyhole(screen, showing)


def _show_from_above(screen: Screen, showing: ShownLook) -> None:
    glows = {ghost.id: Effect(glow=catches.ink_for(showing, ghost)) for ghost in showing.seen}
    # As a view and not the board, so that those who have fled don't glide away once more.
    screen.stage, screen.view = showing.stage(effects=glows), screen.board_camera
    field_of_view(screen.sketch, showing.layout, showing.look.door, strength=0.28, named=False)
    for ghost in showing.seen:
        ink = catches.ink_for(showing, ghost)
        flag(screen.sketch, showing.layout, ghost, None, ink)
        if sighting := showing.look.sightings.get(ghost.id):
            screen.sketch.line(sighting.ray, ink, 4)


def _show_at_keyhole(screen: Screen, showing: ShownLook) -> None:
    """Those who fled are gone, unless the players have come back to see them."""
    camera, ringed = showing.camera(screen.zones), showing.seen if showing.is_known else ()
    if ghost := showing.picked:
        closeness = screen.timeline.progress((showing, "picked", ghost.id), catches.ZOOM)
        camera, ringed = catches.camera_on(screen, showing, ghost, closeness), (ghost,)
    gone = set(showing.look.caught) - {each.id for each in ringed}
    effects = {ghost.id: showing.effect_on(ghost)} if ghost else {}
    screen.view = Peek(showing.stage(gone, effects), showing.look.door, camera)
    screen.tiles += [catches.ring_round(screen, showing, each, camera) for each in ringed]


def _view_button(screen: Screen, showing: ShownLook) -> Tile:
    def change_view(context: Context) -> None:
        showing.flights, showing.picked = showing.flights + 1, None

    rect = screen.zones.aside.columns(2)[0]
    if showing.is_from_above:
        return Tile(rect, Icon.KEYHOLE, Message("Keyhole"), Style.BUTTON, change_view, text_size=15)
    return Tile(rect, Icon.EYE, Message("From Above"), Style.BUTTON, change_view, text_size=15)


def _pick(showing: ShownLook, ghost: Ghost | None, *_: Context | float) -> None:
    showing.picked = ghost
    if ghost and showing.is_from_above:
        showing.flights += 1
