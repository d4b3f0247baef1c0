"""A game, in words. No count needs a plural."""

from ...model.game import Hide, MoveFurniture, Pass, Player, Roll
from ...model.hall import WIDTH, Door, Side
from ...model.message import Message
from ...model.pieces import Ghost, Size
from ...rules.bonus import ROUNDS
from ...rules.game import prompt
from ...rules.look import Look
from ...rules.state import State
from ..placing.names import name_of
from .table import Table

_WATCHED = {
    Side.SOUTH: Message("The keyhole is on the south side"),
    Side.WEST: Message("The keyhole is on the west side"),
    Side.NORTH: Message("The keyhole is on the north side"),
    Side.EAST: Message("The keyhole is on the east side"),
}


def headline(table: Table) -> Message:
    """What the player may do now, or what is on show."""
    if table.look:
        return outcome(table.look)
    return prompt(table.state) if table.number is None else told(table)


def next_step(table: Table) -> Message | None:
    """What to click, for a person who is moving or hiding."""
    if not table.playable or table.problem:
        return None
    if not table.placed:
        return Message("Click a piece to pick it up")
    first = table.layout.piece(next(iter(table.placed)))
    if isinstance(first, Ghost) and first.size is not Size.LARGE and len(table.placed) == 1:
        return Message("Now hide a second ghost")
    return Message("Happy with it? Click End Turn")


def round_of(state: State) -> Message:
    return Message("Round {round} of {rounds}", round=state.round, rounds=ROUNDS)


def watched(state: State) -> Message:
    return _WATCHED[state.side]


def player_name(player: Player) -> Message:
    return (
        Message("{player} (bot)", player=player.colour.label) if player.bot else player.colour.label
    )


def outcome(look: Look) -> Message:
    if not look.caught:
        return Message("Nobody is caught from {door}!", door=look.door.name)
    return Message("Caught from {door}: {count}", door=look.door.name, count=len(look.caught))


def told(table: Table) -> Message:
    """The move on show, or the last one."""
    match move := table.move:
        case MoveFurniture():
            piece = name_of(table.state.layout.piece(move.placement.piece))
            return Message("{player} moved: {piece}", player=move.player.label, piece=piece)
        case Pass():
            return Message("{player} passed", player=move.player.label)
        case Hide() if len(move.placements) == 1:
            return Message("{player} hid the large ghost", player=move.player.label)
        case Hide():
            return Message("{player} hid two ghosts", player=move.player.label)
        case Roll():
            return Message("{player} rolled {number}", player=move.player.label, number=move.number)
    return Message("The game begins")


def risk(doors: tuple[Door, ...]) -> Message:
    """Coach's word on a ghost, given the doors of the watched side that would catch it."""
    if not doors:
        return Message("Safe this round")
    if len(doors) == WIDTH:
        return Message("Caught on any roll")
    return Message("Caught on {numbers}", numbers=tuple(door.number for door in doors))
