"""A game at one moment, and the questions that the interface, the bots and the pages ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from ...model import Colour, Document, Game, Ghost, Layout, Message, Move, Placement, Player
from ...model.hall import Door, Side
from ...model.pose import Pose
from ...rules.problem import Rule, RuleError
from .walking import Card, Path, Reach


class Activity(Enum):
    """What a phase is about, which the play view shows as a picture."""

    FURNITURE = auto()
    GHOSTS = auto()
    LOOK = auto()


@dataclass(frozen=True)
class Need:
    """One way to fill a turn: `count` pieces from `among` these."""

    count: int
    among: tuple[str, ...]


@dataclass(frozen=True)
class Turn:
    """What the person to play may do next, given the pieces that they have already placed."""

    #: The pieces that get a button, each with its refusal, or None if it may be picked up.
    pieces: Mapping[str, Message | None] = field(default_factory=dict)
    #: The label of the button that plays `State.move_with`, if there is one.
    button: Message | None = None
    #: What they have still to place, before that move can be judged.
    missing: Message | None = None
    #: Moves that need no piece, by the labels of their buttons.
    choices: Mapping[Message, Move] = field(default_factory=dict)
    #: If pieces must be placed: the ways to do it, which share out `pieces`.
    needs: tuple[Need, ...] = ()
    #: If pieces walk: the steps that the placed ones leave. Below 0, they have gone too far.
    steps_left: int | None = None
    #: Where each piece that walks may go. Its way out is among the `choices` too.
    reach: Mapping[str, Reach] = field(default_factory=dict)
    #: The path of each piece that was placed by walking.
    paths: Mapping[str, Path] = field(default_factory=dict)
    #: The `choices` that pick the side to look from.
    sides: Mapping[Side, Move] = field(default_factory=dict)

    def number_of(self, choice: Move) -> int:
        """Its place among the `choices`, from 1."""
        return list(self.choices.values()).index(choice) + 1


@dataclass(frozen=True)
class Chance:
    """The moves of a die roll: `seeded` for the game's own die, `by_number` for a real one."""

    seeded: Move
    by_number: Mapping[int, Move]


@dataclass(frozen=True)
class RecordedLook:
    """The door that a move looks through, and the ghosts that it records as caught."""

    door: Door
    caught: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    """A game after some moves from its opening. A rule set writes the abstract methods.

    `layout` is the hall as it stands: only the ghosts inside have a pose in it. `game` holds
    the moves so far, `players` sit clockwise, and `side` has the keyhole. `phase` is printed by
    `pvpp replay`. Once the game is over, `to_play` is None.
    """

    opening: Layout
    game: Game
    players: tuple[Player, ...]
    layout: Layout
    phase: str
    to_play: Player | None
    side: Side
    rounds: int
    round: int = 1
    boxed: tuple[str, ...] = ()
    winners: tuple[Colour, ...] = ()

    # The rules.

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The next state, with the move added to its game. An illegal move raises `RuleError`."""

    @property
    @abstractmethod
    def scores(self) -> dict[Colour, int]: ...

    @property
    def chance(self) -> Chance | None:
        return None

    @property
    def sides(self) -> tuple[Side, ...]:
        """The sides that this round's look may come from: several, until one is chosen."""
        return (self.side,)

    @property
    def cards(self) -> Mapping[Colour, Card]:
        """The card that each player holds this round, face up."""
        return {}

    @property
    def escaped(self) -> Mapping[str, int]:
        """The ghosts that got out of the hall, in order, each with its points."""
        return {}

    @property
    def roll_offs(self) -> tuple[Mapping[Colour, int | None], ...]:
        """This round's rolls for who looks, with another after each tie. None is yet to roll."""
        return ()

    @property
    def playable(self) -> tuple[str, ...]:
        """The pieces that this turn's move may place."""
        return ()

    def move_with(self, placed: Sequence[Placement]) -> Move:
        """The move that places these playable pieces, for `after` to judge."""
        raise RuleError(Rule.PHASE, self.prompt)

    def peek(self, move: Move) -> RecordedLook | None:
        """The move's door and catch, or None if it doesn't look through the keyhole."""
        return None

    def paths(self, move: Move) -> Mapping[str, Path]:
        """The path of each piece that the move walks."""
        return {}

    def stray_error(self, ids: tuple[str, ...]) -> RuleError:
        """The error for pieces that are not playable, but were moved by Blender's own tools."""
        message = Message("This turn may not move or remove {pieces}: put that back", pieces=ids)
        return RuleError(Rule.OWN_PIECES, message, *ids)

    # The words.

    def lasting_refusal(self, piece_id: str) -> Message | None:
        """Why a piece can't be taken up again in this game, if it can't."""
        if piece_id in self.boxed:
            return Message("That ghost is in the box for good")
        return Message("That ghost has got out") if piece_id in self.escaped else None

    @property
    @abstractmethod
    def task(self) -> Message:
        """What the player to play may do, in a sentence."""

    @property
    @abstractmethod
    def phase_label(self) -> Message: ...

    @property
    def activities(self) -> tuple[Activity, ...]:
        """The parts of a round, in order."""
        return tuple(Activity)

    @property
    def activity(self) -> Activity | None:
        """The part of the round that is being played."""
        if self.to_play is None:
            return None
        if self.chance:
            return Activity.LOOK
        is_ghosts = any(ghost.id in self.playable for ghost in self.layout.ghosts)
        return Activity.GHOSTS if is_ghosts else Activity.FURNITURE

    @abstractmethod
    def turn(self, placed: Mapping[str, Pose]) -> Turn: ...

    @abstractmethod
    def describe(self, move: Move, *, fully: bool = False) -> Message:
        """A move from this state, in words: brief for the panel, or full for a page."""

    @property
    def tally(self) -> Mapping[Message, Mapping[Colour, int]]:
        """The columns of the panel's score table, by their headings."""
        return {Message("Points"): self.scores}

    @property
    def score_label(self) -> Message:
        """What a score counts."""
        return Message("Points")

    @property
    def standing(self) -> Message:
        return Message("Points: {scores}", scores=self.score_list)

    @property
    def notes(self) -> tuple[Message, ...]:
        """What else the players must keep in mind, under the scores."""
        return ()

    @property
    def aim(self) -> Message | None:
        """How to score, for rules where the task doesn't make that plain."""
        return None

    @property
    def caveats(self) -> tuple[Message, ...]:
        """What to know of the rules themselves, such as where they come from."""
        return ()

    @property
    def flags(self) -> Mapping[str, Message]:
        """Labels over pieces, by id, such as on those that have just been moved."""
        return {}

    @property
    def report(self) -> Mapping[str, object]:
        """The rule set's own keys for `pvpp replay --json`."""
        return {}

    # The same for all rule sets.

    @property
    def prompt(self) -> Message:
        """What the player may do now, or who has won."""
        winners = tuple(colour.label for colour in self.winners)
        if self.to_play:
            return self.task
        if len(winners) == 1:
            return Message("{player} wins", player=winners[0])
        return Message("The win is shared: {players}", players=winners)

    @property
    def is_side_known(self) -> bool:
        """Whether this round's look will come from `side`."""
        return len(self.sides) == 1

    @property
    def score_list(self) -> tuple[Message, ...]:
        return tuple(
            Message("{player} {points}", player=colour.label, points=points)
            for colour, points in self.scores.items()
        )

    @property
    def hidden(self) -> tuple[Ghost, ...]:
        """The ghosts in the hall."""
        return tuple(ghost for ghost in self.layout.ghosts if ghost.pose)

    @property
    def acting(self) -> Player:
        """The player to play. Raises `RuleError` once the game is over."""
        if self.to_play is None:
            raise RuleError(Rule.GAME_OVER, Message("The game is over: start a new one to play on"))
        return self.to_play

    def check_turn(self, player: Colour, phase: str) -> None:
        """Raises `RuleError` unless it is this player's turn, in this phase."""
        if player != self.acting.colour:
            message = Message(
                "It is not the turn of {player}: {prompt}", player=player.label, prompt=self.prompt
            )
            raise RuleError(Rule.TURN_ORDER, message)
        if phase != self.phase:
            message = Message("That move belongs to another phase: {prompt}", prompt=self.prompt)
            raise RuleError(Rule.PHASE, message)

    def player(self, colour: Colour) -> Player:
        return next(player for player in self.players if player.colour == colour)

    def saved_in(self, document: Document) -> Document:
        """A document, with its title and author, brought up to this state."""
        return replace(document, layout=self.opening, game=self.game)
