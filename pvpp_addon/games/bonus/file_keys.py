"""The moves in a .pvpp file. Whether they are legal is for the rules to say."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle

from ...formats.json import values
from ...formats.json.node import Fields, Node
from ...formats.json.pretty import Rows
from ...formats.json.spelling import Vocabulary
from ...formats.json.values import placement_json, read_placement, read_placements
from ...model import WIDTH, Colour, Game, Message, Move, Player
from ..common.seating import FEWEST_PLAYERS, seated
from .moves import BonusMove, Hide, MoveFurniture, Pass, Roll

_KEYS_BY_ACTION = {
    "move": {*values.POSE_KEYS, "settled"},
    "pass": set(),
    "hide": set(),
    "roll": {"caught", "settled"},
}
MOVE_KEYS = Vocabulary.of(("player", *_KEYS_BY_ACTION, *values.POSE_KEYS, "caught", "settled"))


def read(game: Game, fields: Fields, ids: Vocabulary[str]) -> Game:
    turns = zip(fields["moves"].items(), _turns(game.players), strict=False)
    return replace(game, moves=tuple(_move(item, to_play, ids) for item, to_play in turns))


def write(game: Game) -> Mapping[str, object]:
    return {"moves": Rows(map(_move_json, game.moves))}


def _turns(players: tuple[Player, ...]) -> Iterator[Colour]:
    """The colour to play each move, for moves that name none. The rules refuse too few players."""
    order = [p.colour for p in seated(players)] if len(players) >= FEWEST_PLAYERS else [Colour.RED]
    for lead in cycle(range(len(order))):
        clockwise = order[lead:] + order[:lead]
        yield from (*clockwise, *clockwise, clockwise[0])


def _move(node: Node, to_play: Colour, ids: Vocabulary[str]) -> Move:
    fields = node.fields(MOVE_KEYS)
    action = _action(fields)
    player = fields["player"].choice_or(values.COLOURS, to_play)
    settled = read_placements(fields["settled"], "id", ids) if fields["settled"].given else None
    caught = tuple(item.choice(ids) for item in fields["caught"].items())
    match action:
        case "move":
            return MoveFurniture(player, read_placement(fields, "move", ids), settled)
        case "hide":
            return Hide(player, read_placements(fields["hide"], "ghost", ids))
        case "roll":
            number = fields["roll"].integer(1, WIDTH)
            return Roll(player, number, caught if fields["caught"].given else None, settled)
    return Pass(player)


def _action(fields: Fields) -> str:
    given = [key for key, node in fields.items() if node.given and key != "player"]
    if "pass" in given and not fields["pass"].flag():
        given.remove("pass")
    actions = [key for key in given if key in _KEYS_BY_ACTION]
    if len(actions) != 1:
        fields.owner.refuse(Message("A move needs exactly one of: move, pass, hide, roll"))
    (action,) = actions
    for key in given:
        if key != action and key not in _KEYS_BY_ACTION[action]:
            fields[key].refuse(Message("“{key}” does not go with “{other}”", key=key, other=action))
    return action


def _move_json(move: Move) -> Mapping[str, object]:
    """A move as JSON. An empty list is kept: it records that nothing was caught or settled."""
    assert isinstance(move, BonusMove)
    content: dict[str, object] = {"player": move.player}
    match move:
        case MoveFurniture():
            content |= placement_json("move", move.placement)
        case Pass():
            content["pass"] = True
        case Hide():
            content["hide"] = [placement_json("ghost", each) for each in move.placements]
        case Roll():
            content["roll"] = move.number
            if move.caught is not None:
                content["caught"] = move.caught
    if isinstance(move, MoveFurniture | Roll) and move.settled is not None:
        content["settled"] = [placement_json("id", each) for each in move.settled]
    return content
