"""Write a fair puzzle of a given level that needs no guess.

With --count, OUT is a folder, and the puzzles of that many seeds in a row make a pack in it.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...formats.disk.atomic import require_writable
from ...formats.packs.pack import INDEX_NAME, title_of, write_pack
from ...formats.packs.puzzle_files import files_in
from ...formats.pvpp.keys import SUFFIX
from ...formats.pvpp.reader import read
from ...formats.pvpp.writer import write
from ...model import LEVELS, Document, Layout, Message, PvppError, Work, subtask
from ...puzzle.generator import STOCK, generate
from .. import status
from ..console import Console
from ..options import add_seed, whole_number

_MOST_PUZZLES = 1000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", type=Path, help="the .pvpp file to write")
    parser.add_argument(
        "--level",
        metavar="L",
        type=whole_number(LEVELS[0], LEVELS[-1]),
        default=LEVELS[0],
        help="from 1, the easiest, to 4 (default: 1)",
    )
    add_seed(parser)
    parser.add_argument(
        "--from",
        dest="kit",
        metavar="FILE",
        type=Path,
        help="use the furniture of this kit or other .pvpp file, in place of the stock pieces",
    )
    parser.add_argument(
        "--count",
        metavar="N",
        type=whole_number(1, _MOST_PUZZLES),
        help="write a pack of this many puzzles into the folder OUT",
    )


def run(arguments: Namespace, console: Console) -> int:
    out, level, is_pack = arguments.out, arguments.level, arguments.count is not None
    _require_room(out, is_pack)
    seeds = range(arguments.seed, arguments.seed + (arguments.count or 1))
    kit = read(arguments.kit).layout if arguments.kit else STOCK
    documents = console.finish(_generate_all(level, seeds, kit))
    if is_pack:
        paths = write_pack(out, documents, title=title_of(out)).puzzles
    else:
        write(documents[0], out)
        paths = (out,)
    for path, seed, document in zip(paths, seeds, documents, strict=True):
        data = {"file": str(path), "title": document.title, "level": level, "seed": seed}
        console.result(data, [f"{path}: {document.title}"])
    return status.DONE


def _require_room(out: Path, is_pack: bool) -> None:
    """Refuses an OUT that can't take the result, before any work is wasted."""
    if is_pack and out.exists() and (out.is_file() or (out / INDEX_NAME).exists() or files_in(out)):
        raise PvppError(Message("A pack needs a folder without puzzles: “{path}”", path=str(out)))
    if not is_pack and (out.is_dir() or out.suffix.lower() != SUFFIX):
        raise PvppError(Message("A puzzle is written to a .pvpp file, not “{path}”", path=str(out)))
    require_writable(out / INDEX_NAME if is_pack else out)


def _generate_all(level: int, seeds: range, kit: Layout) -> Work[list[Document]]:
    documents = []
    for done, seed in enumerate(seeds):
        start, end = done / len(seeds), (done + 1) / len(seeds)
        documents.append((yield from subtask(generate(level, seed, kit), start, end)))
    return documents
