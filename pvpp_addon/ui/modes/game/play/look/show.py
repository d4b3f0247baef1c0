"""Which part of a look a frame shows, and the way back up to the board afterwards."""

from dataclasses import dataclass

from bpy.types import Context

from ......blender.pointers import not_none
from ......model import Game
from .....play.screen import Screen
from .....play.stage import Camera
from ...snapshot import GameSnapshot
from . import arrival, flight
from .catches import show_next_catch
from .outcome import show_outcome
from .search import show_search
from .showing import ShownLook


@dataclass(frozen=True)
class _AtBoard:
    """The timeline's key of a frame without a look. After one, the view is leaving its keyhole."""

    game: Game
    keyhole: Camera | None = None


def show_look(screen: Screen, context: Context, game: GameSnapshot) -> None:
    """Fill the whole screen with the look that is on show."""
    showing = _showing(screen, game)
    screen.timeline.keep(showing)
    screen.stage = showing.stage()
    if showing.is_known:
        show_outcome(screen, showing)
    elif not showing.has_arrived and (share := _arrived(screen, showing)) < 1:
        arrival.show_arrival(screen, showing, share * arrival.SECONDS)
    elif not showing.is_revealed:
        show_search(screen, showing)
    elif not show_next_catch(screen, showing):
        show_outcome(screen, showing)


def leave_look(screen: Screen, game: GameSnapshot) -> None:
    """Call it last in each frame without a look: after one, the view flies back up.

    Not after an undo, though, which would be a peek during the turn.
    """
    key = _AtBoard(game.states[-1].game)
    for earlier in screen.timeline.earlier:
        if isinstance(earlier, _AtBoard) and earlier.game == key.game:
            key = earlier
        elif isinstance(earlier, ShownLook) and earlier.game == key.game:
            is_at_keyhole = (earlier.is_revealed or earlier.is_known) and not earlier.is_from_above
            key = _AtBoard(key.game, earlier.camera(screen.zones) if is_at_keyhole else None)
    screen.timeline.keep(key)
    if key.keyhole and (flown := screen.timeline.progress(key, flight.SECONDS)) < 1:
        flight.fly(screen, key.keyhole, 1 - flown)
        screen.on_click = lambda *_: screen.timeline.skip()


def _arrived(screen: Screen, showing: ShownLook) -> float:
    share = screen.timeline.progress(showing, arrival.SECONDS)
    showing.has_arrived = share == 1
    return share


def _showing(screen: Screen, game: GameSnapshot) -> ShownLook:
    """The last frame's showing of this look, or else a new one.

    A look is known if later moves were played, or if the last frame had its move already.
    """
    latest, after = game.states[-1].game, game.states[not_none(game.number)]
    is_known = after.game != latest
    for earlier in screen.timeline.earlier:
        if isinstance(earlier, ShownLook | _AtBoard) and earlier.game == latest:
            if isinstance(earlier, ShownLook) and earlier.after.game == after.game:
                return earlier
            is_known = True
    return ShownLook(latest, not_none(game.look), game.state, after, is_known)
