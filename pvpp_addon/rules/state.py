"""A game at one moment. It follows from the opening layout and the moves, and never changes."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ..model.document import Document
from ..model.game import Game, Move, Player
from ..model.hall import Side
from ..model.layout import Layout
from ..model.message import Message
from ..model.pieces import Colour, Ghost


class Phase(StrEnum):
    FURNITURE = "furniture"
    GHOSTS = "ghosts"
    LOOK = "look"
    OVER = "over"

    @property
    def label(self) -> Message:
        return {
            Phase.FURNITURE: Message("Move Furniture"),
            Phase.GHOSTS: Message("Hide Ghosts"),
            Phase.LOOK: Message("Look"),
            Phase.OVER: Message("Game Over"),
        }[self]


@dataclass(frozen=True)
class State:
    """`layout` is the hall as it stands: ghosts in reserve or boxed have no pose in it.

    `game` holds the moves so far, each with its consequences. `players` sit clockwise from the
    first lead. `side` has the keyhole, and `moved` lists the furniture moved this round. Once the
    game is over, `to_play` is None and the rest is as in the last round.
    """

    opening: Layout
    game: Game
    players: tuple[Player, ...]
    layout: Layout
    round: int
    phase: Phase
    lead: Player
    to_play: Player | None
    side: Side
    moved: tuple[str, ...] = ()
    boxed: tuple[str, ...] = ()
    winners: tuple[Colour, ...] = ()

    @property
    def last_move(self) -> Move | None:
        return self.game.moves[-1] if self.game.moves else None

    @property
    def movable(self) -> tuple[str, ...]:
        """The furniture that is in play and has not been moved this round."""
        return tuple(p.id for p in self.layout.furniture if p.pose and p.id not in self.moved)

    @property
    def hidden(self) -> tuple[Ghost, ...]:
        """The ghosts in the hall."""
        return tuple(ghost for ghost in self.layout.ghosts if ghost.pose)

    @property
    def scores(self) -> dict[Colour, int]:
        colours = [ghost.colour for ghost in self.hidden]
        return {player.colour: colours.count(player.colour) for player in self.game.players}

    @property
    def standing(self) -> Message:
        each = (
            Message("{player} {points}", player=colour.label, points=points)
            for colour, points in self.scores.items()
        )
        return Message("Ghosts in the hall: {scores}", scores=tuple(each))

    def player(self, colour: Colour) -> Player:
        return next(player for player in self.players if player.colour == colour)

    def reserve(self, colour: Colour) -> tuple[Ghost, ...]:
        """The ghosts that a player has yet to hide, largest first."""
        return tuple(
            ghost
            for ghost in self.layout.ghosts
            if ghost.colour == colour and not ghost.pose and ghost.id not in self.boxed
        )

    def saved_in(self, document: Document) -> Document:
        """A document, with its title and author, brought up to this state."""
        return replace(document, layout=self.opening, game=self.game)
