"""Arguments that several commands take."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence

from ..formats import limits
from ..formats.json import values
from ..model import DOORS, Door, PvppError


def add_doors(parser: ArgumentParser, default: str = "all 24") -> None:
    """`--door`, to be read with `chosen_doors`. `default` is for the help."""
    parser.add_argument(
        "--door",
        dest="doors",
        metavar="D",
        action="extend",
        type=_doors,
        help=f"a door such as S3, or a whole side such as S; may be repeated (default: {default})",
    )


def chosen_doors(arguments: Namespace, default: Sequence[Door] = DOORS) -> tuple[Door, ...]:
    """In the order given, each once."""
    return tuple(dict.fromkeys(arguments.doors or default))


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """For an argument's `type`."""

    def converted(text: str) -> int:
        refusal = ArgumentTypeError(f"“{text}” is not a whole number from {low:,} to {high:,}")
        try:
            number = int(text)
        except ValueError:
            raise refusal from None
        if not low <= number <= high:
            raise refusal
        return number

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
