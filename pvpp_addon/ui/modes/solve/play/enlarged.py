"""One keyhole filling the view, by itself or with a catch."""

from .....blender.scene.snapshot import HallSnapshot
from .....model import Door, Message
from ....play.icons import Icon
from ....play.palette import GLOW, ROSE
from ....play.screen import Screen
from ....play.sounds import Sound
from ....play.stage import Peek, Stage
from ....play.tiles import Action, Ring, Run, Style, Tile
from ....play.zones import Rect
from .. import showing
from ..showing import Catch
from .close_ups import close_up, is_too_faint, lens_icon, ring_round
from .door_inks import door_ink, watching_doors
from .paging import show

_CLOSE_UP = 300.0


def show_enlarged(screen: Screen, snapshot: HallSnapshot, door: Door) -> None:
    doors = watching_doors(snapshot)
    screen.view = Peek(Stage(snapshot.layout), door)
    screen.caption(Message("Through door {door}", door=door.name), door_ink(snapshot, door))
    if len(doors) > 1:
        at = doors.index(door)
        place = Message("{number} of {count}", number=at + 1, count=len(doors))
        _steps(screen, place, show(door=doors[at - 1]), show(door=doors[(at + 1) % len(doors)]))
    _way_back(screen)


def show_catch(screen: Screen, snapshot: HallSnapshot, catch: Catch) -> None:
    layout, whole = snapshot.layout, screen.zones.whole
    peek = screen.view = Peek(Stage(layout), catch.door)
    is_faint = is_too_faint(layout, catch)
    x, y, radius = ring_round(peek, whole, catch, is_faint)
    screen.tiles.append(Tile(Rect.around(x, y, 2 * radius), Ring(), ink=GLOW))
    if is_faint:
        side = screen.zones.left if x > whole.centre[0] else screen.zones.right
        left = side.left if side == screen.zones.left else side.right - _CLOSE_UP
        rect = Rect(left, side.top, _CLOSE_UP, _CLOSE_UP)
        icon = lens_icon(catch)
        screen.tiles += [
            Tile(rect, style=Style.CARD, ink=GLOW),
            *close_up(layout, catch, rect.inset(5)),
            Tile(Rect.around(rect.left + 32, rect.top + 32, 44), icon, style=Style.CARD, ink=GLOW),
        ]
    screen.caption(catch.message(layout), ROSE)
    screen.sounds["catch", catch.number] = Sound.CAUGHT
    if catch.count > 1:
        _steps(screen, catch.place, Run("next_catch", {"backwards": True}), Run("next_catch"))
    _way_back(screen)


def _steps(screen: Screen, place: Message, before: Action, after: Action) -> None:
    back, middle, forth = screen.zones.tray.inset(14).columns(3, widest=110)
    screen.tiles += [
        Tile(back, Icon.BACK, style=Style.BUTTON, action=before, tip=Message("Previous One")),
        Tile(middle, text=place, style=Style.CARD, text_size=22),
        Tile(forth, Icon.NEXT, style=Style.BUTTON, action=after, tip=Message("Next One")),
    ]


def _way_back(screen: Screen) -> None:
    back = show(door=None, is_at_catch=False)
    screen.main_button(Icon.BACK, Message("Back to the Board"), back)
    screen.on_click = lambda *_: showing.change(door=None, is_at_catch=False)
