"""The cards and the scores: in a deck's own file, and in a saved game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil
from random import Random

from ...formats.disk.errors import AnyPath
from ...formats.disk.preset_folder import FOLDER
from ...formats.json.json_files import read_json
from ...formats.json.node import Fields, Node
from ...formats.json.pretty import Rows
from ...formats.json.spelling import Vocabulary
from ...formats.json.values import SIZES
from ...model import Game, Message, Size
from ..common.seating import FEWEST_PLAYERS
from ..common.walking import Card

ROUNDS = 5
OUR_DECK = FOLDER / "standard-deck.json"
KEYS = ("scores", "deck")

_FORMAT, _VERSION = "pvpp-deck", 1
_FILE_KEYS = Vocabulary.of(("$schema", "format", "version", "note", *KEYS))
CARD_KEYS = Vocabulary.of(("steps", "furniture"))
_REPORTED_SCORES = {Size.SMALL: 1, Size.MEDIUM: 3, Size.LARGE: 5}
_MOST_STEPS = _MOST_POINTS = 99
_MOST_CARDS, _MOST_PIECES = 200, 2


@dataclass(frozen=True)
class Deck:
    """The cards, in the order of drawing, and the points for a ghost of each size."""

    cards: tuple[Card, ...]
    scores: tuple[tuple[Size, int], ...] = tuple(_REPORTED_SCORES.items())

    def points(self, size: Size) -> int:
        return dict(self.scores)[size]

    def lasting(self, draws: int) -> "Deck":
        """The deck, repeated if it is too short for this many draws."""
        if draws <= len(self.cards):
            return self
        return replace(self, cards=self.cards * ceil(draws / len(self.cards)))


def deal(game: Game, path: AnyPath | None = None) -> Game:
    own = game.options if path is None else None
    deck = own if isinstance(own, Deck) else read_deck(path or OUR_DECK, len(game.players))
    cards = sorted(deck.cards)
    Random(f"deck {game.seed}").shuffle(cards)
    return replace(game, options=replace(deck, cards=tuple(cards)))


def read_deck(path: AnyPath, players: int = FEWEST_PLAYERS) -> Deck:
    def build(root: Node) -> Deck:
        root.require_format(_FORMAT, _VERSION)
        return deck_in(root.fields(_FILE_KEYS), players, ROUNDS)

    return read_json(path, build)


def deck_in(fields: Fields, players: int, rounds: int) -> Deck:
    """The deck under an object's `KEYS`, which must last these players so many rounds."""
    node = fields["deck"]
    if not node.given:
        node.refuse(Message("The key “{key}” is needed here", key="deck"))
    if len(node.values()) > _MOST_CARDS:
        node.refuse(Message("A deck holds at most {most} cards", most=_MOST_CARDS))
    cards = tuple(map(_card, node.items()))
    if len(cards) < rounds * players:
        node.refuse(
            Message(
                "The deck is too short for round {round}: "
                "{players} players need {needed} cards, and it has {count}",
                round=rounds,
                players=players,
                needed=rounds * players,
                count=len(cards),
            )
        )
    given = fields["scores"].fields(Vocabulary.of(SIZES.names))
    scores = _REPORTED_SCORES | {Size(key): n.integer(0, _MOST_POINTS) for key, n in given.items()}
    return Deck(cards, tuple(scores.items()))


def deck_json(deck: Deck) -> Mapping[str, object]:
    cards = (
        {"steps": card.steps, **({"furniture": card.furniture} if card.furniture else {})}
        for card in deck.cards
    )
    return {"scores": dict(deck.scores), "deck": Rows(cards)}


def _card(node: Node) -> Card:
    fields = node.fields(CARD_KEYS)
    if not fields["steps"].given:
        node.refuse(Message("The key “{key}” is needed here", key="steps"))
    names = tuple(item.name() for item in fields["furniture"].items())
    if len(names) > _MOST_PIECES or len(set(names)) < len(names):
        fields["furniture"].refuse(Message("A card shows at most two pieces, and each only once"))
    return Card(fields["steps"].integer(1, _MOST_STEPS), names)
