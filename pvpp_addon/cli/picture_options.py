"""Arguments of the commands that render."""

from argparse import ArgumentParser, Namespace

from ..blender.render.photographer import LARGEST, SMALLEST, Photographer
from ..blender.render.settings import Quality
from ..model.text.language import ENGLISH, po_files
from .options import whole_number


def add_picture_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--quality",
        type=str.lower,
        choices=[quality.value for quality in Quality],
        help="a final picture is larger and smoother, and takes longer (default: draft; final in "
        "a .blend)",
    )
    parser.add_argument(
        "--size",
        metavar="N",
        type=whole_number(SMALLEST, LARGEST),
        help=f"a shot's height in pixels (default: {Quality.DRAFT.size} in draft, "
        f"{Quality.FINAL.size} in final quality)",
    )
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=sorted({ENGLISH, *po_files()}),
        default=ENGLISH,
        help="of the words in pictures and pages (default: en)",
    )


def photographer_of(arguments: Namespace, default: Quality = Quality.DRAFT) -> Photographer:
    return Photographer(Quality(arguments.quality or default), arguments.size)
