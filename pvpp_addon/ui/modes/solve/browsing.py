"""The operators that start a puzzle, and add and remove packs."""

from datetime import date
from pathlib import Path

from bpy.types import Context, Event, OperatorProperties

from ....blender.pointers import not_none, scene_of
from ....blender.scene.status import update_status
from ....blender.scene.tags import hall_root
from ....formats.disk.real_paths import is_folder, real_path
from ....formats.packs import solved
from ....formats.pvpp.writer import write
from ....model import Document, Message, PvppError, Quote, Work
from ....puzzle.generator import daily
from ...core import paths, watch
from ...core.command import Command, Outcome
from ...core.opening import open_document
from ...core.text import translated
from ...core.work import LongCommand
from ...play.window import status
from ...play.window.entering import enter_if_clicked
from . import attempt, choice
from .library import daily_entry, library, listed_pack, read_puzzle, user_folder


def begin_attempt(context: Context) -> None:
    """Note which hints are spent. Those taken since the puzzle was last solved still count."""
    spent = library().hints_for(watch.required(context).stored).spent
    update_status(hall_root(scene_of(context)), hints=spent or None)


def start_solving(context: Context, document: Document) -> None:
    before = watch.current(context)
    was_begun = before and attempt.is_under_way(before)
    open_document(context, document, solving=True)
    if was_begun and status.is_on(context):
        status.cue(Message("You left a puzzle unfinished. Ctrl+Z takes you back to it"))
    begin_attempt(context)
    attempt.forget()
    if found := choice.in_play(context):
        choice.choose(context, *found)


class PVPP_OT_start_puzzle(Command):
    """Solve this puzzle"""

    bl_idname, bl_label = "pvpp.start_puzzle", "Start Puzzle"
    needs_hall, replaces_hall = False, True

    filepath: paths.path_property()

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        path = Path(properties.filepath)
        entry = next((e for e in choice.chosen_pack(context).entries if e.path == path), None)
        if entry is None:
            return ""
        return translated(entry.read_error or Message("Solve “{title}”", title=Quote(entry.title)))

    def run(self, context: Context) -> None:
        start_solving(context, read_puzzle(paths.resolved(self.filepath)))
        enter_if_clicked(self, context)


class PVPP_OT_next_puzzle(Command):
    """Go on to the pack's next unsolved puzzle"""

    bl_idname, bl_label = "pvpp.next_puzzle", "Next Puzzle"
    needs_hall, replaces_hall = False, True

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        if choice.coming(context):
            return None
        return Message("No other puzzle of this pack is left to solve")

    def run(self, context: Context) -> None:
        start_solving(context, read_puzzle(not_none(choice.coming(context)).path))
        enter_if_clicked(self, context)


class PVPP_OT_daily_puzzle(LongCommand):
    """Solve today's puzzle, the same for everybody. It is easiest on Monday, hardest on Sunday"""

    bl_idname, bl_label = "pvpp.daily_puzzle", "Puzzle of the Day"
    needs_hall, replaces_hall = False, True

    def work(self, context: Context) -> Work[tuple[Document, Path | None]]:
        """Today's puzzle, and where to keep it if it is new."""
        entry = daily_entry(today := date.today())
        if entry.read_error:
            return (yield from daily.puzzle_of(today)), entry.path
        return read_puzzle(entry.path), None

    def done(self, context: Context, result: tuple[Document, Path | None]) -> None:
        document, path = result
        try:
            if path:
                write(document, path)
        except PvppError as error:
            self.warn(Message("Today's puzzle can't be kept. {cause}", cause=error.message))
        start_solving(context, document)
        enter_if_clicked(self, context)


class PVPP_OT_add_pack(Command):
    """Show a folder of puzzles in the browser. Its files stay where they are"""

    bl_idname, bl_label, bl_options = "pvpp.add_pack", "Add Pack", set()
    needs_hall = needs_object_mode = False

    directory: paths.path_property("DIR_PATH")

    def invoke(self, context: Context, event: Event) -> Outcome:
        return self.open_file_browser()

    def run(self, context: Context) -> Message:
        folder = real_path(paths.resolved(self.directory))
        if not is_folder(folder):
            raise PvppError(Message("A pack is a folder, and “{path}” is not", path=str(folder)))
        solved.add_pack(user_folder(), folder)
        listed = listed_pack(folder)
        choice.choose(context, listed)
        return Message("Added “{title}” to the browser", title=listed.title)


class PVPP_OT_remove_pack(Command):
    """Take the chosen pack out of the browser. Its files stay, and so does what you solved"""

    bl_idname, bl_label, bl_options = "pvpp.remove_pack", "Remove Pack", set()
    needs_hall = needs_object_mode = False

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        is_ours = choice.chosen_pack(context).is_ours
        return Message("This pack is part of the add-on") if is_ours else None

    def run(self, context: Context) -> Message:
        listed = choice.chosen_pack(context)
        solved.remove_pack(user_folder(), listed.pack.folder)
        choice.choose(context, library().packs[0])
        return Message("Took “{title}” out of the browser", title=listed.title)
