"""The watching doors: their badges on the board, and their live keyholes beside it."""

from dataclasses import replace

import numpy as np

from .....blender.scene.snapshot import HallSnapshot
from .....model import Door, Message
from .....shapes.catalogue import body_of
from .... import preferences
from ....core.session import session
from ....overlay.sketch import SHADE
from ....overlay.symbols import field_of_view
from ....play.cameras import project
from ....play.icons import Icon
from ....play.palette import IVORY, LEAF, ROSE, legible_on
from ....play.screen import Screen
from ....play.stage import Peek, Stage
from ....play.tiles import Action, Ring, Style, Tile
from ....play.zones import Rect
from .. import attempt, showing
from ..hints.glimpses import glimpses_of
from ..hints.pages import HintPage
from ..showing import Catch
from .door_inks import INKS, door_ink, watching_doors
from .hint_keyholes import show_glimpses
from .paging import cut_bottom, cut_top, paged, show

_MOST_IN_A_COLUMN, _MOST_ON_A_PAGE = 4, 12
_BADGE, _BADGE_HEIGHT, _BEHIND_THRESHOLD = 44.0, 60.0, 0.72


def is_covered(snapshot: HallSnapshot) -> bool:
    return preferences.get().covered_keyholes and not attempt.verdict(snapshot)


def show_doors(screen: Screen, snapshot: HallSnapshot, page: HintPage | None) -> None:
    """Show each door's badge and keyhole, and light the floor that it sees.

    A door that the mouse is on, or whose catch is on show, is lit alone and more strongly. A
    hint's reason has its own lines, and its own keyholes.
    """
    doors, badges = watching_doors(snapshot), _badge_places(screen, snapshot)
    free = snapshot.stored.required_puzzle.free
    named = page.reason.doors if page and page.reason else ()
    for door, rect in badges.items():
        screen.tiles += _plate(snapshot, door, rect, glows=door in named)
    glimpses = glimpses_of(page, free) if page and not session.held else ()
    show_glimpses(screen, snapshot, glimpses)
    peeks = {} if glimpses else _peek_places(screen, snapshot)
    for door, rect in peeks.items():
        _show_peek(screen, snapshot, door, rect)
    places = (*badges.items(), *peeks.items())
    lit = [door for door, rect in places if rect.holds(*session.play.mouse)]
    if not lit and (catch := showing.catch(snapshot)):
        lit = [catch.door]
    is_tangle = len(doors) > len(INKS) or (page and page.reason)
    for door in lit or (() if is_tangle else doors):
        ink, strength = door_ink(snapshot, door), 0.45 if lit else 0.26 / max(len(doors), 2)
        field_of_view(screen.sketch, snapshot.layout, door, ink, strength, named=False, width=3)


def _badge_places(screen: Screen, snapshot: HallSnapshot) -> dict[Door, Rect]:
    """On the runner outside each door, where no piece stands."""
    places, room = {}, screen.zones.board.inset(_BADGE / 2)
    for door in watching_doors(snapshot):
        outside = np.subtract(door.threshold, np.multiply(door.side.inward, _BEHIND_THRESHOLD))
        place = project(screen.board_camera, screen.zones.whole, outside)
        if place and room.inset(-_BADGE_HEIGHT).holds(*place):
            # Nudged clear of the tiles round it.
            x, y = np.clip(place, (room.left, room.top), (room.right, room.bottom)).tolist()
            places[door] = Rect(x - _BADGE / 2, y - _BADGE_HEIGHT / 2, _BADGE, _BADGE_HEIGHT)
    return places


def _peek_places(screen: Screen, snapshot: HallSnapshot) -> dict[Door, Rect]:
    """The right column, less its buttons, which this adds."""
    switch, room = cut_bottom(screen.zones.right, 44)
    screen.tiles.append(_cover_switch(snapshot, switch))
    doors, room = paged(screen, "keyholes", watching_doors(snapshot), _MOST_ON_A_PAGE, room)
    across = 1 if len(watching_doors(snapshot)) <= _MOST_IN_A_COLUMN else 2
    rows = room.rows(-(-len(doors) // across), tallest=0.7 * room.width / across, gap=8)
    places = [place for row in rows for place in row.columns(across, gap=8)]
    return dict(zip(doors, places, strict=False))


def show_catch_on_board(screen: Screen, snapshot: HallSnapshot, catch: Catch) -> None:
    """The ray lies on the floor: at the eye's height it would seem to start at another door."""
    path = np.array(catch.sighting.ray) * (1, 1, 0)
    screen.sketch.line(path, SHADE, 7, on_top=True)
    screen.sketch.line(path, IVORY, 3, on_top=True)
    screen.caption(catch.message(snapshot.layout), ROSE)
    body, whole = body_of(snapshot.layout, catch.ghost), screen.zones.whole
    if body and (place := project(screen.board_camera, whole, body.bounds.mean(axis=0))):
        screen.tiles.append(
            Tile(Rect.around(*place, 96), Ring(), ink=door_ink(snapshot, catch.door))
        )


def _badge(snapshot: HallSnapshot, door: Door, rect: Rect) -> Tile:
    name, ink = Message("{name}", name=door.name), door_ink(snapshot, door)
    return Tile(rect, None, name, Style.CARD, *_enlarging(snapshot, door), ink, text_size=20)


def _plate(snapshot: HallSnapshot, door: Door, rect: Rect, *, glows: bool) -> list[Tile]:
    """A badge with a keyhole over the name. A 3D plate would reach under the side columns."""
    badge = _badge(snapshot, door, rect)
    hole, name = cut_top(rect.inset(4), 29, gap=0)
    ink = legible_on(door_ink(snapshot, door))
    return [
        Tile(rect, None, None, Style.CARD, badge.action, badge.tip, badge.ink, glows=glows),
        Tile(hole, Icon.KEYHOLE, ink=ink),
        Tile(name, text=badge.text, ink=ink),
    ]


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
    frame = Tile(rect, style=Style.CARD, action=action, tip=tip, ink=door_ink(snapshot, door))
    if is_covered(snapshot):
        inside = Tile(rect.inset(4), Icon.CLOSED_EYE, style=Style.CARD, tip=tip)
    else:
        inside = Tile(rect.inset(4), Peek(Stage(snapshot.layout), door))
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
