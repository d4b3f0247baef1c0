"""What we tell the user: a template and its arguments, translated only when it is shown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from .language import ENGLISH, PRESET, translate
from .terminal import printable

# Arguments that hold ids. The stock pieces' ids are English words, and so are translated.
_PIECE_IDS = {"piece", "pieces", "ghost", "ghosts", "other", "ids"}

Names: TypeAlias = Mapping[str, "Message"]
_NO_NAMES: Names = {}


@dataclass(frozen=True, init=False)
class Message:
    """A text for the user, such as `Message("{piece} floats", piece="table")`.

    The template is always a literal, so that it can be collected for translation and no user's
    text is ever read as one. An argument may be another message, or a tuple to list with commas.
    """

    template: str
    arguments: tuple[tuple[str, object], ...]

    def __init__(self, template: str, /, **arguments: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "arguments", tuple(arguments.items()))

    def text(self, language: str = ENGLISH, names: Names = _NO_NAMES) -> str:
        """The text in a language. `names` gives what to call some pieces, in place of their ids."""
        values = {
            name: _translated(value, language, names, is_id=name in _PIECE_IDS)
            for name, value in self.arguments
        }
        template = translate(self.template, language)
        for name, value in self.arguments:
            is_id = name in _PIECE_IDS and isinstance(value, str)
            if is_id and isinstance(names.get(str(value)), Phrase):
                template = re.sub(rf"[“«]\s?(\{{{name}\}})\s?[”»]", r"\1", template)
                if template.startswith(f"{{{name}}}"):
                    values[name] = str(values[name]).capitalize()
        return template.format(**values)

    def __str__(self) -> str:
        return self.text()


class Quote(Message):
    """A file's title, note or id: shown as it was written, unless it is one of our presets'."""

    def __init__(self, words: str) -> None:
        super().__init__(words)

    def text(self, language: str = ENGLISH, names: Names = _NO_NAMES) -> str:
        return translate(self.template, language, PRESET)


class Phrase(Message):
    """A name such as “the piano”. It runs on in a sentence, without the quotes that an id has."""

    def __init__(self, words: Message) -> None:
        super().__init__("{only}", only=words)


class Paragraph(Message):
    """Some messages as sentences, each with a capital letter and a full stop."""

    def __init__(self, *sentences: Message) -> None:
        super().__init__("", **{str(number): each for number, each in enumerate(sentences)})

    def text(self, language: str = ENGLISH, names: Names = _NO_NAMES) -> str:
        texts = (str(_translated(each, language, names, is_id=False)) for _, each in self.arguments)
        return " ".join(f"{text[:1].upper()}{text[1:].removesuffix('.')}." for text in texts)


def all_of(items: Sequence[Message | str]) -> Message:
    """One or more things: “a, b and c”."""
    if len(items) == 1:
        return Message("{only}", only=items[0])
    return Message("{some} and {last}", some=tuple(items[:-1]), last=items[-1])


def one_of(items: Sequence[Message | str]) -> Message:
    """One or more choices: “a, b or c”."""
    if len(items) == 1:
        return Message("{only}", only=items[0])
    return Message("{some} or {last}", some=tuple(items[:-1]), last=items[-1])


def _translated(value: object, language: str, names: Names, *, is_id: bool) -> object:
    if is_id and isinstance(value, str):
        value = names.get(value) or Quote(value)
    if isinstance(value, Message):
        return value.text(language, names)
    if isinstance(value, tuple):
        return ", ".join(str(_translated(item, language, names, is_id=is_id)) for item in value)
    return value


class PvppError(Exception):
    """An error that the user can mend. It is shown as its message, never as a traceback."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        """The message, safe to print: a script that doesn't catch the error shows it."""
        return printable(str(self.message))
