"""A Standard game at one moment. `words.py` puts it to the players, and `rules.py` plays it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...formats.json.spelling import Vocabulary
from ...model import Cell, Colour, Ghost, Player, Pose, Side
from ..common.state import State
from ..common.walking import Card
from .deck import Deck
from .moves import Phase, RollOff, Route
from .paths import cell_of, shortest_paths


@dataclass(frozen=True, kw_only=True)
class StandardState(State):
    """A Standard game's state. Until the first side is chosen, `side` means nothing."""

    phase: Phase
    out: tuple[str, ...] = ()
    # What this round has seen so far.
    moved: tuple[str, ...] = ()
    rolled: tuple[RollOff, ...] = ()
    is_side_chosen: bool = False
    #: The routes of a turn that goes on.
    walked: tuple[Route, ...] = ()

    @property
    def deck(self) -> Deck:
        assert isinstance(self.game.options, Deck)
        return self.game.options

    @property
    def order(self) -> tuple[Player, ...]:
        """The players, clockwise from this round's lead."""
        lead = (self.round - 1) % len(self.players)
        return self.players[lead:] + self.players[:lead]

    @property
    def drawn(self) -> tuple[Card, ...]:
        draws = self.round * len(self.players)
        return self.deck.lasting(draws).cards[:draws]

    @property
    def cards(self) -> Mapping[Colour, Card]:
        """Their furniture is spelt as in the hall, where the hall has it."""
        ids = self._furniture_ids
        return {
            player.colour: replace(card, furniture=tuple(ids.find(n) or n for n in card.furniture))
            for player, card in zip(self.order, self.drawn[-len(self.players) :], strict=True)
        }

    @property
    def lacking(self) -> tuple[str, ...]:
        """The furniture that the deck names, and the hall lacks."""
        names, ids = {n for card in self.deck.cards for n in card.furniture}, self._furniture_ids
        return tuple(name for name in sorted(names) if ids.find(name) is None)

    @property
    def movable(self) -> tuple[str, ...]:
        """The furniture on the card of the player to play that has not been moved this round."""
        shown = self.cards[self.acting.colour].furniture
        return tuple(key for key in self._furniture_ids.names if key in {*shown} - {*self.moved})

    @property
    def steps(self) -> int:
        """The steps that the player to play still has."""
        return self.cards[self.acting.colour].steps - sum(route.steps for route in self.walked)

    def walkers(self, colour: Colour) -> tuple[Ghost, ...]:
        """A player's ghosts that have neither got out nor walked this turn, largest first."""
        done = {*self.out, *(route.ghost for route in self.walked)}
        return tuple(g for g in self.layout.ghosts if g.colour == colour and g.id not in done)

    def route_to(self, ghost: Ghost, pose: Pose) -> Route:
        """The shortest route to a pose."""
        paths = shortest_paths(cell_of(ghost), self.player(ghost.colour).side)
        return Route(ghost.id, paths[Cell.under(pose.location)], pose)

    @property
    def sides(self) -> tuple[Side, ...]:
        if self.is_side_chosen:
            return (self.side,)
        return tuple(side for side in Side if self.round == 1 or side != self.side)

    @property
    def roll_offs(self) -> tuple[Mapping[Colour, int | None], ...]:
        if self.phase not in (Phase.ROLL_OFF, Phase.LOOK):
            return ()
        found: list[Mapping[Colour, int | None]] = []
        among, rolls = [player.colour for player in self.game.players], self.rolled
        while len(among) > 1:
            dice, rolls = {r.player: r.number for r in rolls[: len(among)]}, rolls[len(among) :]
            found.append({colour: dice.get(colour) for colour in among})
            is_whole = len(dice) == len(among)
            among = [colour for colour in dice if is_whole and dice[colour] == max(dice.values())]
        return tuple(found)

    @property
    def escaped(self) -> Mapping[str, int]:
        sizes = {ghost.id: ghost.size for ghost in self.layout.ghosts}
        return {key: self.deck.points(sizes[key]) for key in self.out}

    @property
    def scores(self) -> dict[Colour, int]:
        points, ghosts = self.escaped, self.layout.ghosts
        return {
            player.colour: sum(points.get(g.id, 0) for g in ghosts if g.colour == player.colour)
            for player in self.game.players
        }

    @property
    def in_hall(self) -> dict[Colour, int]:
        colours = [ghost.colour for ghost in self.hidden]
        return {player.colour: colours.count(player.colour) for player in self.game.players}

    @property
    def _furniture_ids(self) -> Vocabulary[str]:
        return Vocabulary.of(piece.id for piece in self.layout.furniture if piece.pose)
