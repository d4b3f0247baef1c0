"""Write a hall, puzzle or game as .blend, .glb, .html or .pvpp, by OUT's extension.

FILE may also be the folder of a pack, which becomes an .html booklet. With --play, a puzzle or a
pack becomes a page that plays in a browser.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from ...blender.exports.export import export, export_booklet, export_playable, format_of
from ...formats.packs.pack import Pack, is_pack, read_pack
from ...model import Document
from .. import status
from ..batch import for_each_file
from ..console import Console
from ..options import add_doors, chosen_doors
from ..patterns import only_match
from ..picture_options import add_picture_options, photographer_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .pvpp file, or a pack's folder")
    parser.add_argument("out", metavar="OUT", type=Path, help="the file to write")
    parser.add_argument(
        "--solution",
        action=BooleanOptionalAction,
        help="whether a puzzle's solution goes in (default: only in .html, folded away, and .pvpp)",
    )
    parser.add_argument(
        "--play",
        action="store_true",
        help="write a page that plays a grid puzzle or a pack",
    )
    add_doors(parser, default="all 24; only the page of a plain hall has this choice")
    add_picture_options(parser)


def run(arguments: Namespace, console: Console) -> int:
    file, out = only_match(arguments.file), arguments.out
    photographer = photographer_of(arguments, format_of(out).usual_quality)
    options = {"solution": arguments.solution, "language": arguments.language}

    def write(_: str, source: Document | Pack) -> None:
        if arguments.play:
            for warning in console.finish(export_playable(source, out, **options)):
                console.warn(warning)
        elif isinstance(source, Pack):
            console.finish(export_booklet(source, out, photographer, **options))
        else:
            doors = chosen_doors(arguments, default=())
            console.finish(export(source, out, photographer, doors=doors, **options))
        for notice in photographer.notices:
            console.warn(notice)
        console.result({"file": str(out)}, [str(out)])

    if not is_pack(file):
        return for_each_file([file], console, write)
    write(file, read_pack(file))
    return status.DONE
