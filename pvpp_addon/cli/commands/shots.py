"""Render keyhole shots into a folder.

A puzzle is shown unsolved, and a game as it stands after its last move.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...blender.render.shots.album import Album, door_shots, look_shots, render_album
from ...model import Document, Message, PvppError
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
    parser.add_argument("file", metavar="FILE", help="a .pvpp file")
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder to fill")
    add_doors(parser, default="a puzzle's watching doors, or else all 24")
    for flag, meaning in _FLAGS.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    add_picture_options(parser)


def run(arguments: Namespace, console: Console) -> int:
    doors = chosen_doors(arguments, default=())
    if doors and arguments.looks:
        raise PvppError(Message("Give --door or --looks, not both"))

    def render(_: str, document: Document) -> None:
        if arguments.looks:
            shots = look_shots(document)
        else:
            shots = door_shots(document, doors, solution=arguments.solution)
        work = render_album(
            shots,
            arguments.out,
            photographer_of(arguments),
            annotate=arguments.annotate,
            sheet=arguments.sheet,
            plan=arguments.plan,
            title=document.title,
            language=arguments.language,
        )
        album = console.finish(work)
        console.result(_data(album), map(str, album.files))

    return for_each_file([only_match(arguments.file)], console, render)


def _data(album: Album) -> dict[str, object]:
    return {
        "shots": [
            {"door": shot.door.name, "file": str(path), "seen": list(shot.seen)}
            for path, shot in album.shots.items()
        ],
        "sheet": album.sheet and str(album.sheet),
        "plans": list(map(str, album.plans)),
    }
