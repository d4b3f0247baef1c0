"""Pas vu pas pris for scripts. What is listed in `__all__` keeps working in every later release.

A *hall* is the path of a .pvpp file, or a dictionary in that file's format. Results have the keys
that the command of the same name prints with `--json`. Bad input raises `PvppError`.
"""

import json
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import bpy
from bpy.types import Object, Scene

from .blender.exports import export as exporting
from .blender.pointers import scene_of
from .blender.render.photographer import Photographer
from .blender.render.settings import Quality
from .blender.render.shots.album import door_shots, render_album, usual_doors
from .blender.render.shots.framing import Framing
from .blender.scene.build import build_hall
from .blender.scene.snapshot import read_hall
from .formats.packs.pack import is_pack, read_pack
from .formats.pvpp import reader, writer
from .games.replay import position, position_problems, state_of
from .model import DOORS, Document, Door, Message, PvppError, finish
from .model.text.terminal import printable
from .present import reports
from .puzzle import generator
from .puzzle.analysis.review import Check
from .puzzle.grid.draft import Draft
from .puzzle.solver.solutions import STEP_LIMIT, Limits
from .sight.sight import sight_of

__all__ = [
    "PvppError",
    "build",
    "check",
    "export",
    "generate",
    "load",
    "read_scene",
    "replay",
    "shots",
    "solve",
]

_Path: TypeAlias = str | PathLike[str]
_Hall: TypeAlias = _Path | Mapping[str, Any]
_Doors: TypeAlias = str | Iterable[str] | None


def load(hall: _Hall) -> dict[str, Any]:
    """The hall as a dictionary, with its names and keys spelt as the add-on writes them."""
    return _as_dictionary(_document(hall))


def check(hall: _Hall, doors: _Doors = None) -> dict[str, Any]:
    """Who is seen from each door (by default all 24), and which placement rules are broken."""
    document = _document(hall)
    layout = position(document)
    verdicts = sight_of(layout).looks(_doors(doors, DOORS), layout.ghosts)
    return _plain(reports.check_report(verdicts, position_problems(document)))


def replay(hall: _Hall) -> dict[str, Any]:
    """Where a game stands after its moves."""
    return _plain(reports.replay_report(state_of(_document(hall))))


def solve(hall: _Hall, *, steps: int = STEP_LIMIT) -> dict[str, Any]:
    """The solutions of a grid puzzle. The search stops after `steps` of effort."""
    if not isinstance(steps, int) or steps < 1:
        raise PvppError(Message("The steps must be a whole number, 1 or more"))
    document = _document(hall)
    check = Check(Draft(document.layout, document.required_puzzle))
    solutions = finish(check.solutions(Limits(steps)))
    return _plain(reports.solve_report(solutions, finish(check.outlook())))


def generate(level: int, seed: int, kit: _Hall | None = None) -> dict[str, Any]:
    """A fair puzzle of level 1 to 4 that needs no guess. The same seed gives the same puzzle.

    It is made of the stock furniture, or of that of `kit`, which may be any hall.
    """
    furniture = generator.STOCK if kit is None else _document(kit).layout
    return _as_dictionary(finish(generator.generate(level, seed, furniture)))


def export(hall: _Hall, path: _Path, *, play: bool = False) -> None:
    """Write a .pvpp, .blend, .glb or .html file, by the path's extension.

    With `play`, it is the page that plays a grid puzzle, or a pack if `hall` is its folder. Each
    puzzle that is left out of a pack's page gives a `UserWarning`.
    """
    if play:
        source = (
            _document(hall) if isinstance(hall, Mapping) or not is_pack(hall) else read_pack(hall)
        )
        for warning in finish(exporting.export_playable(source, Path(path))):
            warnings.warn(printable(str(warning)), stacklevel=2)
        return
    photographer = Photographer(exporting.format_of(Path(path)).usual_quality)
    finish(exporting.export(_document(hall), Path(path), photographer))


def shots(
    hall: _Hall,
    folder: _Path,
    doors: _Doors = None,
    *,
    size: int | None = None,
    final: bool = False,
    framing: str = "keyhole",
) -> list[Path]:
    """Render shots: by default from a puzzle's watching doors, or else from all 24.

    `framing` is "keyhole", "close" or "overview".
    """
    document, framed = _document(hall), Framing.named(framing)
    chosen = _doors(doors, usual_doors(document))
    shots = door_shots(document, chosen) if chosen else []
    photographer = Photographer(Quality.FINAL if final else Quality.DRAFT, size)
    work = render_album(shots, Path(folder), photographer, framing=framed, title=document.title)
    album = finish(work)
    for notice in photographer.notices:
        warnings.warn(str(notice), RuntimeWarning, stacklevel=2)
    return list(album.files)


def build(hall: _Hall, scene: Scene | None = None) -> Object:
    """Build the hall in a scene, in place of any that it has, and give its root object."""
    return build_hall(scene or scene_of(bpy.context), _document(hall), opening=True)


def read_scene(scene: Scene | None = None) -> dict[str, Any]:
    """A scene's hall, as Save would write it."""
    return _as_dictionary(read_hall(scene or scene_of(bpy.context)).document)


def _document(hall: _Hall) -> Document:
    if not isinstance(hall, Mapping):
        return reader.read(hall)
    try:
        text = json.dumps(dict(hall))
    except (TypeError, ValueError) as error:
        raise PvppError(Message("A hall holds only JSON values: {cause}", cause=error)) from error
    return reader.parse(text)


def _doors(names: _Doors, default: tuple[Door, ...]) -> tuple[Door, ...]:
    if names is None:
        return default
    return tuple(dict.fromkeys(map(Door.named, [names] if isinstance(names, str) else names)))


def _as_dictionary(document: Document) -> dict[str, Any]:
    return dict(json.loads(writer.dumps(document)))


def _plain(report: Mapping[str, Any]) -> dict[str, Any]:
    """Lists and strings, so that no internal type gets out."""
    return dict(json.loads(json.dumps(report)))
