"""Arguments that several commands take."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress

from ..formats import limits
from ..formats.json import values
from ..model import DOORS, Door, PvppError


def add_doors(parser: ArgumentParser, default: str = "all 24") -> None:
    """Adds `--door`, to be read with `chosen_doors`. `default` is for the help."""
    parser.add_argument(
        "--door",
        dest="doors",
        metavar="D",
        action="extend",
        type=_doors,
        help=f"a door such as S3, or a whole side such as S; may be repeated (default: {default})",
    )


def chosen_doors(arguments: Namespace, default: Sequence[Door] = DOORS) -> tuple[Door, ...]:
    """The doors of `--door`, in the order given and each once."""
    return tuple(dict.fromkeys(arguments.doors or default))


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argument `type` that takes a whole number from `low` to `high`."""

    def converted(text: str) -> int:
        with suppress(ValueError):
            if low <= (number := int(text)) <= high:
                return number
        raise ArgumentTypeError(f"“{text}” is not a whole number from {low:,} to {high:,}")

    return converted


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        metavar="N",
        type=whole_number(-limits.SEED, limits.SEED),
        default=0,
        help="the same seed gives the same result (default: 0)",
    )


def _doors(text: str) -> list[Door]:
    doors: list[Door] = []
    for name in text.split(","):
        side = values.SIDES.find(name)
        try:
            doors += side.doors if side else [Door.named(name)]
        except PvppError as error:
            raise ArgumentTypeError(str(error)) from error
    return doors
