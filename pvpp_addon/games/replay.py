"""Starting and replaying a game, under whichever rule set it names."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from ..formats.disk.errors import AnyPath
from ..model import Document, Game, Layout, Message, Move, Player, PvppError
from ..rules.placement import problems
from ..rules.problem import Problem, Rule, RuleError
from .common.look import Look, recorded_look
from .common.state import State
from .rule_sets import DEFAULT_RULES, rule_set


def new_game(
    layout: Layout,
    players: Sequence[Player],
    seed: int = 0,
    coach: bool = False,
    rules: str = DEFAULT_RULES,
    deck: AnyPath | None = None,
    house_rules: Collection[str] = (),
) -> Document:
    """A game on a layout's furniture, which must stand legally. The first player leads."""
    for name in filter(None, (player.bot for player in players)):
        rule_set(rules).bot(name)
    rule_set(rules).check_house_rules(house_rules)
    game = Game(rules, tuple(players), seed=seed, coach=coach, house_rules=frozenset(house_rules))
    game = rule_set(rules).dealt(game, deck)
    document = Document(replace(layout, ghosts=()), game=game)
    if found := problems(state_of(document).layout):
        raise found[0].error()
    return document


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
        raise RuleError(Rule.SET_UP, message, *placed)
    states = [rule_set(document.game.rules).start(document.layout, document.game)]
    number = 0  # As the file counts them.
    for move in document.game.moves:
        number += not move.continues
        try:
            states.append(_after(states[-1], move))
        except RuleError as error:
            rule = error.problem.rule
            message = Message(
                "The game's move {number} breaks the rule “{rule}”. {reason}",
                number=max(number, 1),
                rule=rule.value,
                reason=error.message,
            )
            raise RuleError(rule, message, *error.problem.pieces) from error
    return tuple(states)


def played(document: Document) -> tuple[tuple[State, Move], ...]:
    """Each move with its consequences, and the state that it was played from."""
    states = history(document)
    return tuple(zip(states, states[-1].game.moves, strict=False))


def looks(document: Document) -> tuple[tuple[State, Look], ...]:
    """Each look so far, with the state in which it was taken. Who was caught is as recorded."""
    found = ((before, recorded_look(before, move)) for before, move in played(document))
    return tuple((before, look) for before, look in found if look)


def taken_back(document: Document) -> Document | None:
    """The game just before a person's last decision; None if nobody has made one.

    Rolling the game's own die decides nothing, but a real die's number may have been mistyped.
    """
    for before, move in reversed(played(document)):
        foregone = before.chance and move.without_consequences() == before.chance.seeded
        if before.acting.bot is None and not foregone:
            return before.saved_in(document)
    return None


def position(document: Document) -> Layout:
    """The layout itself, or for a game the position after its last move."""
    return state_of(document).layout if document.game else document.layout


def position_problems(document: Document) -> tuple[Problem, ...]:
    """The problems in `position`. A game's ghosts may overlap, as only dropping can cause that."""
    found = problems(position(document))
    return tuple(p for p in found if not (document.game and p.rule is Rule.GHOSTS_APART))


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


@lru_cache(maxsize=128)  # A game is replayed after each move, and only its last move is new.
def _after(state: State, move: Move) -> State:
    return state.after(move)
