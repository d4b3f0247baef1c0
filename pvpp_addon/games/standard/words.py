"""A Standard game, as it is put to the players. No count needs a plural."""

from collections.abc import Mapping

from ...model import Cell, Colour, Door, Message, Move, Pose, Size, name_of
from ...model.text.message import one_of
from ..common.move_words import describe_pass, describe_roll
from ..common.state import Activity, Turn
from .moves import ChooseSide, MoveFurniture, Phase, Roll, RollOff, Route, Walk
from .state import StandardState
from .turns import turn_of

ORIGIN = Message(
    "These rules are reconstructed from reviews of the boxed game, and the deck that comes with "
    "them is ours"
)


class WordedState(StandardState):
    @property
    def task(self) -> Message:
        player = self.acting.colour.label
        match self.phase:
            case Phase.FURNITURE if self.movable:
                pieces = one_of([self._name(key) for key in self.movable])
                return Message("{player} may pass, or move: {pieces}", player=player, pieces=pieces)
            case Phase.FURNITURE:
                return Message("{player} passes: nothing on the card can be moved", player=player)
            case Phase.GHOSTS:
                task = Message(
                    "{player} walks ghosts to the {side} side. Steps: {steps}",
                    player=player,
                    side=self.acting.side.clockwise(2).label,
                    steps=self.steps,
                )
                is_last = self.round == self.rounds
                return Message("Last round! {task}", task=task) if is_last else task
            case Phase.ROLL_OFF if len(self.roll_offs) > 1:
                return Message("A tie! {player} rolls again", player=player)
            case Phase.ROLL_OFF:
                return Message("{player} rolls: the highest die will look", player=player)
        if self.is_side_chosen:
            return Message("{player} rolls the die to look through the keyhole", player=player)
        if self.round > 1:
            return Message("{player} chooses a side to look from: not the last one", player=player)
        return Message("{player} chooses the side to look from", player=player)

    @property
    def phase_label(self) -> Message:
        return {
            Phase.FURNITURE: Message("Move Furniture"),
            Phase.GHOSTS: Message("Walk Ghosts"),
            Phase.ROLL_OFF: Message("Roll-Off"),
            Phase.LOOK: Message("Look"),
            Phase.OVER: Message("Game Over"),
        }[self.phase]

    @property
    def activity(self) -> Activity | None:
        others = {Phase.FURNITURE: Activity.FURNITURE, Phase.GHOSTS: Activity.GHOSTS}
        return others.get(self.phase, Activity.LOOK) if self.to_play else None

    def turn(self, placed: Mapping[str, Pose]) -> Turn:
        return turn_of(self, placed)

    def describe(self, move: Move, *, fully: bool = False) -> Message:
        player = self.acting.colour.label
        match move:
            case MoveFurniture(placement=placement) if fully:
                piece = self._at(placement.piece, placement.pose)
                return Message("{player} moves: {pieces}", player=player, pieces=piece)
            case MoveFurniture(placement=placement):
                piece = self._name(placement.piece)
                return Message("{player} moved: {piece}", player=player, piece=piece)
            case Walk(routes=routes) if routes and fully:
                ends = tuple(self._at(route.ghost, route.pose) for route in routes)
                return Message("{player} walks: {pieces}", player=player, pieces=ends)
            case Walk(routes=routes) if routes:
                return self._walk_in_brief(routes)
            case Walk():
                return Message("{player} takes no more steps", player=player)
            case RollOff(number=number):
                return Message(
                    "{player} rolls {number} in the roll-off", player=player, number=number
                )
            case ChooseSide(side=side):
                return Message("{player} picks the {side} side", player=player, side=side.label)
            case Roll(number=number):
                return describe_roll(player, Door(self.side, number), fully=fully)
        return describe_pass(player, fully=fully)

    @property
    def tally(self) -> Mapping[Message, Mapping[Colour, int]]:
        return {Message("Points"): self.scores, Message("Hall"): self.in_hall}

    @property
    def notes(self) -> tuple[Message, ...]:
        if self.roll_offs:
            dice = tuple(
                Message("{player} {points}", player=roll.player.label, points=roll.number)
                for roll in self.rolled
            )
            return (Message("Roll-off: {dice}", dice=dice),) if dice else ()
        steps = tuple(
            Message("{player} {points}", player=colour.label, points=card.steps)
            for colour, card in self.cards.items()
        )
        notes = [Message("Steps on the cards: {steps}", steps=steps)]
        if self.phase is Phase.FURNITURE and self.moved:
            moved = tuple(map(self._name, self.moved))
            notes.append(Message("Moved this round: {pieces}", pieces=moved))
        return tuple(notes)

    @property
    def aim(self) -> Message:
        return Message(
            "Get across to score: small {small}, medium {medium}, large {large}. "
            "A ghost that is seen starts again",
            small=self.deck.points(Size.SMALL),
            medium=self.deck.points(Size.MEDIUM),
            large=self.deck.points(Size.LARGE),
        )

    @property
    def caveats(self) -> tuple[Message, ...]:
        lack = Message("The deck names furniture that this hall lacks: {ids}", ids=self.lacking)
        caveats = (ORIGIN, lack) if self.lacking else (ORIGIN,)
        if len(self.deck.cards) < self.rounds * len(self.players):
            return (*caveats, Message("This deck is short: once used up, it starts again"))
        return caveats

    @property
    def prompt(self) -> Message:
        level = [c for c, score in self.scores.items() if score == max(self.scores.values())]
        if self.to_play or len(level) == len(self.winners):
            return super().prompt
        counts = tuple(
            Message("{player} {points}", player=colour.label, points=self.in_hall[colour])
            for colour in level
        )
        return Message(
            "{result}. Tie-break, by ghosts in the hall: {counts}",
            result=super().prompt,
            counts=counts,
        )

    @property
    def flags(self) -> Mapping[str, Message]:
        match self.game.moves[-1:]:
            case (Walk(routes=routes),):
                return {route.ghost: Message("Moved") for route in routes if route.pose}
            case (MoveFurniture(),):
                return dict.fromkeys(self.moved, Message("Moved"))
        return dict.fromkeys(self.moved if self.phase is Phase.FURNITURE else (), Message("Moved"))

    @property
    def report(self) -> Mapping[str, object]:
        has_keyhole = self.round > 1 or self.is_side_chosen
        return {"side": self.side if has_keyhole else None, "escaped": self.out}

    def _walk_in_brief(self, routes: tuple[Route, ...]) -> Message:
        if out := tuple(self._name(route.ghost) for route in routes if route.pose is None):
            return Message("Got out: {ghosts}", ghosts=out)
        steps = sum(route.steps for route in routes)
        return Message(
            "{player} walked. Steps: {steps}", player=self.acting.colour.label, steps=steps
        )

    def _name(self, piece_id: str) -> Message:
        return name_of(self.layout, self.layout.piece(piece_id), distinct=True)

    def _at(self, piece_id: str, pose: Pose | None) -> Message:
        piece = name_of(self.layout, self.layout.piece(piece_id))
        if pose is None:
            return Message("{piece} out of the hall", piece=piece)
        return Message("{piece} on {cell}", piece=piece, cell=Cell.under(pose.location).name)
