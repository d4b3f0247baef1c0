"""Rendering the shots of a document into a folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ....formats.disk.atomic import require_writable
from ....formats.disk.errors import FileError
from ....formats.packs.pack import Pack
from ....formats.pvpp.reader import read
from ....games.replay import looks, position
from ....model import (
    DOORS,
    Document,
    Door,
    Layout,
    Message,
    Puzzle,
    PvppError,
    Quote,
    Work,
    subtask,
)
from ....model.text.language import ENGLISH
from ....present.plan import FloorPlan
from ....present.solution import unsolved
from ....sight.sight import sight_of
from ....sight.sighting import Sighting
from .. import pixels
from ..photographer import Photographer
from ..pixels import Pixels
from .annotation import annotated_shot, cropped_shot
from .cover import overview_shot
from .framing import Framing, close_crop, whole_crop
from .sheets import contact_sheet, plan_picture, thumbnail

SHEET, PLAN, COVER = "contact-sheet.png", "plan.png", "cover.png"


@dataclass(frozen=True)
class Shot:
    """What one shot shows. `round` is set for a look that was taken in a game."""

    layout: Layout
    door: Door
    round: int | None = None
    puzzle: Puzzle | None = None
    is_cover: bool = False

    @property
    def seen(self) -> dict[str, Sighting]:
        return sight_of(self.layout).look(self.door, self.layout.ghosts)

    @property
    def file_name(self) -> str:
        if self.is_cover:
            return COVER
        return f"round-{self.round}-{self.door.name}.png" if self.round else f"{self.door.name}.png"

    @property
    def plan_name(self) -> str:
        """The file of its plan: one for all doors of a hall, but one for each round of a game."""
        return f"round-{self.round}-{PLAN}" if self.round else PLAN

    @property
    def caption(self) -> Message:
        if self.round:
            return Message("Round {round}, door {door}", round=self.round, door=self.door.name)
        return Message("Door {door}", door=self.door.name)


@dataclass(frozen=True)
class Album:
    """The files that were written."""

    shots: dict[Path, Shot]
    sheet: Path | None
    plans: tuple[Path, ...]

    @property
    def files(self) -> tuple[Path, ...]:
        return (*self.shots, *filter(None, [self.sheet]), *self.plans)


def usual_doors(document: Document) -> tuple[Door, ...]:
    """A puzzle's watching doors, or else all."""
    return (document.puzzle and document.puzzle.doors) or DOORS


def door_shots(
    document: Document, doors: Sequence[Door] = (), *, solution: bool = False
) -> list[Shot]:
    """A shot for each door: of a game after its last move, of a puzzle unsolved by default."""
    layout = position(document if solution else unsolved(document))
    return [Shot(layout, door, puzzle=document.puzzle) for door in doors or usual_doors(document)]


def cover_shot(pack: Pack, doors: Sequence[Door] = (), *, solution: bool = False) -> Shot:
    """A pack's cover: its first puzzle, from the first of `doors` or of those that watch it."""
    if not pack.puzzles:
        raise FileError(pack.folder, Message("This pack has no puzzle to put on its cover"))
    return replace(door_shots(read(pack.puzzles[0]), doors, solution=solution)[0], is_cover=True)


def look_shots(document: Document) -> list[Shot]:
    """Each look of a game, at the moment when it was taken."""
    taken = looks(document)
    if not taken:
        raise PvppError(Message("Nobody has looked through the keyhole in this game yet"))
    return [Shot(state.layout, look.door, state.round) for state, look in taken]


def render_album(
    shots: Sequence[Shot],
    folder: Path,
    photographer: Photographer,
    *,
    framing: Framing = Framing.KEYHOLE,
    annotate: bool = False,
    sheet: bool = False,
    plan: bool = False,
    title: str = "",
    language: str = ENGLISH,
) -> Work[Album]:
    """Renders shots into a folder. Each is saved when ready, so stopping keeps the earlier ones."""
    plan_names = dict.fromkeys(shot.plan_name for shot in shots if plan)
    album = Album(
        {folder / shot.file_name: shot for shot in shots},
        folder / SHEET if sheet else None,
        tuple(folder / name for name in plan_names),
    )
    for path in album.files:
        require_writable(path)
    title = Quote(title).text(language)
    step, thumbnails = 1 / len(album.files), []
    for done, (path, shot) in enumerate(album.shots.items()):
        work = _framed(shot, framing, photographer, title, language, annotate=annotate)
        picture = yield from _saved(work, path, done * step, step, shot.caption)
        if sheet:
            thumbnails.append((shot.caption.text(language), thumbnail(picture, len(album.shots))))
    if album.sheet:
        work, doing = contact_sheet(title, thumbnails), Message("The contact sheet")
        yield from _saved(work, album.sheet, len(album.shots) * step, step, doing)
    for done, path in enumerate(album.plans, len(album.shots) + sheet):
        on_plan = [shot for shot in shots if shot.plan_name == path.name]
        sightings = {shot.door: shot.seen for shot in on_plan}
        work = plan_picture(
            photographer, FloorPlan(on_plan[0].layout, sightings, sightings), language
        )
        yield from _saved(work, path, done * step, step, Message("The plan"))
    return album


def _saved(
    work: Work[Pixels], path: Path, start: float, share: float, doing: Message
) -> Work[Pixels]:
    """Makes and writes a picture, which is `share` of the album's work."""
    made = start + 0.9 * share
    picture = yield from subtask(work, start, made, doing)
    yield from subtask(pixels.saving(picture, path), made, start + share, doing)
    return picture


def _framed(
    shot: Shot,
    framing: Framing,
    photographer: Photographer,
    title: str,
    language: str,
    *,
    annotate: bool,
) -> Work[Pixels]:
    layout, door = shot.layout, shot.door
    if framing is Framing.OVERVIEW:
        return overview_shot(
            photographer, layout, door, language, puzzle=shot.puzzle, title=title, annotate=annotate
        )
    crop = (close_crop if framing is Framing.CLOSE else whole_crop)(
        layout, door, photographer.frame
    )
    if annotate:
        return annotated_shot(photographer, layout, door, language, crop)
    return cropped_shot(photographer, layout, crop)
