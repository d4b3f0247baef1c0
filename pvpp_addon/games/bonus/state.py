"""A Bonus game at one moment, and how it is put to the players. `rules.py` adds the rules."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ...model import Cell, Colour, Door, Ghost, Message, Move, Placement, Player, Size, name_of
from ..common.move_words import describe_pass, describe_roll
from ..common.state import Need, State, Turn
from .moves import Hide, MoveFurniture, Phase, Roll
from .tie_break import TIE_BREAK


def with_most(counts: Mapping[Colour, int]) -> tuple[Colour, ...]:
    return tuple(colour for colour, count in counts.items() if count == max(counts.values()))


@dataclass(frozen=True, kw_only=True)
class BonusState(State):
    """A Bonus game's state. `moved` lists the furniture that was moved this round."""

    phase: Phase
    lead: Player
    moved: tuple[str, ...] = ()
    #: For each look so far, the colour of each ghost that was still in the hall after it.
    survivors: tuple[Colour, ...] = ()

    @property
    def has_tie_break(self) -> bool:
        return TIE_BREAK.key in self.game.house_rules

    @property
    def looks_survived(self) -> dict[Colour, int]:
        """Each player's looks survived, over all their ghosts, even those caught later."""
        return {colour: self.survivors.count(colour) for colour in self.scores}

    @property
    def movable(self) -> tuple[str, ...]:
        """The furniture that is in play and has not been moved this round."""
        return tuple(p.id for p in self.layout.furniture if p.pose and p.id not in self.moved)

    def reserve(self, colour: Colour) -> tuple[Ghost, ...]:
        """The ghosts that a player has yet to hide, largest first."""
        ghosts = (ghost for ghost in self.layout.ghosts if ghost.colour == colour)
        return tuple(ghost for ghost in ghosts if not ghost.pose and ghost.id not in self.boxed)

    @property
    def task(self) -> Message:
        player = self.acting.colour.label
        if self.phase is Phase.LOOK:
            return Message("{player} rolls the die to look through the keyhole", player=player)
        if self.phase is Phase.FURNITURE:
            if self.movable:
                return Message("{player} may move one piece of furniture, or pass", player=player)
            return Message(
                "{player} passes: no furniture is left to move this round", player=player
            )
        large = [ghost.size is Size.LARGE for ghost in self.reserve(self.acting.colour)]
        if all(large):
            return Message("{player} must hide the large ghost", player=player)
        if any(large):
            return Message(
                "{player} must hide the large ghost, or two of the others", player=player
            )
        return Message("{player} must hide two ghosts", player=player)

    @property
    def prompt(self) -> Message:
        if self.to_play or self.winners == (tied := with_most(self.scores)):
            return super().prompt
        counts = tuple(
            Message("{player} {points}", player=colour.label, points=self.looks_survived[colour])
            for colour in tied
        )
        return Message(
            "{result}. Tie-break, by looks survived: {counts}", result=super().prompt, counts=counts
        )

    @property
    def phase_label(self) -> Message:
        return {
            Phase.FURNITURE: Message("Move Furniture"),
            Phase.GHOSTS: Message("Hide Ghosts"),
            Phase.LOOK: Message("Look"),
            Phase.OVER: Message("Game Over"),
        }[self.phase]

    def turn(self, placed: Collection[str]) -> Turn:
        if self.phase is Phase.FURNITURE:
            ids = (piece.id for piece in self.layout.furniture if piece.pose)
            pieces = {key: self._furniture_refusal(key, placed) for key in ids}
            return Turn(pieces, Message("End Turn") if placed else Message("Pass"))
        if self.phase is not Phase.GHOSTS:
            return Turn()
        sizes = {ghost.id: ghost.size for ghost in self.reserve(self.acting.colour)}
        too_many = Message("A turn hides the large ghost or two others: Put Back to choose again")

        def fits(ids: Collection[str]) -> bool:
            return len(ids) == 1 or (len(ids) == 2 and Size.LARGE not in map(sizes.get, ids))

        is_half_done = len(placed) == 1 and Size.LARGE not in map(sizes.get, placed)
        large = tuple(key for key in sizes if sizes[key] is Size.LARGE)
        needs = Need(1, large), Need(2, tuple(key for key in sizes if key not in large))
        return Turn(
            {key: None if fits({*placed, key}) else too_many for key in sizes},
            Message("End Turn"),
            Message("Now hide a second ghost") if is_half_done else None,
            needs=tuple(need for need in needs if need.among),
        )

    def lasting_refusal(self, piece_id: str) -> Message | None:
        if any(ghost.id == piece_id for ghost in self.hidden):
            return Message("A ghost stays where it was hidden")
        return super().lasting_refusal(piece_id)

    def _furniture_refusal(self, piece_id: str, placed: Collection[str]) -> Message | None:
        if piece_id in self.moved:
            return Message("That piece has been moved this round: choose another, or pass")
        if other := next((key for key in placed if key != piece_id), None):
            return Message(
                "You have moved one piece already ({piece}): click End Turn, or Put Back",
                piece=self._name(other),
            )
        return None

    def describe(self, move: Move, *, fully: bool = False) -> Message:
        player = self.acting.colour.label
        match move:
            case MoveFurniture(placement=placement) if fully:
                return Message(
                    "{player} moves: {pieces}", player=player, pieces=self._at(placement)
                )
            case MoveFurniture(placement=placement):
                piece = self._name(placement.piece)
                return Message("{player} moved: {piece}", player=player, piece=piece)
            case Hide(placements=placements) if fully:
                ghosts = tuple(map(self._at, placements))
                return Message("{player} hides: {pieces}", player=player, pieces=ghosts)
            case Hide(placements=(_,)):
                return Message("{player} hid the large ghost", player=player)
            case Hide():
                return Message("{player} hid two ghosts", player=player)
            case Roll(number=number):
                return describe_roll(player, Door(self.side, number), fully=fully)
        return describe_pass(player, fully=fully)

    @property
    def tally(self) -> Mapping[Message, Mapping[Colour, int]]:
        boxed = [ghost.colour for ghost in self.layout.ghosts if ghost.id in self.boxed]
        counts = {colour: boxed.count(colour) for colour in self.scores}
        looks = {Message("Looks"): self.looks_survived} if self.has_tie_break else {}
        return {Message("Hall"): self.scores, Message("Box"): counts, **looks}

    @property
    def caveats(self) -> tuple[Message, ...]:
        ours = Message("Our own rule: {rule}", rule=TIE_BREAK.description)
        return (ours,) if self.has_tie_break else ()

    @property
    def score_label(self) -> Message:
        return Message("Left in the hall")

    @property
    def standing(self) -> Message:
        return Message("Ghosts in the hall: {scores}", scores=self.score_list)

    @property
    def notes(self) -> tuple[Message, ...]:
        moved = tuple(map(self._name, self.moved))
        return (Message("Moved this round: {pieces}", pieces=moved),) if moved else ()

    @property
    def flags(self) -> Mapping[str, Message]:
        flags = dict.fromkeys(self.moved if self.phase is Phase.FURNITURE else (), Message("Moved"))
        match self.game.moves[-1:]:
            case (MoveFurniture(placement=placement),):
                flags[placement.piece] = Message("Moved")
            case (Hide(placements=placements),):
                flags |= {placement.piece: Message("New") for placement in placements}
        return flags

    def _name(self, piece_id: str) -> Message:
        return name_of(self.layout, self.layout.piece(piece_id), distinct=True)

    def _at(self, placement: Placement) -> Message:
        piece, cell = self.layout.piece(placement.piece), Cell.under(placement.pose.location)
        return Message("{piece} on {cell}", piece=name_of(self.layout, piece), cell=cell.name)
