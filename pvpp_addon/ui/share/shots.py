"""Render Shot."""

from secrets import token_hex

import bpy
from bpy.types import Context

from ...blender.pointers import scene_of
from ...blender.render.photographer import Photographer
from ...blender.render.settings import Quality
from ...blender.render.shots.album import Album, Shot, door_shots, look_shots, render_album
from ...blender.render.shots.framing import Framing
from ...blender.render.textures import picture_warnings
from ...blender.scene.snapshot import HallSnapshot
from ...formats.disk.real_paths import real_path
from ...games.replay import played
from ...model import DOORS, Document, Door, Message, PvppError, Work
from ..core import paths, watch
from ..core.command import SPOILER
from ..core.mode import allows_sight
from ..core.text import language
from ..core.work import LongCommand
from ..sight.doors import chosen_door, door_property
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
    def refusal(cls, context: Context) -> Message | None:
        snapshot = watch.required(context)
        if allows_sight(snapshot):
            return None
        if snapshot.stored.game is None:
            return SPOILER
        if not any(state.peek(move) for state, move in played(snapshot.stored)):
            return Message("Nobody has looked through the keyhole in this game yet")
        return None

    def work(self, context: Context) -> Work[Album]:
        snapshot = watch.required(context)
        shots = self._shots(snapshot)
        # Without a folder they last as long as this Blender runs, like any render.
        passing = real_path(bpy.app.tempdir) / f"shots-{token_hex(4)}"
        folder = paths.resolved(self.directory) if self.directory else passing
        photographer = Photographer(
            Quality[self.quality], given(self, "size"), scene_of(context), self.use_render_settings
        )
        self._notices = photographer.notices
        return render_album(
            shots,
            folder,
            photographer,
            framing=Framing[self.framing],
            annotate=self.annotate,
            sheet=len(shots) > 1,
            plan=self.plan,
            title=snapshot.stored.title,
            language=language(),
        )

    def done(self, context: Context, album: Album) -> Message:
        scene, first = scene_of(context), album.sheet or album.files[0]
        warnings = picture_warnings(scene, with_its_settings=self.use_render_settings)
        for warning in (*self._notices, *warnings):
            self.warn(warning)
        if show_pictures(context, album.files, first) and not self.directory:
            return Message("To keep a picture, choose Image > Save As")
        return Message("Saved in {folder}", folder=str(album.files[0].parent))

    def _shots(self, snapshot: HallSnapshot) -> list[Shot]:
        if self.doors == "LOOKS":
            return look_shots(snapshot.stored)
        if not allows_sight(snapshot):
            raise PvppError(SPOILER)
        door = Door.named(self.door) if given(self, "door") else chosen_door(snapshot)
        puzzle = snapshot.document.puzzle
        watching = puzzle.doors if puzzle else ()
        doors = {"DOOR": (door,), "WATCHING": watching, "SIDE": door.side.doors, "ALL": DOORS}
        if not doors[self.doors]:
            raise PvppError(Message("No door is watching: only a puzzle has watching doors"))
        as_it_stands = Document(snapshot.layout, puzzle=puzzle)
        return door_shots(as_it_stands, doors[self.doors], solution=self.solution)
