"""Starting, playing and replaying a game, under whichever rule set it names."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Protocol

from ..model.document import Document
from ..model.game import Game, Move, Player, Roll
from ..model.layout import Layout
from ..model.message import Message, PvppError
from . import bonus
from .look import Look, die, look
from .placement import problems
from .problem import Rule, RuleError, refusal
from .state import State


class RuleSet(Protocol):
    """A module like `bonus`."""

    def start(self, opening: Layout, game: Game) -> State: ...
    def play(self, state: State, move: Move) -> State: ...
    def prompt(self, state: State) -> Message: ...


RULE_SETS: dict[str, RuleSet] = {"bonus": bonus}


def new_game(
    layout: Layout, players: Sequence[Player], seed: int = 0, coach: bool = False
) -> Document:
    """A game on a layout's furniture, which must stand legally. The first player leads."""
    game = Game(tuple(players), seed=seed, coach=coach)
    document = Document(replace(layout, ghosts=()), game=game)
    if found := problems(state_of(document).layout):
        raise RuleError(found[0])
    return document


@lru_cache(maxsize=8)
def opening_notices(opening: Layout) -> tuple[Message, ...]:
    """The placement rules that a saved game's opening breaks. Such a game is replayed anyway."""
    return tuple(
        Message(
            "The game's opening breaks the rule “{rule}”. {reason}",
            rule=problem.rule.value,
            reason=problem.message,
        )
        for problem in problems(opening)
    )


def play(state: State, move: Move) -> State:
    """The state after a move, whose consequences it records. An illegal one raises `RuleError`."""
    return _rule_set(state.game).play(state, move)


def prompt(state: State) -> Message:
    """What the player may do now, or who has won."""
    return _rule_set(state.game).prompt(state)


def state_of(document: Document) -> State:
    return history(document)[-1]


@lru_cache(maxsize=8)
def history(document: Document) -> tuple[State, ...]:
    """The state before the first move, and after each one."""
    if document.game is None:
        raise PvppError(Message("This hall holds no game"))
    if placed := [ghost.id for ghost in document.layout.ghosts if ghost.pose]:
        message = Message(
            "A game supplies its own ghosts: take “{ghost}” out of its opening layout",
            ghost=placed[0],
        )
        raise refusal(Rule.SET_UP, message, *placed)
    states = [_rule_set(document.game).start(document.layout, document.game)]
    for number, move in enumerate(document.game.moves, start=1):
        try:
            states.append(_replayed(states[-1], move))
        except RuleError as error:
            rule = error.problem.rule
            message = Message(
                "The game's move {number} breaks the rule “{rule}”. {reason}",
                number=number,
                rule=rule.value,
                reason=error.message,
            )
            raise refusal(rule, message, *error.problem.pieces) from error
    return tuple(states)


def looks(document: Document) -> tuple[tuple[State, Look], ...]:
    """Each look so far, with the state in which it was taken. Who was caught is as recorded."""
    states = history(document)
    played = zip(states, states[-1].game.moves, strict=False)
    return tuple(
        (before, recorded_look(before, move)) for before, move in played if isinstance(move, Roll)
    )


def recorded_look(before: State, roll: Roll) -> Look:
    seen, caught = look(before, roll.number), roll.caught or ()
    spared = tuple(name for name in seen.sightings if name not in caught)
    return replace(seen, caught=caught, spared=spared)


def taken_back(document: Document) -> Document | None:
    """The game just before a person's last decision; None if nobody has made one.

    Rolling the game's own die decides nothing, but a real die's number may have been mistyped.
    """
    states = history(document)
    for before, move in reversed([*zip(states, states[-1].game.moves, strict=False)]):
        foregone = isinstance(move, Roll) and move.number == die(before)
        if before.player(move.player).bot is None and not foregone:
            return before.saved_in(document)
    return None


# A game is replayed after each move, and only its last move is new.
_replayed = lru_cache(maxsize=128)(play)


def _rule_set(game: Game) -> RuleSet:
    if game.rules not in RULE_SETS:
        message = Message(
            "The rules “{name}” are unknown: this release plays {known}",
            name=game.rules,
            known=tuple(RULE_SETS),
        )
        raise refusal(Rule.SET_UP, message)
    return RULE_SETS[game.rules]
