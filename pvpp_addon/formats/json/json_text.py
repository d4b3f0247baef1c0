"""JSON text to values, within the limits, and from a fault back to its line."""

import json
import re
import sys
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ...model import Message, PvppError
from ...model.garbage import collector_paused
from .. import limits
from ..disk.errors import BadValueError, Steps
from .node import Node
from .spelling import shortened

Result = TypeVar("Result")

# Objects load as tuples of pairs, so that a key given twice is not lost.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, strict=False)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_FACES = re.compile(r'"faces"\s*+:\s*+\[([-0-9\s,\[\]]*+)')
_BETWEEN = re.compile(r"[\s,:]*+")
_UNFINISHED = re.compile(r"[-+.\w\\]*+[\s\0]*+")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")
_UP_OR_DOWN = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


@collector_paused()
def interpret(text: str, build: Callable[[Node], Result]) -> Result:
    """The value that `build` makes of the JSON in `text`. A refusal gains its line and keys."""
    if not text or text.isspace():
        raise PvppError(Message("The file is empty"))
    _check_bulk(text)
    try:
        return build(Node(_load(text)))
    except BadValueError as error:
        if not error.steps:
            raise
        line = text.count("\n", 0, _offset(text, error.steps)) + 1
        place, cause = _place(error.steps), error.message
        raise PvppError(
            Message("Line {line}, {place}: {cause}", line=line, place=place, cause=cause)
        ) from error


def too_many_triangles() -> Message:
    return Message("The shapes pass the limit of {most:,} triangles", most=limits.TRIANGLES)


def _check_bulk(text: str) -> None:
    """Refuses JSON past the limits before loading it, which can take twenty times its size."""
    bare, strings = _STRING.subn("", text, count=limits.STRINGS + 1)
    brackets = bare.encode("ascii", "ignore").translate(None, _NOT_BRACKETS)
    if strings <= limits.STRINGS and _too_deep(brackets):
        raise PvppError(
            Message("The file's nesting passes the limit of {most} levels", most=limits.NESTING)
        )
    if (
        strings > limits.STRINGS
        or brackets.count(b"{") > limits.OBJECTS
        or brackets.count(b"[") > limits.LISTS
        or bare.count(",") > limits.VALUES
    ):
        raise PvppError(
            Message(
                "The file holds too much: the limits are {pieces} pieces and {most:,} triangles",
                pieces=limits.PIECES,
                most=limits.TRIANGLES,
            )
        )
    spans = (faces.span(1) for faces in _FACES.finditer(text))
    if sum(text.count(",", *at) - 2 * text.count("[", *at) for at in spans) > limits.TRIANGLES:
        raise PvppError(too_many_triangles())


def _too_deep(brackets: bytes) -> bool:
    steps = np.frombuffer(brackets.translate(_UP_OR_DOWN), dtype=np.int8)
    # A byte is enough for each depth: it overflows only after passing the limit, or broken JSON.
    return bool(steps.cumsum(dtype=np.int8).max(initial=0) > limits.NESTING)


def _load(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        offset, cause = error.pos, _syntax_cause(text, error)
    except ValueError:  # Python declines to convert thousands of digits.
        digits = re.search(f"(?<![0-9])[0-9]{{{sys.get_int_max_str_digits()}}}", text)
        offset, cause = digits.start() if digits else 0, Message("This number is far too large")
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    raise PvppError(
        Message("Line {line}, column {column}: {cause}", line=line, column=column, cause=cause)
    )


def _syntax_cause(text: str, error: json.JSONDecodeError) -> Message:
    before, found = text[: error.pos].rstrip()[-1:], text[error.pos : error.pos + 1]
    if found in ("/", "#"):
        return Message("JSON allows no comments")
    if error.msg == "Extra data":
        return Message("The file goes on after the end of its JSON")
    if not before:
        return Message("The file is not JSON: it should begin with “{{”")
    if error.msg.startswith("Unterminated") or _UNFINISHED.fullmatch(text, error.pos):
        return Message("The file is cut short")
    if "trailing comma" in error.msg or (before == "," and found in "]}"):
        return Message("JSON allows no comma after the last item")
    if found in "'‘’“”«»":
        return Message("JSON needs straight double quotes round text")
    if "escape" in error.msg:
        return Message("A backslash in JSON text must be doubled")
    if "','" in error.msg:
        return Message("A comma or a closing bracket is missing before this point of the JSON")
    return Message("JSON does not allow {character!r} here", character=found)


def _offset(text: str, steps: Steps) -> int:
    """Where in valid JSON the value at `steps` begins."""

    def skip(offset: int) -> int:
        between = _BETWEEN.match(text, offset)
        return between.end() if between else offset

    def take(offset: int) -> tuple[object, int]:
        value, end = _DECODER.raw_decode(text, offset)
        return value, skip(end)

    offset = skip(0)
    for step in steps:
        offset = skip(offset + 1)
        if isinstance(step, int):
            for _ in range(step):
                _, offset = take(offset)
        else:
            key, offset = take(offset)
            while key != step:
                key, offset = take(take(offset)[1])
    return offset


def _place(steps: Steps) -> Message | str:
    parts = (f"[{step}]" if isinstance(step, int) else f".{shortened(step)}" for step in steps)
    path = "".join(parts).removeprefix(".")
    match steps:
        case ("game", "moves", int(index), *_):  # Players count moves from 1.
            return Message("move {number} ({path})", number=index + 1, path=path)
        case ("game", "deck", int(index), *_) | ("deck", int(index), *_):
            return Message("card {number} ({path})", number=index + 1, path=path)
    return path
