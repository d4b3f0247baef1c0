"""The deck and the moves in a .pvpp file. Whether they are legal is for the rules to say.

A file has one move for a whole roll-off, and one for a side with its roll. In play each die is a
move of its own, so that it can be a real one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...formats.json import values
from ...formats.json.node import Fields, Node
from ...formats.json.pretty import Rows
from ...formats.json.spelling import Vocabulary, folded
from ...formats.json.values import placement_json, pose_json, read_placement, read_placements
from ...model import WIDTH, Colour, Game, Message, Move, Pose
from .deck import ROUNDS, Deck, deck_in, deck_json
from .moves import ChooseSide, MoveFurniture, Pass, Roll, RollOff, Route, StandardMove, Walk

_KEYS_BY_ACTION = {
    "move": ("player", *values.POSE_KEYS, "settled"),
    "pass": ("player",),
    "walk": ("player", "more", "settled"),
    "roll_off": (),
    "side": ("player", "roll", "caught", "settled"),
}
MOVE_KEYS = Vocabulary.of(key for act, keys in _KEYS_BY_ACTION.items() for key in (act, *keys))
ROUTE_KEYS = Vocabulary.of(("ghost", "path", "location", "rotation"))
_OUT = "out"


def read(game: Game, fields: Fields, ids: Vocabulary[str]) -> Game:
    moves = tuple(move for item in fields["moves"].items() for move in _moves(item, game, ids))
    deck = deck_in(fields, len(game.players), _rounds_played(moves))
    return replace(game, moves=moves, options=deck)


def write(game: Game) -> Mapping[str, object]:
    assert isinstance(game.options, Deck)
    rows: list[dict[str, Any]] = []
    for move in game.moves:
        if not move.continues:
            rows.append({})
        _write_move(move, rows[-1])
    deck = game.options.lasting(_rounds_played(game.moves) * len(game.players))
    return {**deck_json(deck), "moves": Rows(rows)}


def _rounds_played(moves: Sequence[Move]) -> int:
    """The round of the last move. A file holds the cards that were drawn up to there."""
    return min(1 + sum(isinstance(move, Roll) for move in moves[:-1]), ROUNDS)


def _moves(node: Node, game: Game, ids: Vocabulary[str]) -> Iterator[Move]:
    fields = node.fields(MOVE_KEYS)
    action = _action(fields)
    if action == "roll_off":
        yield from _roll_off(fields["roll_off"], [player.colour for player in game.players])
        return
    player = _needed(fields, "player").choice(values.COLOURS)
    settled = read_placements(fields["settled"], "id", ids) if fields["settled"].given else None
    match action:
        case "move":
            yield MoveFurniture(player, read_placement(fields, "move", ids), settled)
        case "pass":
            yield Pass(player)
        case "walk":
            routes = tuple(filter(None, (_route(item, ids) for item in fields["walk"].items())))
            yield Walk(player, routes, fields["more"].flag(), settled)
        case "side":
            yield ChooseSide(player, fields["side"].choice(values.SIDES))
            if any(fields[key].given for key in ("roll", "caught", "settled")):
                number = _needed(fields, "roll").integer(1, WIDTH)
                caught = tuple(item.choice(ids) for item in fields["caught"].items())
                yield Roll(player, number, caught if fields["caught"].given else None, settled)


def _action(fields: Fields) -> str:
    given = [key for key, node in fields.items() if node.given]
    if "pass" in given and not fields["pass"].flag():
        given.remove("pass")
    actions = [key for key in given if key in _KEYS_BY_ACTION]
    if len(actions) != 1:
        keys = tuple(_KEYS_BY_ACTION)
        fields.owner.refuse(Message("A move needs exactly one of: {keys}", keys=keys))
    (action,) = actions
    for key in given:
        if key != action and key not in _KEYS_BY_ACTION[action]:
            fields[key].refuse(Message("“{key}” does not go with “{other}”", key=key, other=action))
    return action


def _needed(fields: Fields, key: str) -> Node:
    if not fields[key].given:
        fields.owner.refuse(Message("The key “{key}” is needed here", key=key))
    return fields[key]


def _roll_off(node: Node, playing: list[Colour]) -> list[RollOff]:
    """The dice in the order of the players. One that is null is yet to be rolled."""
    dice = node.fields(Vocabulary.of(Colour))
    among = tuple(colour for colour in dict.fromkeys((*playing, *Colour)) if colour in dice)
    rolls = [RollOff(c, dice[c].integer(1, WIDTH), among) for c in among if dice[c].given]
    if not rolls or rolls[0].continues:
        node.refuse(Message("A roll-off needs a number for the first of its players"))
    return rolls


def _route(node: Node, ids: Vocabulary[str]) -> Route | None:
    """A ghost's route, or None for one that is listed but stays."""
    fields = node.fields(ROUTE_KEYS)
    ghost, steps = _needed(fields, "ghost").choice(ids), list(_needed(fields, "path").items())
    if not steps and not fields["location"].given:
        return None
    for step in steps[:-1]:
        if folded(step.name()) == _OUT:
            step.refuse(Message("“out” can only be the last step of a path"))
    leaves = any(folded(step.name()) == _OUT for step in steps[-1:])
    path = tuple(step.choice(values.CELL_NAMES) for step in steps[: len(steps) - leaves])
    location, rotation = fields["location"], fields["rotation"]
    if leaves:
        if location.given:
            location.refuse(
                Message("“{key}” does not go with “{other}”", key="location", other=_OUT)
            )
        return Route(ghost, path, None)
    pose = Pose(location.point() if location.given else path[-1].centre)
    return Route(ghost, path, replace(pose, rotation=rotation.point()) if rotation.given else pose)


def _write_move(move: Move, content: dict[str, Any]) -> None:
    """Adds a move's keys. An empty list is kept: it records that nothing was caught or settled."""
    assert isinstance(move, StandardMove)
    if isinstance(move, RollOff):
        content.setdefault("roll_off", dict.fromkeys(move.among))[move.player] = move.number
        return
    content["player"] = move.player
    match move:
        case MoveFurniture():
            content |= placement_json("move", move.placement)
        case Pass():
            content["pass"] = True
        case Walk():
            content["walk"] = [_route_json(route) for route in move.routes]
            if move.more:
                content["more"] = True
        case ChooseSide():
            content["side"] = move.side
        case Roll():
            content["roll"] = move.number
            if move.caught is not None:
                content["caught"] = move.caught
    if isinstance(move, MoveFurniture | Walk | Roll) and move.settled is not None:
        content["settled"] = [placement_json("id", each) for each in move.settled]


def _route_json(route: Route) -> Mapping[str, object]:
    path = [cell.name for cell in route.path] + ([] if route.pose else [_OUT])
    return {"ghost": route.ghost, "path": path, **pose_json(route.pose)}
