"""The watching doors: on the board, live beside it, and filling the view."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from .....blender.scene.snapshot import HallSnapshot
from .....model import Door, Ghost, Layout, Message
from .....shapes.catalogue import body_of
from .....sight.sight import sight_of
from .... import preferences
from ....core.session import session
from ....overlay.sketch import LAMP, SHADE, Ink
from ....overlay.symbols import field_of_view
from ....play.cameras import close_up_camera, peek_camera, project
from ....play.icons import Icon
from ....play.palette import GLOW, IVORY, LEAF, legible_on
from ....play.screen import Screen
from ....play.sounds import Sound
from ....play.stage import Effect, Peek, Stage
from ....play.tiles import Action, Ring, Run, Style, Tile
from ....play.zones import Rect
from .. import attempt, showing
from ..hints.glimpses import Glimpse, glimpses_of
from ..hints.pages import Page
from ..showing import Catch
from .paging import cut_bottom, cut_top, paged, show

# A door's keyhole, its badge and its lines share an ink. More doors than inks all have the first.
_INKS: tuple[Ink, ...] = (
    LAMP,
    (0.25, 0.6, 1.0, 1.0),
    (0.95, 0.4, 0.75, 1.0),
    (0.3, 0.78, 0.35, 1.0),
    (0.6, 0.42, 0.95, 1.0),
    (1.0, 0.52, 0.2, 1.0),
)
_MOST_IN_A_COLUMN, _MOST_ON_A_PAGE = 4, 12
_BADGE, _BADGE_HEIGHT, _BEHIND_THRESHOLD = 44.0, 60.0, 0.72
_SLIVER = 0.3  # A ghost that shows less of itself gets a close-up.
_CLOSE_UP, _LEAST_RING = 300.0, 34.0


def is_covered(snapshot: HallSnapshot) -> bool:
    return preferences.get().covered_keyholes and not attempt.verdict(snapshot)


def show_doors(screen: Screen, snapshot: HallSnapshot, page: Page | None) -> None:
    """Show each door's badge and keyhole, and light the floor that it sees.

    A door that the mouse is on, or whose catch is on show, is lit alone and more strongly. A
    hint's reason has its own lines, and its own keyholes.
    """
    doors, badges = _doors(snapshot), _badge_places(screen, snapshot)
    free = snapshot.stored.required_puzzle.free
    named = page.reason.doors if page and page.reason else ()
    for door, rect in badges.items():
        screen.tiles += _plate(snapshot, door, rect, glows=door in named)
    glimpses = glimpses_of(page, free) if page and not session.held else ()
    _show_glimpses(screen, snapshot, glimpses)
    peeks = {} if glimpses else _peek_places(screen, snapshot)
    for door, rect in peeks.items():
        _show_peek(screen, snapshot, door, rect)
    places = (*badges.items(), *peeks.items())
    lit = [door for door, rect in places if rect.holds(*session.play.mouse)]
    if not lit and (catch := showing.catch(snapshot)):
        lit = [catch.door]
    is_tangle = len(doors) > len(_INKS) or (page and page.reason)
    for door in lit or (() if is_tangle else doors):
        ink, strength = _ink(snapshot, door), 0.45 if lit else 0.26 / max(len(doors), 2)
        field_of_view(screen.sketch, snapshot.layout, door, ink, strength, named=False, width=3)


def _badge_places(screen: Screen, snapshot: HallSnapshot) -> dict[Door, Rect]:
    """On the runner outside each door, where no piece stands."""
    places, room = {}, screen.zones.board.inset(_BADGE / 2)
    for door in _doors(snapshot):
        outside = np.subtract(door.threshold, np.multiply(door.side.inward, _BEHIND_THRESHOLD))
        place = project(screen.board_camera, screen.zones.whole, outside)
        if place and room.inset(-_BADGE_HEIGHT).holds(
            *place
        ):  # Nudged clear of the tiles round it.
            x, y = np.clip(place, (room.left, room.top), (room.right, room.bottom)).tolist()
            places[door] = Rect(x - _BADGE / 2, y - _BADGE_HEIGHT / 2, _BADGE, _BADGE_HEIGHT)
    return places


def _peek_places(screen: Screen, snapshot: HallSnapshot) -> dict[Door, Rect]:
    """The right column, less its buttons, which this adds."""
    switch, room = cut_bottom(screen.zones.right, 44)
    screen.tiles.append(_cover_switch(snapshot, switch))
    doors, room = paged(screen, "keyholes", _doors(snapshot), _MOST_ON_A_PAGE, room)
    across = 1 if len(_doors(snapshot)) <= _MOST_IN_A_COLUMN else 2
    rows = room.rows(-(-len(doors) // across), tallest=0.7 * room.width / across, gap=8)
    places = [place for row in rows for place in row.columns(across, gap=8)]
    return dict(zip(doors, places, strict=False))


def show_catch_on_board(screen: Screen, snapshot: HallSnapshot, catch: Catch) -> None:
    """The ray lies on the floor: at the eye's height it would seem to start at another door."""
    path = np.array(catch.sighting.ray) * (1, 1, 0)
    screen.sketch.line(path, SHADE, 7, on_top=True)
    screen.sketch.line(path, IVORY, 3, on_top=True)
    screen.caption(catch.message(snapshot.layout), ink := _ink(snapshot, catch.door))
    body, whole = body_of(snapshot.layout, catch.ghost), screen.zones.whole
    if body and (place := project(screen.board_camera, whole, body.bounds.mean(axis=0))):
        screen.tiles.append(Tile(Rect.around(*place, 96), Ring(), ink=ink))


def show_enlarged(screen: Screen, snapshot: HallSnapshot, door: Door) -> None:
    doors = _doors(snapshot)
    screen.view = Peek(Stage(snapshot.layout), door)
    screen.caption(Message("Through door {door}", door=door.name), _ink(snapshot, door))
    if len(doors) > 1:
        at = doors.index(door)
        place = Message("{number} of {count}", number=at + 1, count=len(doors))
        _steps(screen, place, show(door=doors[at - 1]), show(door=doors[(at + 1) % len(doors)]))
    _way_back(screen)


def show_catch(screen: Screen, snapshot: HallSnapshot, catch: Catch) -> None:
    layout, whole = snapshot.layout, screen.zones.whole
    peek = screen.view = Peek(Stage(layout), catch.door)
    is_faint = _is_faint(layout, catch)
    x, y, radius = _ring(peek, whole, catch, is_faint)
    screen.tiles.append(Tile(Rect.around(x, y, 2 * radius), Ring(), ink=GLOW))
    if is_faint:
        side = screen.zones.left if x > whole.centre[0] else screen.zones.right
        left = side.left if side == screen.zones.left else side.right - _CLOSE_UP
        rect = Rect(left, side.top, _CLOSE_UP, _CLOSE_UP)
        icon = _lens(catch)
        screen.tiles += [
            Tile(rect, style=Style.CARD, ink=GLOW),
            *_close_up(layout, catch, rect.inset(5)),
            Tile(Rect.around(rect.left + 32, rect.top + 32, 44), icon, style=Style.CARD, ink=GLOW),
        ]
    screen.caption(catch.message(layout), _ink(snapshot, catch.door))
    screen.sounds["catch", catch.number] = Sound.CAUGHT
    if catch.count > 1:
        _steps(screen, catch.place, Run("next_catch", {"backwards": True}), Run("next_catch"))
    _way_back(screen)


def _doors(snapshot: HallSnapshot) -> tuple[Door, ...]:
    return tuple(snapshot.stored.required_puzzle.doors)


def _ink(snapshot: HallSnapshot, door: Door) -> Ink:
    doors = _doors(snapshot)
    return _INKS[doors.index(door) if len(doors) <= len(_INKS) else 0]


def _badge(snapshot: HallSnapshot, door: Door, rect: Rect) -> Tile:
    name, ink = Message("{name}", name=door.name), _ink(snapshot, door)
    return Tile(rect, None, name, Style.CARD, *_enlarging(snapshot, door), ink, text_size=20)


def _plate(snapshot: HallSnapshot, door: Door, rect: Rect, *, glows: bool) -> list[Tile]:
    """A badge with a keyhole over the name. A 3D plate would reach under the side columns."""
    badge = _badge(snapshot, door, rect)
    hole, name = cut_top(rect.inset(4), 29, gap=0)
    ink = legible_on(_ink(snapshot, door))
    return [
        Tile(rect, None, None, Style.CARD, badge.action, badge.tip, badge.ink, glows=glows),
        Tile(hole, Icon.KEYHOLE, ink=ink),
        Tile(name, text=badge.text, ink=ink),
    ]


def _show_glimpses(screen: Screen, snapshot: HallSnapshot, glimpses: tuple[Glimpse, ...]) -> None:
    """Fill the right column with each ghost that would be seen. One alone gets a close-up too."""
    views = [(each, _is_faint(each.layout, _as_catch(each))) for each in glimpses]
    if len(glimpses) == 1:
        views = [(glimpses[0], False), (glimpses[0], True)]
    room = screen.zones.right
    for (glimpse, is_close), rect in zip(views, room.rows(len(views), room.width, 8), strict=True):
        screen.tiles += _glimpse_tiles(glimpse, rect, _ink(snapshot, glimpse.door), is_close)


def _glimpse_tiles(glimpse: Glimpse, rect: Rect, ink: Ink, is_close: bool) -> Iterator[Tile]:
    layout, door, catch = glimpse.layout, glimpse.door, _as_catch(glimpse)
    peek, inside = Peek(Stage(layout), door), rect.inset(4)
    yield Tile(rect, style=Style.CARD, ink=ink)
    if condition := glimpse.condition:
        inside, strip = cut_top(inside, inside.height - 38, gap=0)
        yield Tile(strip, text=condition, ink=legible_on(ink), text_size=15)
    if is_close:
        yield from _close_up(layout, catch, inside)
    else:
        yield Tile(inside, peek)
        x, y, radius = _ring(peek, inside, catch, _is_faint(layout, catch), least=16)
        yield Tile(Rect.around(x, y, 2 * min(radius, inside.height / 2)), Ring(), ink=GLOW)
    corner = Rect(rect.left, rect.top, 43, 36)
    yield Tile(corner, None, Message("{name}", name=door.name), Style.CARD, ink=ink, text_size=20)
    if is_close:
        mark = replace(corner, left=rect.right - corner.width)
        yield Tile(mark, _lens(catch), style=Style.CARD, ink=ink)


def _close_up(layout: Layout, catch: Catch, rect: Rect) -> Iterator[Tile]:
    """A ring round the little that shows, and the rest of the ghost traced."""
    stage = Stage(layout, {catch.ghost.id: Effect(is_traced=not catch.is_in_mirror)})
    camera = close_up_camera(layout, catch.door, catch.ghost, catch.sighting)
    yield Tile(rect, Peek(stage, catch.door, camera))
    yield Tile(Rect.around(*rect.centre, 0.3 * rect.height), Ring(), ink=GLOW)


def _as_catch(glimpse: Glimpse) -> Catch:
    return Catch(glimpse.door, glimpse.ghost, glimpse.sighting, 1, 1)


def _enlarging(snapshot: HallSnapshot, door: Door) -> tuple[Action | None, Message]:
    """What a click on a door does, and its tip. A door that has caught a ghost shows it."""
    if is_covered(snapshot):
        return None, Message("Covered until you ask Am I Hidden?")
    tip = Message("Look through door {door}", door=door.name)
    verdict = attempt.verdict(snapshot)
    for catch in showing.catches(snapshot, verdict) if verdict else ():
        if catch.door == door:
            return show(catch=catch.number - 1, is_at_catch=True), tip
    return show(door=door, is_at_catch=False), tip


def _show_peek(screen: Screen, snapshot: HallSnapshot, door: Door, rect: Rect) -> None:
    action, tip = _enlarging(snapshot, door)
    frame = Tile(rect, style=Style.CARD, action=action, tip=tip, ink=_ink(snapshot, door))
    if is_covered(snapshot):
        inside = Tile(rect.inset(4), Icon.CLOSED_EYE, style=Style.CARD, tip=tip)
    else:
        inside = Tile(rect.inset(4), Peek(Stage(attempt.with_the_hand(snapshot)), door))
    side = min(36, 0.34 * rect.height)
    corner = Rect(rect.left, rect.top, 1.2 * side, side)
    screen.tiles += [frame, inside, _badge(snapshot, door, corner)]
    if (verdict := attempt.verdict(snapshot)) and not verdict.problems:
        icon, ink = (Icon.EYE, IVORY) if door in verdict.seen else (Icon.TICK, LEAF)
        mark = replace(corner, left=rect.right - corner.width)
        screen.tiles.append(replace(frame, rect=mark, picture=icon, ink=ink))


def _cover_switch(snapshot: HallSnapshot, rect: Rect) -> Tile:
    is_on, text = preferences.get().covered_keyholes, Message("Cover the Keyholes")
    if is_covered(snapshot):
        text = Message("Uncover the Keyholes")
    elif is_on:  # A verdict has uncovered them, until the next move.
        text = Message("Leave Them Uncovered")
    return Tile(
        rect,
        Icon.EYE if is_on else Icon.CLOSED_EYE,
        text,
        Style.BUTTON,
        lambda _: preferences.change(covered_keyholes=not is_on),
        Message("For a harder game, keyholes stay covered until you ask Am I Hidden?"),
        text_size=15,
    )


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


def _ring(
    peek: Peek, rect: Rect, catch: Catch, is_faint: bool, least: float = _LEAST_RING
) -> tuple[float, float, float]:
    """The centre and radius of a ring round the ghost, or round the little that shows of it."""
    camera, body = (
        peek_camera(peek, rect.width / rect.height),
        body_of(peek.stage.layout, catch.ghost),
    )
    points = body.vertices if body and not is_faint else [catch.sighting.ray[1]]
    places = np.array([project(camera, rect, point) or rect.centre for point in points])
    centre = (places.min(axis=0) + places.max(axis=0)) / 2
    radius = np.linalg.norm(places - centre, axis=1).max()
    return float(centre[0]), float(centre[1]), max(float(radius) + 12, least)


def _is_faint(layout: Layout, catch: Catch) -> bool:
    return catch.is_in_mirror or _share(layout, catch.door, catch.ghost) < _SLIVER


def _lens(catch: Catch) -> Icon:
    return Icon.MIRROR if catch.is_in_mirror else Icon.MAGNIFIER


@lru_cache(maxsize=8)
def _share(layout: Layout, door: Door, ghost: Ghost) -> float:
    return sight_of(layout).shares(door, [ghost])[ghost.id]
