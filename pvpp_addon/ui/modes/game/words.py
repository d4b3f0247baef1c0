"""A game, in words. No count needs a plural."""

from ....games.common.look import Look
from ....games.common.state import RecordedLook, State
from ....model import WIDTH, Door, Message, Player, Side
from ....model.text.message import one_of
from .snapshot import GameSnapshot

_WATCHED = {
    Side.SOUTH: Message("The keyhole is on the south side"),
    Side.WEST: Message("The keyhole is on the west side"),
    Side.NORTH: Message("The keyhole is on the north side"),
    Side.EAST: Message("The keyhole is on the east side"),
}


def headline(game: GameSnapshot) -> Message:
    """What the player may do now, or what is on show."""
    if game.look:
        return outcome(game.look)
    return game.state.prompt if game.number is None else last_move(game)


def next_step(game: GameSnapshot) -> Message | None:
    """What to click, for a person who is moving or hiding."""
    if not game.playable or game.problem:
        return None
    if not game.placed:
        return Message("Click a piece to pick it up")
    if game.turn.steps_left and game.to_pick_up:
        return Message("You have steps left: walk another ghost, or click End Turn")
    return game.turn.missing or Message("Happy with it? Click End Turn")


def round_of(state: State) -> Message:
    return Message("Round {round} of {rounds}", round=state.round, rounds=state.rounds)


def watched(state: State) -> Message:
    if not state.is_side_known:
        sides = one_of([side.label for side in state.sides])
        return Message("Nobody knows yet where the keyhole will be: {sides}", sides=sides)
    return _WATCHED[state.side]


def player_name(player: Player) -> Message:
    name = player.colour.label
    return Message("{player} (bot)", player=name) if player.bot else name


def outcome(look: Look | RecordedLook) -> Message:
    if not look.caught:
        return Message("Nobody is caught from {door}!", door=look.door.name)
    return Message("Caught from {door}: {count}", door=look.door.name, count=len(look.caught))


def last_move(game: GameSnapshot) -> Message:
    """The move on show, or else the last one, in words."""
    last = game.last_played
    return last[0].describe(last[1]) if last else Message("The game begins")


def risk(state: State, doors: tuple[Door, ...]) -> Message:
    """Coach's word on a ghost, given the doors of this round that would catch it."""
    if not doors:
        return Message("Safe this round")
    if len(doors) == (total := WIDTH * len(state.sides)):
        return Message("Caught on any roll")
    if not state.is_side_known:
        return Message("Caught from {count} of {total} doors", count=len(doors), total=total)
    return Message("Caught on {numbers}", numbers=tuple(door.number for door in doors))
