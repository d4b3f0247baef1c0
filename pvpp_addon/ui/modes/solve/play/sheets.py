"""What covers the board on demand: the list of puzzles, and the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bpy.types import Context

from .....blender.scene.snapshot import HallSnapshot
from .....model import Message, Quote
from .....present.own_shapes import credit_lines
from .....puzzle.generator.daily import level_on
from ....play.icons import Icon
from ....play.palette import BRASS, LEAF, MIST, NIGHT, ROSE
from ....play.screen import Screen
from ....play.tiles import Run, Style, Tile
from ....play.zones import Rect
from .. import choice, showing, words
from ..library import Entry, Library, ListedPack, daily_entry, library
from ..symbols import crossed_cells
from .paging import cut_top, paged, show

_IN_A_ROW, _ROWS_ON_A_PAGE, _PACKS_ON_A_PAGE, _RULES_ON_A_PAGE = 15, 5, 7, 10


@dataclass(frozen=True)
class _Row:
    heading: Message
    entries: Sequence[Entry]


def show_puzzles(screen: Screen, context: Context) -> None:
    zones, known, listed = screen.zones, library(), choice.chosen_pack(context)
    _open_sheet(screen, Message("Choose a puzzle"))
    top, room = cut_top(zones.left, 64, gap=36)
    _show_daily(screen, known, top)
    packs, room = paged(screen, "packs", known.packs, _PACKS_ON_A_PAGE, room)
    for pack, rect in zip(packs, room.rows(len(packs), tallest=64), strict=True):
        screen.tiles.append(_pack_button(rect, known, pack, is_chosen=pack == listed))
    room = replace(zones.board, width=zones.right.right - zones.board.left)
    for error in filter(None, (known.read_error, listed.read_error)):
        strip, room = cut_top(room, 56)
        screen.tiles.append(Tile(strip, text=error, style=Style.CARD, ink=ROSE))
    _show_entries(screen, context, known, listed, room)
    marks = (Icon.STAR, words.ALONE, BRASS), (Icon.TICK, words.WITH_HINTS, LEAF)
    legend = zones.tray.inset(32).columns(3)
    for (icon, text, ink), rect in zip(marks, legend, strict=False):
        screen.tiles.append(Tile(rect, icon, text, ink=ink))
    screen.tiles.append(Tile(legend[2], text=words.solved_count(known, listed.entries)))
    credits = [] if listed.is_ours else words.pack_credits(listed.pack)
    for line, rect in zip(credits, zones.aside.rows(2, gap=0), strict=False):
        screen.tiles.append(Tile(rect, text=line, ink=MIST, text_size=15))


def show_rules(screen: Screen, snapshot: HallSnapshot) -> None:
    document = snapshot.stored
    _open_sheet(screen, words.task(document))
    lines = words.rules(document)
    if crossed_cells(snapshot.layout, document.required_puzzle):
        lines.append(words.CROSSED_CELLS)
    lines.append(Message("Pieces that glow are yours to move. The others are locked."))
    lines += credit_lines([document.layout])
    page, room = paged(screen, "rules", lines, _RULES_ON_A_PAGE, screen.zones.board)
    for line, rect in zip(page, room.rows(len(page), tallest=76), strict=True):
        screen.tiles.append(Tile(rect, text=line, style=Style.CARD, text_size=20))


def _open_sheet(screen: Screen, caption: Message) -> None:
    screen.tiles.append(Tile(screen.zones.whole, style=Style.SHEET, ink=NIGHT))
    screen.caption(caption)
    screen.main_button(Icon.BACK, Message("Back to the Board"), show(sheet=None))


def _pack_button(rect: Rect, known: Library, pack: ListedPack, *, is_chosen: bool) -> Tile:
    def choose(context: Context) -> None:
        choice.choose(context, pack)
        showing.change(pages={"packs": showing.now().pages.get("packs", 0)})

    tip = words.solved_count(known, pack.entries)
    return Tile(rect, None, Quote(pack.title), Style.BUTTON, choose, tip, glows=is_chosen)


def _show_daily(screen: Screen, known: Library, rect: Rect) -> None:
    today = date.today()
    text, tip = Message("Puzzle of the Day"), words.level(level_on(today))
    screen.tiles.append(Tile(rect, None, text, Style.BUTTON, Run("daily_puzzle"), tip))
    _mark_solved(screen, known, daily_entry(today), rect)


def _rows(listed: ListedPack) -> list[_Row]:
    """A pack's puzzles under the titles of its chapters, or else under their levels."""
    chapters = [(Quote(title), entries) for title, entries in listed.chapters]
    levels = [(words.level(level), entries) for level, entries in listed.levels.items()]
    return [
        _Row(heading, entries[start : start + _IN_A_ROW])
        for heading, entries in chapters or levels
        for start in range(0, len(entries), _IN_A_ROW)
    ]


def _show_entries(
    screen: Screen, context: Context, known: Library, listed: ListedPack, room: Rect
) -> None:
    _, current = choice.in_play(context) or (listed, None)
    rows = _rows(listed)
    first = next((number for number, row in enumerate(rows) if current in row.entries), 0)
    are_short = all(len(row.entries) <= _IN_A_ROW // 2 for row in rows)
    across = 2 if are_short and len(rows) > _ROWS_ON_A_PAGE else 1
    page, room = paged(screen, "puzzles", rows, across * _ROWS_ON_A_PAGE, room, first)
    strips = room.rows(-(-len(page) // across), tallest=116)
    rects = [rect for strip in strips for rect in strip.columns(across, strip.width, gap=48)]
    above = None
    for row, rect in zip(page, rects, strict=False):
        margin, line = cut_top(rect, 36, gap=4)
        if row.heading != above:
            screen.tiles.append(Tile(margin, text=row.heading, ink=BRASS, text_size=22))
        above = row.heading
        places = line.columns(_IN_A_ROW // across, gap=6)
        for entry, place in zip(row.entries, places, strict=False):
            screen.tiles.append(_entry_button(place, entry, is_current=entry == current))
            _mark_solved(screen, known, entry, place)


def _mark_solved(screen: Screen, known: Library, entry: Entry, button: Rect) -> None:
    if known.is_solved(entry):
        icon, ink = (Icon.STAR, BRASS) if known.is_solved_alone(entry) else (Icon.TICK, LEAF)
        corner = Rect.around(button.right - 12, button.top + 12, 28)
        screen.tiles.append(Tile(corner, icon, ink=ink))


def _entry_button(rect: Rect, entry: Entry, *, is_current: bool) -> Tile:
    number, tip = Message("{name}", name=entry.number), entry.read_error or Quote(entry.title)
    start = None if entry.read_error else Run("start_puzzle", {"filepath": str(entry.path)})
    return Tile(rect, None, number, Style.BUTTON, start, tip, text_size=26, glows=is_current)
