"""Reading and writing our JSON files. `build` makes a file's value, or refuses it."""

from collections.abc import Callable

from ...model import Message, PvppError
from ..disk.atomic import write_text
from ..disk.decoding import as_text, read_text
from ..disk.errors import AnyPath, FileError, naming
from .json_text import Result, interpret
from .node import Node


def read_json(path: AnyPath, build: Callable[[Node], Result]) -> Result:
    with naming(path):
        return interpret(read_text(path), build)


def write_json(path: AnyPath, text: str, build: Callable[[Node], object]) -> None:
    """Writes the text only if it reads back, so an unreadable file never replaces a good one."""
    check_readable(path, text, build)
    write_text(path, text)


def check_readable(path: AnyPath, text: str, build: Callable[[Node], object]) -> None:
    try:
        interpret(as_text(text.encode("UTF-8", "backslashreplace")), build)
    except PvppError as error:
        cause = Message("Not saved, as it would not open again. {cause}", cause=error.message)
        raise FileError(path, cause) from error
