"""Exporting a document or a pack, in the format that a file's extension names."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from ...formats.disk.atomic import replacing, require_writable, write_text
from ...formats.disk.errors import FileError, naming
from ...formats.packs.pack import Pack
from ...formats.pvpp.writer import write
from ...games.replay import state_of
from ...model import Document, Door, Message, Puzzle, PvppError, Work, subtask
from ...model.text.language import ENGLISH
from ...present.own_shapes import credit_lines, without_unused_shapes
from ...present.page.pages import booklet_of, page_of
from ...present.playable.page import pack_page, puzzle_page
from ...present.solution import unsolved
from ...shapes.catalogue import shape_set
from ..cycles_addon import cycles_on
from ..render import settings
from ..render.interrupts import holding_ctrl_c
from ..render.photographer import Photographer
from ..render.settings import Quality
from ..render.studio.studio import export_studio
from ..render.temporary import temporary_folder
from ..render.views import hide_scenery
from ..scenery.door_rig import FIRST_DOOR
from ..scenery.lobby import OVERHEAD
from .cameras import add_camera_at_each_door, add_frame_for_each_door
from .finisher import CREDITS
from .handover import hand_over, warnings_about
from .page import page_html
from .second_blender import run_finisher

_BOOKLET_DRAFT_SIZE, _BOOKLET_DRAFT_SAMPLES = 420, 4  # A pack has hundreds of small pictures.


class Format(StrEnum):
    BLEND = ".blend"
    GLB = ".glb"
    HTML = ".html"
    PVPP = ".pvpp"

    @property
    def hides_solution(self) -> bool:
        """Whether the format can hold a solution that its reader doesn't see at once."""
        return self in (Format.HTML, Format.PVPP)

    @property
    def usual_quality(self) -> Quality:
        """The default quality: final for a .blend, which only notes it and renders nothing."""
        return Quality.FINAL if self is Format.BLEND else Quality.DRAFT


def format_of(path: Path) -> Format:
    try:
        return Format(path.suffix.lower())
    except ValueError:
        cause = Message("An export's name ends in one of: {endings}", endings=tuple(Format))
        raise FileError(path, cause) from None


def export(
    document: Document,
    path: Path,
    photographer: Photographer,
    *,
    solution: bool | None = None,
    doors: Sequence[Door] = (),
    language: str = ENGLISH,
) -> Work[list[Message]]:
    """Writes the document. By default a puzzle keeps its solution only where it stays hidden.

    `doors` and `language` are for a page. An earlier file stays whole if this fails or is stopped.
    Returns warnings of what a .blend or a .glb could not hold.
    """
    kind = format_of(path)
    require_writable(path)
    with_solution = kind.hides_solution if solution is None else solution
    document = document if with_solution else unsolved(document)
    if photographer.style or kind is not Format.PVPP:  # From file to file, nothing is lost.
        document = without_unused_shapes(document)
    if kind is Format.PVPP:
        # Saving a game records its consequences, which a hand-written one may have left out.
        write(state_of(document).saved_in(document) if document.game else document, path)
    elif kind is Format.HTML:
        write_text(path, (yield from page_html(page_of(document, doors, language), photographer)))
    else:
        return (yield from _export_scene(document, path, photographer, solving=not with_solution))
    return []


def export_booklet(
    pack: Pack,
    path: Path,
    photographer: Photographer,
    *,
    solution: bool | None = None,
    language: str = ENGLISH,
) -> Work[None]:
    if format_of(path) is not Format.HTML:
        raise FileError(path, Message("A pack is exported as a booklet, whose name ends in .html"))
    require_writable(path)
    if photographer.quality is Quality.DRAFT:
        size = photographer.size or _BOOKLET_DRAFT_SIZE
        photographer = replace(photographer, size=size, samples=_BOOKLET_DRAFT_SAMPLES)
    cards = booklet_of(pack, language, with_solutions=solution is not False)
    booklet = yield from subtask(cards, 0, 0)
    write_text(path, (yield from page_html(booklet, photographer)))


def export_playable(
    source: Document | Pack, path: Path, *, solution: bool | None = None, language: str = ENGLISH
) -> Work[list[Message]]:
    """Writes a page that plays. Returns a warning for each of a pack's puzzles that it can't."""
    if path.suffix.lower() != Format.HTML:
        raise FileError(path, Message("The name of a page that plays ends in .html"))
    if solution is False:
        raise PvppError(Message("A page that plays can't do without the solution, which it hides"))
    require_writable(path)
    if isinstance(source, Pack):
        text, warnings = yield from pack_page(source, language)
    else:
        text, warnings = (yield from puzzle_page(source, language)), []
    write_text(path, text)
    return warnings


def _export_scene(
    document: Document, path: Path, photographer: Photographer, *, solving: bool
) -> Work[list[Message]]:
    puzzle = document.puzzle or Puzzle()
    solving = solving and bool(puzzle.doors and puzzle.free)
    size = min(photographer.frame)
    with naming(path), temporary_folder() as folder:
        target = folder / f"hall{format_of(path)}"
        with (
            holding_ctrl_c(),
            cycles_on(),
            export_studio(document, photographer.style, solving=solving) as (scene, names),
        ):
            settings.use_our_settings(scene, photographer.quality)
            settings.set_size(scene, size, size)
            scene.render.filepath = "//shots/door-##"
            if lines := credit_lines([document.layout]):
                scene[CREDITS] = "\n".join(line.text() for line in lines)
            if format_of(path) is Format.GLB:
                hide_scenery(scene, OVERHEAD)
                add_camera_at_each_door(scene, shape_set(document.layout.shape_set).keyhole)
            else:
                add_frame_for_each_door(scene, next(iter(puzzle.doors), FIRST_DOOR))
            hand_over(scene, names, (photographer.style or scene).frame_current, target)
        yield from run_finisher(folder)
        warnings = warnings_about(target)
        with replacing(path) as draft:
            shutil.copyfile(target, draft)
    return warnings
