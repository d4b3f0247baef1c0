"""What we tell the user: a template and its arguments, translated only when it is shown."""

from dataclasses import dataclass

from .language import ENGLISH, translate


@dataclass(frozen=True, init=False)
class Message:
    """`Message("{piece} floats", piece="table")`.

    The template is always a literal, so that it can be collected for translation and no user's
    text is ever read as one. An argument may be another message, or a tuple to list with commas.
    """

    template: str
    arguments: tuple[tuple[str, object], ...]

    def __init__(self, template: str, /, **arguments: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "arguments", tuple(arguments.items()))

    def text(self, language: str = ENGLISH) -> str:
        values = {name: _shown(value, language) for name, value in self.arguments}
        return translate(self.template, language).format(**values)

    def __str__(self) -> str:
        return self.text()


def _shown(value: object, language: str) -> object:
    if isinstance(value, Message):
        return value.text(language)
    if isinstance(value, tuple):
        return ", ".join(str(_shown(item, language)) for item in value)
    return value


class PvppError(Exception):
    """Something that the user can mend. It is shown as its message, never as a traceback."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
