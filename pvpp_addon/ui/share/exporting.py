"""The exports, and their place in the File menu."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, Menu, OperatorProperties

from ...blender.exports.export import Format, export, export_booklet, export_playable, format_of
from ...blender.pointers import not_none, scene_of
from ...blender.render.photographer import Photographer
from ...blender.render.settings import Quality
from ...blender.render.studio.contents import loose_decor
from ...blender.render.textures import picture_warnings
from ...formats.disk.errors import FileError
from ...formats.disk.file_names import safe_name
from ...formats.disk.real_paths import same_file
from ...formats.packs.pack import Pack, read_pack
from ...model import Document, Message, Work
from ..core import paths, watch
from ..core.command import Outcome
from ..core.handlers import add_menu_item
from ..core.text import language
from ..core.work import LongCommand
from ..modes.hall.open_save import PVPP_OT_save
from ..modes.solve.choice import chosen_pack
from .options import given, quality_property, size_property

_PLAY_TIP = "One file that plays in a browser, on a phone too, without a network"
_FORMATS = [
    ("BLEND", "Blender Scene (.blend)", "Opens without the add-on, with a frame for each door"),
    ("GLB", "3D Model (.glb)", "For other 3D programs and viewers, with a camera at each door"),
    ("HTML", "Web Page (.html)", "One file to send, to read on a phone, or to print"),
]


class _Exporting(LongCommand):
    """The base of the exports. They change nothing in the scene, so they are no step to undo."""

    bl_options = set()
    follows_hall = False

    filepath: str
    filter_glob: str
    play: bool
    quality: str
    solution: bool

    def suffix(self) -> str:
        """What the file's name must end in."""
        raise NotImplementedError

    def browse(self, context: Context, title: str, kind: Format) -> Outcome:
        self.filepath = paths.suggested(self.filepath, safe_name(title) + kind)
        self.filter_glob, self.solution = f"*{kind}", kind.hides_solution
        self.quality = kind.usual_quality.name
        return self.open_file_browser()

    def playable(self, source: Document | Pack) -> Work[list[Message]]:
        solution = given(self, "solution")
        return export_playable(source, self.target(), solution=solution, language=language())

    def check(self, context: Context) -> bool:
        return paths.complete_name(self, self.suffix())

    def target(self) -> Path:
        return paths.resolved(paths.with_suffix(self.filepath, self.suffix()))

    def photographer(self, context: Context) -> Photographer:
        usual = format_of(self.target()).usual_quality
        quality = Quality[given(self, "quality") or usual.name]
        photographer = Photographer(quality, given(self, "size"), scene_of(context))
        self._notices = photographer.notices
        return photographer

    def done(self, context: Context, warnings: list[Message] | None) -> Message:
        for warning in (*getattr(self, "_notices", ()), *(warnings or ())):
            self.warn(warning)
        return Message("Exported {file}", file=self.target().name)


class _ExportOptions:
    filepath: paths.path_property(remembered=True)
    filter_glob: StringProperty(options={"HIDDEN", "SKIP_SAVE"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    solution: BoolProperty(
        name="Include Solution",
        description="Put a puzzle's solution in the file. A web page folds it away",
        options={"SKIP_SAVE"},
    )
    play: BoolProperty(name="Playable", description=_PLAY_TIP, options={"HIDDEN", "SKIP_SAVE"})
    quality: quality_property()
    size: size_property()


class PVPP_OT_export(_ExportOptions, _Exporting):
    """Export the hall, puzzle or game for people who don't have the add-on"""

    bl_idname, bl_label = "pvpp.export", "Export"

    format: EnumProperty(name="Format", items=_FORMATS, options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        tips = {name: tip for name, _, tip in _FORMATS}
        tip = _PLAY_TIP if properties.play else tips[properties.format]
        return str(bpy.app.translations.pgettext_tip(tip))

    def suffix(self) -> str:
        """The format's suffix, or none where a script leaves the format to the file's name."""
        return Format[self.format] if given(self, "format") else ""

    def invoke(self, context: Context, event: Event) -> Outcome:
        self.format = self.format  # Once it is set, the browser keeps the name's ending to it.
        return self.browse(context, watch.required(context).stored.title, Format[self.format])

    def draw(self, context: Context) -> None:
        if self.play:
            return
        snapshot = watch.current(context)
        if snapshot and snapshot.stored.puzzle:
            self.layout.prop(self, "solution")
        if self.format == "HTML":
            self.layout.prop(self, "quality", expand=True)

    def work(self, context: Context) -> Work[list[Message]]:
        path = self.target()
        if bpy.data.filepath and same_file(path, bpy.data.filepath):
            raise FileError(path, Message("This is the file that is open: choose another name"))
        document, photographer = watch.required(context).document, self.photographer(context)
        if self.play:
            return self.playable(document)
        solution = given(self, "solution")
        return export(document, path, photographer, solution=solution, language=language())

    def done(self, context: Context, warnings: list[Message] | None) -> Message:
        is_scene = format_of(self.target()) in (Format.BLEND, Format.GLB)
        if is_scene and watch.current(context) and (loose := loose_decor(scene_of(context))):
            advice = Message(
                "Left out, as they are not attached to the hall: {names}. To take them along, "
                "select them and click Attach to Hall",
                names=tuple(obj.name for obj in loose),
            )
            self.warn(advice)
        if format_of(self.target()) is Format.HTML and not self.play:
            warnings = picture_warnings(scene_of(context))
        return super().done(context, warnings)


class PVPP_OT_export_booklet(_ExportOptions, _Exporting):
    """Export the pack that is chosen under Puzzles as one web page, to read or to print"""

    bl_idname, bl_label = "pvpp.export_booklet", "Export Booklet"
    needs_hall = False

    pack: paths.path_property("DIR_PATH")

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return str(bpy.app.translations.pgettext_tip(_PLAY_TIP if properties.play else cls.__doc__))

    def suffix(self) -> str:
        return Format.HTML

    def invoke(self, context: Context, event: Event) -> Outcome:
        return self.browse(context, chosen_pack(context).title, Format.HTML)

    def draw(self, context: Context) -> None:
        if not self.play:
            self.layout.prop(self, "solution")
            self.layout.prop(self, "quality", expand=True)

    def work(self, context: Context) -> Work[list[Message] | None]:
        folder = paths.resolved(self.pack) if self.pack else chosen_pack(context).pack.folder
        if self.play:
            return self.playable(read_pack(folder))
        return export_booklet(
            read_pack(folder),
            self.target(),
            self.photographer(context),
            solution=given(self, "solution"),
            language=language(),
        )


class PVPP_MT_export(Menu):
    """Export the hall, puzzle or game for people who don't have the add-on"""

    bl_label = "Pas vu pas pris"

    def draw(self, context: Context) -> None:
        layout = not_none(self.layout)
        layout.operator_context = "INVOKE_DEFAULT"
        if (snapshot := watch.current(context)) and snapshot.stored.puzzle:
            page = layout.operator(
                PVPP_OT_export.bl_idname, text="Playable Puzzle (.html)", icon="PLAY"
            )
            page.format, page.play = "HTML", True
        for name, text, _ in _FORMATS:
            layout.operator(PVPP_OT_export.bl_idname, text=text).format = name
        layout.operator(PVPP_OT_save.bl_idname, text="Hall File (.pvpp)")
        layout.separator()
        pack = PVPP_OT_export_booklet.bl_idname
        layout.operator(pack, text="Playable Pack (.html)", icon="PLAY").play = True
        layout.operator(PVPP_OT_export_booklet.bl_idname, text="Booklet of the Pack (.html)")


def _in_export_menu(menu: Any, _context: Context) -> None:
    menu.layout.menu(PVPP_MT_export.__name__)


def register(cleanup: ExitStack) -> None:
    add_menu_item(cleanup, bpy.types.TOPBAR_MT_file_export, _in_export_menu)
