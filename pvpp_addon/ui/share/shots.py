"""Render Shot."""

from secrets import token_hex

import bpy
from bpy.types import Context

from ...blender.reading import Reading
from ...blender.shots.album import Album, Subject, door_subjects, look_subjects, render_album
from ...blender.studio.photographer import Photographer
from ...blender.studio.settings import Quality
from ...blender.studio.textures import picture_warnings
from ...files.places import real_path
from ...games.replay import played
from ...model.document import Document
from ...model.hall import DOORS, Door
from ...model.message import Message, PvppError
from ...model.progress import Work
from .. import paths, watch
from ..command import SPOILER
from ..doors import chosen_door, door_property
from ..mode import allows_sight
from ..text import language
from ..work import LongCommand
from .options import ShotOptions, given, quality_property, size_property
from .viewer import show_pictures


class PVPP_OT_render_shots(ShotOptions, LongCommand):
    """Render the hall as it shows through the keyhole"""

    bl_idname, bl_label, bl_options = "pvpp.render_shots", "Render Shot", set()
    follows_hall = False  # The shots show the hall as it was at the click.

    door: door_property()
    quality: quality_property()
    size: size_property()
    directory: paths.path_property("DIR_PATH")

    @classmethod
    def obstacle(cls, context: Context) -> Message | None:
        reading = watch.required(context)
        if allows_sight(reading):
            return None
        if reading.stored.game is None:
            return SPOILER
        if not any(state.peek(move) for state, move in played(reading.stored)):
            return Message("Nobody has looked through the keyhole in this game yet")
        return None

    def work(self, context: Context) -> Work[Album]:
        reading = watch.required(context)
        subjects = self._subjects(reading)
        # Without a folder they last as long as this Blender runs, like any render.
        passing = real_path(bpy.app.tempdir) / f"shots-{token_hex(4)}"
        folder = paths.resolved(self.directory) if self.directory else passing
        photographer = Photographer(
            Quality[self.quality], given(self, "size"), context.scene, self.use_render_settings
        )
        return render_album(
            subjects,
            folder,
            photographer,
            annotate=self.annotate,
            sheet=len(subjects) > 1,
            plan=self.plan,
            title=reading.stored.title,
            language=language(),
        )

    def done(self, context: Context, album: Album) -> Message:
        for warning in picture_warnings(context.scene, with_its_settings=self.use_render_settings):
            self.warn(warning)
        if (
            show_pictures(context, album.files, album.sheet or album.files[0])
            and not self.directory
        ):
            return Message("To keep a picture, choose Image > Save As")
        return Message("Saved in {folder}", folder=str(album.files[0].parent))

    def _subjects(self, reading: Reading) -> list[Subject]:
        if self.doors == "LOOKS":
            return look_subjects(reading.stored)
        if not allows_sight(reading):
            raise PvppError(SPOILER)
        door = Door.named(self.door) if given(self, "door") else chosen_door(reading)
        puzzle = reading.document.puzzle
        watching = puzzle.doors if puzzle else ()
        doors = {"DOOR": (door,), "WATCHING": watching, "SIDE": door.side.doors, "ALL": DOORS}
        if not doors[self.doors]:
            raise PvppError(Message("No door is watching: only a puzzle has watching doors"))
        as_it_stands = Document(reading.layout, puzzle=puzzle)
        return door_subjects(as_it_stands, doors[self.doors], solution=self.solution)
