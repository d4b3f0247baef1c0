"""The rules by name, and a breach of one."""

from dataclasses import dataclass
from enum import StrEnum

from ..model.message import Message


class Rule(StrEnum):
    """The values are printed by the command line, so they never change."""

    INSIDE_HALL = "inside-hall"


@dataclass(frozen=True)
class Problem:
    """A broken rule, the ids of the pieces that break it, and what to do about it."""

    rule: Rule
    pieces: tuple[str, ...]
    message: Message
