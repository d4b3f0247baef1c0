"""A JSON value that knows its place in the file, so that a refusal can name it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NoReturn

from ...model import Message, Point
from .. import limits
from ..disk.errors import BadValueError, Steps
from .spelling import Meaning, Vocabulary, folded, shortened

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_MOST_KEYS = 100


@dataclass(slots=True)
class Node:
    """A JSON value and the steps to it. A missing or null one is None, and reads as a default."""

    value: object
    steps: Steps = ()

    @property
    def given(self) -> bool:
        return self.value is not None

    def refuse(self, cause: Message) -> NoReturn:
        raise BadValueError(self.steps, cause)

    def entries(self) -> Iterator[tuple[str, "Node"]]:
        """An object's keys as they are written, with their values."""
        if not isinstance(self.value, tuple | None):
            self.expected(Message("an object in braces"))
        for key, value in self.value or ():
            node = Node(value, (*self.steps, key))
            yield Node(key, node.steps).text(most=limits.NAME_LENGTH), node

    def fields(self, keys: Vocabulary[str]) -> "Fields":
        fields = Fields(self)
        for written, node in self.entries():
            key = keys.find(written)
            if key is None:
                name, advice = shortened(written), keys.advice(written)
                node.refuse(Message("Unknown key “{name}”. {advice}", name=name, advice=advice))
            if key in fields:
                node.refuse(Message("The key “{name}” is given twice", name=key))
            fields[key] = node
        return fields

    def values(self) -> list[object]:
        if not isinstance(self.value, list | None):
            self.expected(Message("a list in square brackets"))
        return self.value or []

    def items(self, start: int = 0, stop: int | None = None) -> Iterator["Node"]:
        for index, value in enumerate(self.values()[start:stop], start):
            node = Node(value, (*self.steps, index))
            if not node.given:
                node.refuse(Message("A list cannot hold null"))
            yield node

    def text(self, most: int = limits.TEXT_LENGTH) -> str:
        if self.value is None:
            return ""
        if not isinstance(self.value, str):
            self.expected(Message("text in double quotes"))
        if len(self.value) > most:
            self.refuse(Message("This text passes the limit of {most:,} characters", most=most))
        if found := _NOT_TEXT.search(self.value):
            self.refuse(Message("“{code}” is not a character", code=shortened(found[0])))
        return self.value

    def name(self) -> str:
        """Text without its stray spaces; empty only where it is left out."""
        name = self.text(limits.NAME_LENGTH).strip()
        if self.given and not name:
            self.refuse(Message("A name cannot be empty"))
        return name

    def choice(self, vocabulary: Vocabulary[Meaning]) -> Meaning:
        typed = self.name()
        meaning = vocabulary.find(typed)
        if meaning is None:
            name, advice = shortened(typed), vocabulary.advice(typed)
            self.refuse(Message("“{name}” is unknown. {advice}", name=name, advice=advice))
        return meaning

    def choice_or(self, vocabulary: Vocabulary[Meaning], default: Meaning) -> Meaning:
        return self.choice(vocabulary) if self.given else default

    def flag(self) -> bool:
        if not isinstance(self.value, bool | None):
            self.expected(Message("true or false"))
        return bool(self.value)

    def number(self, low: int = -limits.MAGNITUDE, high: int = limits.MAGNITUDE) -> float:
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int | float):
            self.expected(Message("a number"))
        if not low <= value <= high:
            self.expected(Message("a number from {low:,} to {high:,}", low=low, high=high))
        return float(value)

    def integer(self, low: int, high: int) -> int:
        value = self.value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            self.expected(Message("a whole number from {low:,} to {high:,}", low=low, high=high))
        return value

    def point(self) -> Point:
        if not isinstance(self.value, list) or len(self.value) != 3:
            self.expected(Message("a list of three numbers"))
        x, y, z = (item.number() for item in self.items())
        return (x, y, z)

    def require_format(self, name: str, newest: int) -> None:
        """Checks `format` and `version`. Call it first: a newer file may have unknown keys."""
        if not isinstance(self.value, tuple):
            self.expected(Message("a JSON object in braces"))
        found = {folded(key): node for key, node in islice(self.entries(), _MOST_KEYS)}
        for key, value in (("format", f'"{name}"'), ("version", newest)):
            if key not in found:
                self.refuse(_missing(key, f'"{key}": {value}', Vocabulary.of(found)))
            if key == "format" and folded(found[key].text()) != name:
                found[key].expected(Message("the format “{name}”", name=name))
        version = found["version"].integer(1, limits.MAGNITUDE)
        if version > newest:
            found["version"].refuse(
                Message(
                    "Version {version} needs a newer release: this one reads up to {newest}",
                    version=version,
                    newest=newest,
                )
            )

    def expected(self, wanted: Message) -> NoReturn:
        found = _described(self.value)
        self.refuse(Message("Expected {wanted}, but found {found}", wanted=wanted, found=found))


class Fields(dict[str, Node]):
    """An object's values by their proper keys. A missing key gives None, at the object's place."""

    def __init__(self, owner: Node) -> None:
        self.owner = owner

    def __missing__(self, key: str) -> Node:
        return Node(None, self.owner.steps)


def _missing(key: str, example: str, written: Vocabulary[str]) -> Message:
    if misspelt := written.nearest(key):
        advice = Message("Did you mean “{name}”?", name=key)
        return Message("Unknown key “{name}”. {advice}", name=shortened(misspelt), advice=advice)
    return Message("The key “{key}” is missing: the file needs {example}", key=key, example=example)


def _described(value: object) -> Message | str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case str():
            return Message("the text “{text}”", text=shortened(value))
        case list():
            return Message("a list of {count}", count=len(value))
        case tuple():
            return Message("an object")
    return shortened(str(value).replace("nan", "NaN").replace("inf", "Infinity"))
