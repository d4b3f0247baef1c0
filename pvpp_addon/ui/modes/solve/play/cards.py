"""A card for each piece of furniture: its open sides, and whom it can hide."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from .....blender.scene.snapshot import HallSnapshot
from .....model import Furniture, Layout, Message, Pose, PuzzleKind, Side, Size, name_of
from .....puzzle.grid.shelter import Shelter, shelter_of
from .....puzzle.grid.spots import is_solid, quarter_turns
from .....shapes.catalogue import mesh_of
from ....core.session import session
from ....overlay.steps import FRONT
from ....play.cameras import axes_of
from ....play.icons import Icon
from ....play.palette import BRASS, IVORY, LEAF, MIST, NIGHT
from ....play.screen import Screen
from ....play.tiles import Portrait, Style, Tile
from ....play.zones import Rect
from .paging import paged

_TALLEST, _LOWEST, _GAP = 100.0, 78.0, 8.0
_GHOST_HEIGHTS = {Size.SMALL: 0.5, Size.MEDIUM: 0.72, Size.LARGE: 1.0}
_WALL, _ARROW = 5.0, 15.0


def show_cards(
    screen: Screen, snapshot: HallSnapshot, room: Rect, spoken_of: Collection[str]
) -> None:
    """The pieces that a hint speaks of come first, then the free ones, then the locked ones."""
    layout, free = snapshot.layout, snapshot.stored.required_puzzle.free
    held = session.held.piece.id if session.held else None
    pieces = sorted(layout.furniture, key=lambda p: (p.id not in spoken_of, p.id not in free))
    pieces = [piece for piece in pieces if piece.id in free or piece.pose]
    most = int((room.height + _GAP) // (_LOWEST + _GAP))
    if most < 2:  # A long hint leaves no room for a card and the buttons that turn it.
        pieces = pieces[: max(most, 0)]
    elif len(pieces) > most:
        ids = [piece.id for piece in pieces]
        # While a piece is held the page is its own, whichever the player had turned to.
        name, first = (f"card {held}", ids.index(held)) if held in ids else ("cards", 0)
        page, room = paged(screen, name, pieces, most - 1, room, first)
        pieces = list(page)
    for piece, rect in zip(pieces, room.rows(len(pieces), _TALLEST, _GAP), strict=True):
        screen.tiles += _card(screen, snapshot, piece, rect, is_held=piece.id == held)


def _card(
    screen: Screen, snapshot: HallSnapshot, piece: Furniture, rect: Rect, *, is_held: bool
) -> Iterator[Tile]:
    layout, puzzle = snapshot.layout, snapshot.stored.required_puzzle
    shelter = shelter_of(mesh_of(layout, piece), layout.shape_set) or Shelter((), None)
    if puzzle.kind is PuzzleKind.GRID and is_solid(layout, piece):
        shelter = shelter.as_solid()
    yield Tile(rect, style=Style.CARD, tip=_in_words(layout, piece, shelter), glows=is_held)
    middle = rect.centre[1]
    yield Tile(Rect.around(rect.left + 34, middle - 8, 56), Portrait(layout, piece.id))
    yield Tile(Rect(rect.left + 3, middle + 19, 62, 17), text=name_of(layout, piece), text_size=13)
    if piece.id not in puzzle.free:
        yield Tile(Rect.around(rect.left + 14, rect.top + 15, 19), Icon.LOCK, ink=BRASS)
    turns = quarter_turns(piece.pose) if piece.pose else 0
    yield from _plan(shelter, turns - _view_turns(screen), Rect.around(rect.left + 106, middle, 76))
    inside = Rect(rect.right - 76, middle - 37, 72, 36)
    yield from _ghosts(inside, Message("inside"), shelter.inside)
    yield from _ghosts(replace(inside, top=middle), Message("behind"), shelter.behind)


def _view_turns(screen: Screen) -> int:
    """How many quarter turns the player has walked round the hall, from the south."""
    x, y, _ = axes_of(screen.board_camera)[0]
    return round(math.atan2(y, x) / (math.pi / 2))


def _plan(shelter: Shelter, turns: int, rect: Rect) -> Iterator[Tile]:
    """The piece's cells from above: walls, an arrow into each open side, a triangle in front."""
    on_screen = Pose((0, 0, 0), (0, 0, 90 * turns)).matrix[:2, :2] * [[1], [-1]]
    taken = {(place.x, place.y) for place in shelter.places}
    cell = min(40, (rect.width - _ARROW) / (1 + 2 * np.abs([(0, 0), *taken]).max()))
    for place in shelter.places:
        centre = rect.centre + on_screen @ (place.x, place.y) * cell
        floor = Rect.around(centre[0], centre[1], cell)
        yield Tile(floor, style=Style.FLAT, ink=NIGHT if place.open_sides or place.hides else MIST)
        if place.hides is None:
            continue
        ghost = floor.inset(_WALL / 2 + 0.26 * cell * (1 - _GHOST_HEIGHTS[place.hides]))
        yield Tile(ghost, Icon.GHOST)
        for side in Side:
            dx, dy, _ = side.inward
            inward = on_screen @ (dx, dy)
            x, y = centre - inward * cell / 2
            if side not in place.open_sides:
                width, height = _WALL + cell * np.abs(inward[::-1])
                wall = Rect(x - width / 2, y - height / 2, width, height)
                yield Tile(wall, style=Style.FLAT, ink=BRASS)
            elif (place.x - dx, place.y - dy) not in taken:
                turn = math.degrees(math.atan2(-inward[1], inward[0]))
                arrow = Rect.around(x - 5 * inward[0], y - 5 * inward[1], _ARROW)
                yield Tile(arrow, Icon.NEXT, ink=LEAF, turn=turn)
    if taken:
        # Off the middle of a cell's side, where an arrow may be.
        aside = 0.42 if any(x == 0 for x, _ in taken) else 0
        x, y = rect.centre + on_screen @ (aside * cell, (min(y for _, y in taken) - 0.5) * cell - 8)
        yield Tile(Rect.around(x, y, _ARROW), Icon.PLAY, ink=FRONT, turn=90 * (turns - 1))


def _ghosts(rect: Rect, where: Message, largest: Size | None) -> Iterator[Tile]:
    """The three sizes in a row. Those that it can't hide are faint, and crossed out."""
    yield Tile(replace(rect, height=15), text=where, ink=MIST, text_size=12)
    for height, place in zip(_GHOST_HEIGHTS.values(), rect.columns(3, gap=0), strict=True):
        fits = largest is not None and height <= _GHOST_HEIGHTS[largest]
        side = 9 + 14 * height
        ghost = Rect.around(place.centre[0], rect.bottom - side / 2, side)
        yield Tile(ghost, Icon.GHOST, ink=IVORY, opacity=1 if fits else 0.22)
        if not fits:
            yield Tile(Rect.around(*ghost.centre, 11), Icon.CROSS, ink=MIST)


def _in_words(layout: Layout, piece: Furniture, shelter: Shelter) -> Message:
    sizes = {
        None: Message("no ghost"),
        Size.SMALL: Message("a small ghost"),
        Size.MEDIUM: Message("a small or medium ghost"),
        Size.LARGE: Message("any ghost"),
    }
    return Message(
        "{name}: hides {inside} inside, and {behind} behind. Arrows show where it is open, "
        "and the white triangle the way that it faces",
        name=name_of(layout, piece),
        inside=sizes[shelter.inside],
        behind=sizes[shelter.behind],
    )
