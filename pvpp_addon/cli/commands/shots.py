"""Render keyhole shots into a folder.

A puzzle is shown unsolved, and a game as it stands after its last move. FILE may also be the
folder of a pack, which gets a cover.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...blender.render.shots.album import (
    Album,
    Shot,
    cover_shot,
    door_shots,
    look_shots,
    render_album,
)
from ...blender.render.shots.framing import Framing
from ...formats.packs.pack import is_pack, read_pack
from ...model import Document, Message, PvppError
from .. import status
from ..batch import for_each_file
from ..console import Console
from ..options import add_doors, chosen_doors
from ..patterns import only_match
from ..picture_options import add_picture_options, photographer_of

_FLAGS = {
    "--annotate": "add the door's name, a ring and a label for each seen ghost, and insets",
    "--sheet": "also write a contact sheet",
    "--plan": "also write a plan from above, with the sight lines",
    "--solution": "show a puzzle solved",
    "--looks": "in place of doors: each look of a game, as it was taken",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .pvpp file, or a pack's folder")
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder to fill")
    add_doors(parser, default="a puzzle's watching doors, or else all 24")
    parser.add_argument(
        "--framing",
        type=str.lower,
        choices=[framing.value for framing in Framing],
        help="the whole keyhole, its pieces three times as large, or the hall from above "
        "(default: keyhole; overview for a pack)",
    )
    for flag, meaning in _FLAGS.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    add_picture_options(parser)


def run(arguments: Namespace, console: Console) -> int:
    doors = chosen_doors(arguments, default=())
    if doors and arguments.looks:
        raise PvppError(Message("Give --door or --looks, not both"))

    def render(shots: list[Shot], title: str, usual: Framing) -> None:
        photographer = photographer_of(arguments)
        work = render_album(
            shots,
            arguments.out,
            photographer,
            framing=Framing(arguments.framing or usual),
            annotate=arguments.annotate,
            sheet=arguments.sheet,
            plan=arguments.plan,
            title=title,
            language=arguments.language,
        )
        album = console.finish(work)
        for notice in photographer.notices:
            console.warn(notice)
        console.result(_data(album), map(str, album.files))

    def render_file(_: str, document: Document) -> None:
        if arguments.looks:
            shots = look_shots(document)
        else:
            shots = door_shots(document, doors, solution=arguments.solution)
        render(shots, document.title, Framing.KEYHOLE)

    file = only_match(arguments.file)
    if not is_pack(file):
        return for_each_file([file], console, render_file)
    if arguments.looks or len(doors) > 1:
        raise PvppError(Message("A pack has one cover: give one --door at most, and no --looks"))
    pack = read_pack(file)
    render([cover_shot(pack, doors, solution=arguments.solution)], pack.title, Framing.OVERVIEW)
    return status.DONE


def _data(album: Album) -> dict[str, object]:
    return {
        "shots": [
            {"door": shot.door.name, "file": str(path), "seen": list(shot.seen)}
            for path, shot in album.shots.items()
        ],
        "sheet": album.sheet and str(album.sheet),
        "plans": list(map(str, album.plans)),
    }
