"""What the rule sets agree on for furniture: one piece a turn, and each piece once a round."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from ...model import Message, Placement
from ...rules.problem import RuleError


def check_one_piece(placed: Sequence[Placement], rule: StrEnum) -> None:
    if len(placed) > 1:
        names = tuple(each.piece for each in placed)
        message = Message(
            "A turn moves one piece of furniture: put back all but one of {pieces}", pieces=names
        )
        raise RuleError(rule, message, *names)


def check_not_moved_yet(name: str, moved: Collection[str], rule: StrEnum) -> None:
    if name in moved:
        message = Message(
            "“{piece}” has already been moved this round: move another piece, or pass", piece=name
        )
        raise RuleError(rule, message, name)
