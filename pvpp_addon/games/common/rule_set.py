"""All that the rest of the add-on knows of a rule set, besides its `State`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from ...formats.disk.errors import AnyPath
from ...formats.json.node import Fields
from ...formats.json.spelling import Vocabulary
from ...model import Game, Layout, Message, Move, PvppError, Work
from .state import State

#: Chooses a legal move, from a state of its own rule set.
Bot: TypeAlias = Callable[[Any, Random], Work[Move]]


@dataclass(frozen=True)
class HouseRule:
    """An optional rule of ours, off by default. `key` names it in files, scripts and commands."""

    key: str
    label: Message
    description: Message


@dataclass(frozen=True)
class RuleSet:
    """One way to play. `name` is the file's word for it, and `label` the panel's."""

    name: str
    label: Message
    #: The state before the first move.
    start: Callable[[Layout, Game], State]
    #: Gives a game its moves and options, from a file's `game` and the ids of the pieces.
    read: Callable[[Game, Fields, Vocabulary[str]], Game]
    #: Gives the JSON that `read` reads back: `moves`, and the `option_keys`.
    write: Callable[[Game], Mapping[str, object]]
    option_keys: tuple[str, ...] = ()
    bots: Mapping[str, Bot] = field(default_factory=dict)
    #: If it has cards: gives a game a deck, shuffled by its seed. That is the file's if one is
    #: named, or else the game's own, or else the usual one.
    deal: Callable[[Game, AnyPath | None], Game] | None = None
    #: The earliest version of the file format that holds its games.
    format_version: int = 1
    house_rules: tuple[HouseRule, ...] = ()
    #: What New Game says of it.
    about: tuple[Message, ...] = ()

    @property
    def house_rule_keys(self) -> tuple[str, ...]:
        return tuple(rule.key for rule in self.house_rules)

    def check_house_rules(self, keys: Collection[str]) -> None:
        if unknown := sorted(set(keys) - set(self.house_rule_keys)):
            raise PvppError(
                Message(
                    "The {rules} rules have no option “{key}”", rules=self.label, key=unknown[0]
                )
            )

    def dealt(self, game: Game, deck: AnyPath | None = None) -> Game:
        if self.deal is None and deck is not None:
            raise PvppError(Message("The {rules} rules use no deck", rules=self.label))
        return self.deal(game, deck) if self.deal else game

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            known = tuple(self.bots)
            raise PvppError(
                Message("There is no bot “{name}”: choose from {bots}", name=name, bots=known)
            )
        return self.bots[name]
