"""The record of a game: who plays, and the moves so far. Its rule set works out the rest."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

from .hall import Side
from .pieces import Colour
from .pose import Pose


@dataclass(frozen=True)
class Player:
    """A seat at a game. Its ghosts are spared while less than the share `lenient` shows."""

    colour: Colour
    side: Side
    bot: str | None = None
    lenient: float = 0.0


@dataclass(frozen=True)
class Placement:
    piece: str
    pose: Pose


class Move:
    """The base of each rule set's moves, which are frozen dataclasses.

    A move may record its consequences, such as who was caught. Those are applied as they stand,
    so that any later release replays the game the same.
    """

    @property
    def continues(self) -> bool:
        """Whether a file writes it as part of the move before, as a roll after a choice."""
        return False

    def without_consequences(self) -> Self:
        return self


@dataclass(frozen=True)
class Game:
    """A game's set-up and moves. The first player leads.

    `rules` names the rule set, and `options` is that rule set's own, such as a deck.
    `house_rules` has the keys of its optional rules that are on. Whether the mirror is covered
    belongs to the layout.
    """

    rules: str
    players: tuple[Player, ...]
    moves: tuple[Move, ...] = ()
    seed: int = 0
    coach: bool = False
    options: Hashable = None
    house_rules: frozenset[str] = frozenset()
