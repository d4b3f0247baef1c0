"""The record of a game: who plays, and the moves so far. The rules work out the rest.

A move's consequences (`settled`, `caught`) are None until the rules have judged it. Once
recorded they are applied as they stand, so that any later release replays the game the same.
"""

from dataclasses import dataclass
from typing import TypeAlias

from .hall import Side
from .pieces import Colour
from .pose import Pose


@dataclass(frozen=True)
class Player:
    """A ghost of this player's is spared while it shows less than the share `lenient` of itself."""

    colour: Colour
    side: Side
    bot: str | None = None
    lenient: float = 0.0


@dataclass(frozen=True)
class Placement:
    piece: str
    pose: Pose


@dataclass(frozen=True)
class MoveFurniture:
    player: Colour
    placement: Placement
    settled: tuple[Placement, ...] | None = None


@dataclass(frozen=True)
class Pass:
    player: Colour


@dataclass(frozen=True)
class Hide:
    player: Colour
    placements: tuple[Placement, ...]


@dataclass(frozen=True)
class Roll:
    player: Colour
    number: int
    caught: tuple[str, ...] | None = None
    settled: tuple[Placement, ...] | None = None


Move: TypeAlias = MoveFurniture | Pass | Hide | Roll


@dataclass(frozen=True)
class Game:
    """The first player listed leads. Whether the mirror is covered belongs to the layout."""

    players: tuple[Player, ...]
    moves: tuple[Move, ...] = ()
    rules: str = "bonus"
    seed: int = 0
    coach: bool = False
