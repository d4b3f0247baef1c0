"""The `game` of a file. Whether its moves are legal is for the rules to say."""

from collections.abc import Iterator
from itertools import cycle

from ..model.game import Game, Hide, Move, MoveFurniture, Pass, Placement, Player, Roll
from ..model.hall import WIDTH, Side
from ..model.layout import Layout
from ..model.message import Message
from ..model.pieces import Colour, ghosts_of
from ..rules.seating import FEWEST_PLAYERS, seated
from . import limits, words
from .node import Fields, Node
from .read_pieces import read_pose
from .spelling import Meaning, Vocabulary, folded

_GHOST_IDS = tuple(ghost.id for colour in Colour for ghost in ghosts_of(colour))
_KEYS_BY_ACTION = {
    "move": {"location", "cell", "rotation", "settled"},
    "pass": set(),
    "hide": set(),
    "roll": {"caught", "settled"},
}


def read_game(node: Node, layout: Layout) -> Game:
    fields = node.fields(words.GAME_KEYS)
    ids = Vocabulary.of((*(piece.id for piece in layout.pieces), *_GHOST_IDS))
    seed, players = fields["seed"], _players(fields["players"])
    if len(fields["moves"].values()) > limits.MOVES:
        fields["moves"].refuse(
            Message("The game passes the limit of {most:,} moves", most=limits.MOVES)
        )
    turns = zip(fields["moves"].items(), _turns(players), strict=False)
    return Game(
        players=players,
        moves=tuple(_move(item, to_play, ids) for item, to_play in turns),
        rules=folded(fields["rules"].name()) or Game.rules,
        seed=seed.integer(-limits.SEED, limits.SEED) if seed.given else Game.seed,
        coach=fields["coach"].flag(),
    )


def _players(node: Node) -> tuple[Player, ...]:
    if len(node.values()) > len(Colour):
        node.refuse(Message("A game has at most four players"))
    players = [item.fields(words.PLAYER_KEYS) for item in node.items()]
    seats = (Side.SOUTH, Side.NORTH) if len(players) == 2 else tuple(Side)
    colours = _shared_out([fields["colour"] for fields in players], words.COLOURS, tuple(Colour))
    sides = _shared_out([fields["side"] for fields in players], words.SIDES, seats)
    return tuple(
        Player(
            colour,
            side,
            bot=folded(fields["bot"].name()) or None,
            lenient=fields["lenient"].number(0, 1) if fields["lenient"].given else 0.0,
        )
        for fields, colour, side in zip(players, colours, sides, strict=True)
    )


def _shared_out(
    nodes: list[Node], vocabulary: Vocabulary[Meaning], defaults: tuple[Meaning, ...]
) -> list[Meaning]:
    """A different colour or side for each player: as written, or else the first one left."""
    taken: list[Meaning] = []
    for node in (node for node in nodes if node.given):
        if (choice := node.choice(vocabulary)) in taken:
            node.refuse(Message("Two players cannot both have “{name}”", name=choice))
        taken.append(choice)
    left = (default for default in defaults if default not in taken)
    return [node.choice(vocabulary) if node.given else next(left) for node in nodes]


def _turns(players: tuple[Player, ...]) -> Iterator[Colour]:
    """Whose turn each move is, for those that do not say. The rules refuse too small a table."""
    order = [p.colour for p in seated(players)] if len(players) >= FEWEST_PLAYERS else [Colour.RED]
    for lead in cycle(range(len(order))):
        clockwise = order[lead:] + order[:lead]
        yield from (*clockwise, *clockwise, clockwise[0])


def _move(node: Node, to_play: Colour, ids: Vocabulary[str]) -> Move:
    fields = node.fields(words.MOVE_KEYS)
    action = _action(fields)
    player = fields["player"].choice_or(words.COLOURS, to_play)
    settled = caught = None
    if fields["settled"].given:
        settled = _placements(fields["settled"], words.SETTLED_KEYS, "id", ids)
    if fields["caught"].given:
        caught = tuple(item.choice(ids) for item in fields["caught"].items())
    match action:
        case "move":
            return MoveFurniture(player, _placement(fields, "move", ids), settled)
        case "hide":
            return Hide(player, _placements(fields["hide"], words.HIDDEN_KEYS, "ghost", ids))
        case "roll":
            return Roll(player, fields["roll"].integer(1, WIDTH), caught, settled)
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


def _placements(
    node: Node, keys: Vocabulary[str], id_key: str, ids: Vocabulary[str]
) -> tuple[Placement, ...]:
    return tuple(_placement(item.fields(keys), id_key, ids) for item in node.items())


def _placement(fields: Fields, id_key: str, ids: Vocabulary[str]) -> Placement:
    pose = read_pose(fields)
    if pose is None or not fields[id_key].given:
        missing = "location" if pose is None else id_key
        fields.owner.refuse(Message("The key “{key}” is needed here", key=missing))
    return Placement(fields[id_key].choice(ids), pose)
