"""The `game` of a file. Whether its moves are legal is for the rules to say."""

from ...games.rule_sets import DEFAULT_RULES, rule_set, storing_rule_set
from ...model import Colour, Game, Layout, Message, Player, PvppError, Side, ghosts_of
from .. import limits
from ..json import values
from ..json.node import Node
from ..json.spelling import Meaning, Vocabulary, folded
from . import keys

_GHOST_IDS = tuple(ghost.id for colour in Colour for ghost in ghosts_of(colour))


def read_game(node: Node, layout: Layout) -> Game:
    """The game of a file. Its rule set reads the moves and its own options."""
    given = next((n for key, n in node.entries() if folded(key) == "rules"), Node(None, node.steps))
    name = folded(given.name()) or DEFAULT_RULES
    try:
        return _game(node, layout, name)
    except PvppError:
        rule_set(name)  # If the rules are unknown, that is the cause to name.
        raise


def _game(node: Node, layout: Layout, name: str) -> Game:
    rules = storing_rule_set(name)
    fields = node.fields(
        Vocabulary.of((*keys.GAME_KEYS, *rules.option_keys, *rules.house_rule_keys))
    )
    if len(fields["moves"].values()) > limits.MOVES:
        fields["moves"].refuse(
            Message("The game passes the limit of {most:,} moves", most=limits.MOVES)
        )
    seed = fields["seed"].integer(-limits.SEED, limits.SEED) if fields["seed"].given else Game.seed
    players, coach = _players(fields["players"]), fields["coach"].flag()
    house_rules = frozenset(key for key in rules.house_rule_keys if fields[key].flag())
    game = Game(name, players, seed=seed, coach=coach, house_rules=house_rules)
    return rules.read(game, fields, Vocabulary.of((*(p.id for p in layout.pieces), *_GHOST_IDS)))


def _players(node: Node) -> tuple[Player, ...]:
    if len(node.values()) > len(Colour):
        node.refuse(Message("A game has at most four players"))
    players = [item.fields(keys.PLAYER_KEYS) for item in node.items()]
    seats = (Side.SOUTH, Side.NORTH) if len(players) == 2 else tuple(Side)
    colours = _one_each([fields["colour"] for fields in players], values.COLOURS, tuple(Colour))
    sides = _one_each([fields["side"] for fields in players], values.SIDES, seats)
    return tuple(
        Player(
            colour,
            side,
            bot=folded(fields["bot"].name()) or None,
            lenient=fields["lenient"].number(0, 1) if fields["lenient"].given else 0.0,
        )
        for fields, colour, side in zip(players, colours, sides, strict=True)
    )


def _one_each(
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
