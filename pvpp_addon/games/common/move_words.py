"""The words for moves that the rule sets share: brief for the panel, or full for a page."""

from ...model import Door, Message


def describe_roll(player: Message, door: Door, *, fully: bool) -> Message:
    if fully:
        return Message(
            "{player} rolls {number}, and looks through door {door}",
            player=player,
            number=door.number,
            door=door.name,
        )
    return Message("{player} rolled {number}", player=player, number=door.number)


def describe_pass(player: Message, *, fully: bool) -> Message:
    if fully:
        return Message("{player} leaves the furniture as it is", player=player)
    return Message("{player} passed", player=player)
