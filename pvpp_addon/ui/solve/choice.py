"""Which pack and level the browser shows. That is no part of the scene, so undo leaves it."""

from contextlib import ExitStack
from functools import cache

from bpy.props import EnumProperty, PointerProperty
from bpy.types import Context, PropertyGroup, WindowManager

from ...model.message import Quote
from ...model.puzzle import LEVELS
from .. import watch
from ..handlers import add_property
from ..text import shown
from .library import UNRATED, Entry, Shelf, library

LEVEL_ITEMS = [(str(level), str(level), "") for level in LEVELS]
UNRATED_ITEM = (str(UNRATED), "Unrated", "")


@cache
def _pack_items(titles: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Cached, because Blender keeps pointers into these strings."""
    return [(str(number), title, "") for number, title in enumerate(titles)]


def _show_first_level(_browser: PropertyGroup, context: Context) -> None:
    if entries := chosen_shelf(context).entries:
        browser(context).level = str(entries[0].level)


def _pack_titles() -> tuple[str, ...]:
    return tuple(shown(Quote(shelf.title)) for shelf in library().shelves)


class PVPP_PG_browser(PropertyGroup):
    pack: EnumProperty(
        name="Pack",
        description="The pack whose puzzles are shown",
        items=lambda _self, _context: _pack_items(_pack_titles()),
        update=_show_first_level,
    )
    level: EnumProperty(
        name="Level",
        description="The level whose puzzles are shown, from 1, the easiest, to 4",
        items=[*LEVEL_ITEMS, UNRATED_ITEM],
    )


def browser(context: Context) -> PVPP_PG_browser:
    return context.window_manager.pvpp_browser  # type: ignore[attr-defined, no-any-return]


def chosen_shelf(context: Context) -> Shelf:
    return library().shelves[int(browser(context).pack or 0)]


def choose(context: Context, shelf: Shelf, entry: Entry | None = None) -> None:
    browser(context).pack = str(library().shelves.index(shelf))
    if entry:
        browser(context).level = str(entry.level)


def in_play(context: Context) -> tuple[Shelf, Entry] | None:
    """The puzzle being solved, if a pack has it, however it was opened."""
    reading = watch.current(context)
    if reading is None or not reading.is_being_solved:
        return None
    return library().find(reading.stored, chosen_shelf(context))


def coming(context: Context) -> Entry | None:
    """The next unsolved puzzle of the pack in play, or else the first of the chosen pack."""
    shelf, entry = in_play(context) or (chosen_shelf(context), None)
    return library().next_unsolved(shelf, entry)


def register(cleanup: ExitStack) -> None:
    add_property(cleanup, WindowManager, "pvpp_browser", PointerProperty(type=PVPP_PG_browser))
