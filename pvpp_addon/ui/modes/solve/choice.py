"""Which pack, and which level or chapter, the browser shows. Undo leaves that alone."""

from collections.abc import Sequence
from contextlib import ExitStack

from bpy.props import EnumProperty, PointerProperty
from bpy.types import Context, PropertyGroup, WindowManager

from ....model import LEVELS, Quote
from ...core import watch
from ...core.handlers import add_property
from ...core.text import enum_items, translated
from .library import UNRATED, Entry, ListedPack, library

LEVEL_ITEMS = [(str(level), str(level), "") for level in LEVELS]
UNRATED_ITEM = (str(UNRATED), "Unrated", "")


def _pack_items(_browser: object, _context: object) -> Sequence[tuple[str, str, str]]:
    titles = (translated(Quote(listed.title)) for listed in library().packs)
    return enum_items(*((str(number), title, "") for number, title in enumerate(titles)))


def _chapter_items(browser: "PVPP_PG_browser", _context: object) -> Sequence[tuple[str, str, str]]:
    chapters = library().packs[int(browser.pack or 0)].pack.chapters
    titles = [translated(Quote(chapter.title)) for chapter in chapters] or [""]
    return enum_items(*((str(number), title, "") for number, title in enumerate(titles)))


def _show_first_puzzle(_browser: PropertyGroup, context: Context) -> None:
    if entries := (listed := chosen_pack(context)).entries:
        _show(context, listed, entries[0])


def _show(context: Context, listed: ListedPack, entry: Entry) -> None:
    holding = (number for number, (_, own) in enumerate(listed.chapters) if entry in own)
    browser(context).level, browser(context).chapter = str(entry.level), str(next(holding, 0))


class PVPP_PG_browser(PropertyGroup):
    pack: EnumProperty(
        name="Pack",
        description="The pack whose puzzles are shown",
        items=_pack_items,
        update=_show_first_puzzle,
    )
    level: EnumProperty(
        name="Level",
        description="The level whose puzzles are shown, from 1, the easiest, to 4",
        items=[*LEVEL_ITEMS, UNRATED_ITEM],
    )
    chapter: EnumProperty(
        name="Chapter", description="The chapter whose puzzles are shown", items=_chapter_items
    )


def browser(context: Context) -> PVPP_PG_browser:
    return context.window_manager.pvpp_browser  # type: ignore[union-attr, no-any-return]


def chosen_pack(context: Context) -> ListedPack:
    return library().packs[int(browser(context).pack or 0)]


def choose(context: Context, listed: ListedPack, entry: Entry | None = None) -> None:
    browser(context).pack = str(library().packs.index(listed))
    if entry:
        _show(context, listed, entry)


def in_play(context: Context) -> tuple[ListedPack, Entry] | None:
    """The puzzle being solved, if a pack has it, however it was opened."""
    snapshot = watch.current(context)
    if snapshot is None or not snapshot.is_being_solved:
        return None
    return library().find(snapshot.stored, chosen_pack(context))


def coming(context: Context) -> Entry | None:
    """The next unsolved puzzle of the pack in play, or else from the chosen level or chapter on."""
    if playing := in_play(context):
        return library().next_unsolved(*playing)
    listed, chosen = chosen_pack(context), browser(context)
    if listed.chapters:
        _, shown = listed.chapters[int(chosen.chapter or 0)]
    else:
        shown = listed.levels.get(int(chosen.level), ())
    unsolved = (entry for entry in shown if not (entry.read_error or library().is_solved(entry)))
    return next(unsolved, None) or library().next_unsolved(listed, shown[-1] if shown else None)


def register(cleanup: ExitStack) -> None:
    add_property(cleanup, WindowManager, "pvpp_browser", PointerProperty(type=PVPP_PG_browser))
