"""Open and Save, for .pvpp files, and the hall's title."""

from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event, FileHandler, Scene

from ....blender.pointers import scene_of
from ....blender.scene import stored
from ....blender.scene.build import made_ready, mark_saved
from ....blender.scene.tags import hall_root
from ....formats.disk.file_names import safe_name
from ....formats.pvpp.keys import SUFFIX
from ....formats.pvpp.reader import read
from ....formats.pvpp.writer import write
from ....model import Document, Message, PvppError, Quote, Work
from ...core import paths, watch
from ...core.command import Command, Outcome, has_unsaved_work
from ...core.handlers import add_menu_item, add_property
from ...core.opening import open_document
from ...core.text import CONTEXT, translated
from ...core.work import LongCommand
from ...play.window.entering import enter_if_clicked
from ..solve.browsing import start_solving

_LONGEST_TITLE = 200


def open_to_play(context: Context, document: Document) -> None:
    """Open a document. A puzzle starts unsolved, unless it gives a player nothing to do."""
    is_playable = document.puzzle and document.puzzle.free and document.puzzle.doors
    (start_solving if is_playable else open_document)(context, document)


class PVPP_OT_open(LongCommand):
    """Open a hall, a puzzle or a game from a .pvpp file"""

    bl_idname, bl_label = "pvpp.open", "Open Hall"
    needs_hall, replaces_hall, interrupts = False, True, True

    filepath: paths.path_property()
    filter_glob: StringProperty(default=f"*{SUFFIX}", options={"HIDDEN"})
    show_solution: BoolProperty(
        name="Edit Puzzle",
        description="Open a puzzle as its designer, with the solution showing",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        if self.filepath:  # Dropped on the viewport, or already chosen.
            try:
                if has_unsaved_work(context):  # Nobody is asked to give it up for a bad file.
                    read(paths.resolved(self.filepath))
            except PvppError as error:
                return self.refuse(error.message)
            return super().invoke(context, event)
        self.filepath = paths.last_folder()
        return self.open_file_browser()

    def execute(self, context: Context) -> Outcome:
        if self._browsed and self.filepath and has_unsaved_work(context):
            # The file browser has used up this operator's dialog, so another one asks.
            again = bpy.ops.pvpp.open  # type: ignore[attr-defined]
            again("INVOKE_DEFAULT", True, filepath=self.filepath, show_solution=self.show_solution)
            return {"CANCELLED"}
        return super().execute(context)

    def work(self, context: Context) -> Work[Document]:
        return made_ready(read(paths.resolved(self.filepath)))

    def done(self, context: Context, document: Document) -> Message:
        (open_document if self.show_solution else open_to_play)(context, document)
        enter_if_clicked(self, context)
        return Message("Opened {file}", file=paths.resolved(self.filepath).name)


class PVPP_FH_open(FileHandler):
    """Opens a .pvpp file that is dropped on the viewport."""

    bl_idname, bl_label = "PVPP_FH_open", "Pas vu pas pris"
    bl_import_operator, bl_file_extensions = PVPP_OT_open.bl_idname, SUFFIX

    @classmethod
    def poll_drop(cls, context: Context) -> bool:
        return context.area is not None and context.area.type == "VIEW_3D"


class PVPP_OT_save(Command):
    """Save the hall, puzzle or game as a .pvpp file"""

    bl_idname, bl_label = "pvpp.save", "Save Hall"
    needs_object_mode = False

    filepath: paths.path_property(remembered=True)
    filter_glob: StringProperty(default=f"*{SUFFIX}", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Outcome:
        name = safe_name(watch.required(context).stored.title, "hall")
        self.filepath = paths.suggested(self.filepath, name + SUFFIX)
        return self.open_file_browser()

    def check(self, context: Context) -> bool:
        return paths.complete_name(self, SUFFIX)

    def run(self, context: Context) -> Message:
        path = paths.resolved(paths.with_suffix(self.filepath, SUFFIX))
        write(watch.required(context).document, path)
        mark_saved(scene_of(context))
        return Message("Saved {file}", file=path.name)


def _get_title(scene: Scene) -> str:
    snapshot = watch.current(bpy.context) if scene == bpy.context.scene else None
    return translated(Quote(snapshot.stored.title)) if snapshot else ""


def _set_title(scene: Scene, title: str) -> None:
    root = hall_root(scene)
    stored.store(root, replace(stored.load(root), title=title.strip()))


def _in_import_menu(menu: Any, _context: Context) -> None:
    menu.layout.operator(PVPP_OT_open.bl_idname, text="Pas vu pas pris (.pvpp)")


def register(cleanup: ExitStack) -> None:
    add_menu_item(cleanup, bpy.types.TOPBAR_MT_file_import, _in_import_menu)
    title = StringProperty(
        name="Title",
        translation_context=CONTEXT,
        description="The title of the hall, puzzle or game",
        maxlen=_LONGEST_TITLE,
        options=set(),
        get=_get_title,
        set=_set_title,
    )
    add_property(cleanup, Scene, "pvpp_title", title)
