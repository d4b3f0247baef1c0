"""Which moves are legal, and what they bring about."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from ...model import WIDTH, Door, Game, Layout, Message, Move, Placement
from ...rules.placement import placed
from ...rules.problem import Rule, RuleError
from ..common.consequences import after_settling, check_caught
from ..common.furniture_turn import check_not_moved_yet, check_one_piece
from ..common.look import die, look
from ..common.seating import seated, with_their_ghosts
from ..common.state import Chance, RecordedLook
from ..common.walking import Path
from .deck import ROUNDS
from .moves import ChooseSide, MoveFurniture, Pass, Phase, Roll, RollOff, StandardMove, Walk
from .route_rules import StandardRule, check_route
from .words import WordedState

_FACES = range(1, WIDTH + 1)


def start(opening: Layout, game: Game) -> "StandardRules":
    players = seated(game.players)
    return StandardRules(
        opening=opening,
        game=replace(game, moves=()),
        players=players,
        layout=with_their_ghosts(opening, game.players),
        phase=Phase.FURNITURE,
        to_play=None,
        side=players[0].side,
        rounds=ROUNDS,
    ).next_turn()


class StandardRules(WordedState):
    def after(self, move: Move) -> Self:
        assert isinstance(move, StandardMove)
        if isinstance(move, RollOff):
            self._check_rollers(move)
        self.check_turn(move.player, move.phase)
        match move:
            case MoveFurniture():
                state, move = self._move_furniture(move)
            case Walk():
                state, move = self._walk(move)
            case RollOff():
                state = self._roll_off(move)
            case ChooseSide():
                state = self._choose_side(move)
            case Roll():
                state, move = self._roll(move)
            case _:
                state = self.next_turn()
        return replace(state, game=replace(self.game, moves=(*self.game.moves, move)))

    @property
    def chance(self) -> Chance | None:
        if self.phase is Phase.ROLL_OFF:
            player, among = self.acting.colour, tuple(self.roll_offs[-1])
            dice = {number: RollOff(player, number, among) for number in _FACES}
            occasion = f"roll-off {self.round} {len(self.rolled)}"
            return Chance(dice[die(self.game.seed, occasion)], dice)
        if self.phase is Phase.LOOK and self.is_side_chosen:
            rolls = {number: Roll(self.acting.colour, number) for number in _FACES}
            return Chance(rolls[die(self.game.seed, self.round)], rolls)
        return None

    @property
    def playable(self) -> tuple[str, ...]:
        if self.phase is Phase.GHOSTS:
            return tuple(ghost.id for ghost in self.walkers(self.acting.colour))
        return self.movable if self.phase is Phase.FURNITURE else ()

    def move_with(self, placed: Sequence[Placement]) -> Move:
        player, poses = self.acting.colour, {each.piece: each.pose for each in placed}
        if self.phase is Phase.GHOSTS:
            ghosts = (ghost for ghost in self.layout.ghosts if ghost.id in poses)
            return Walk(player, tuple(self.route_to(ghost, poses[ghost.id]) for ghost in ghosts))
        check_one_piece(placed, StandardRule.ONE_PIECE)
        return MoveFurniture(player, placed[0]) if placed else Pass(player)

    def peek(self, move: Move) -> RecordedLook | None:
        if isinstance(move, Roll):
            return RecordedLook(Door(self.side, move.number), move.caught or ())
        return None

    def paths(self, move: Move) -> Mapping[str, Path]:
        routes = move.routes if isinstance(move, Walk) else ()
        return {route.ghost: route.path for route in routes if route.steps}

    def next_turn(self) -> Self:
        """Hands on to the next player who has furniture on their card, or ghosts to walk."""
        later = self.order[self.order.index(self.to_play) + 1 :] if self.to_play else self.order
        if self.phase is Phase.FURNITURE:
            if mover := next((p for p in later if self.cards[p.colour].furniture), None):
                return replace(self, to_play=mover)
            return replace(self, phase=Phase.GHOSTS, to_play=self.order[0])
        if later:
            return replace(self, to_play=later[0], walked=())
        return replace(self, phase=Phase.ROLL_OFF, to_play=self.game.players[0], walked=())

    def _move_furniture(self, move: MoveFurniture) -> tuple[Self, MoveFurniture]:
        name = move.placement.piece
        check_not_moved_yet(name, self.moved, StandardRule.ONCE_A_ROUND)
        if name not in self.movable:
            message = Message(
                "“{piece}” is not both on the card and in the hall: move a piece that is, or pass",
                piece=name,
            )
            raise RuleError(StandardRule.ON_THE_CARD, message, name)
        layout, settled = after_settling(placed(self.layout, move.placement), move.settled, name)
        state = replace(self, layout=layout, moved=(*self.moved, name))
        return state.next_turn(), replace(move, settled=settled)

    def _walk(self, move: Walk) -> tuple[Self, Walk]:
        self._check_routes(move)
        # All of them set off before any arrives, so one may take another's place.
        layout = self.layout.with_poses(dict.fromkeys(route.ghost for route in move.routes))
        layout = placed(layout, *(Placement(r.ghost, r.pose) for r in move.routes if r.pose))
        layout, settled = after_settling(layout, move.settled)
        out = (*self.out, *(route.ghost for route in move.routes if route.pose is None))
        state = replace(self, layout=layout, out=out, walked=(*self.walked, *move.routes))
        return state if move.more else state.next_turn(), replace(move, settled=settled)

    def _check_routes(self, move: Walk) -> None:
        ghosts = {ghost.id: ghost for ghost in self.walkers(move.player)}
        for route in move.routes:
            if route.ghost not in ghosts:
                message = Message(
                    "{player} can't walk “{ghost}”: it is not theirs, has got out or has walked",
                    ghost=route.ghost,
                    player=move.player.label,
                )
                raise RuleError(StandardRule.OWN_GHOSTS, message, route.ghost)
            check_route(ghosts.pop(route.ghost), route, self.acting.side)
        if (steps := sum(route.steps for route in move.routes)) > self.steps:
            message = Message(
                "That is too far. Steps taken: {steps}. Steps allowed: {allowed}",
                steps=steps,
                allowed=self.steps,
            )
            raise RuleError(StandardRule.STEPS, message, *(route.ghost for route in move.routes))

    def _check_rollers(self, move: RollOff) -> None:
        if self.phase is Phase.ROLL_OFF and move.among != tuple(self.roll_offs[-1]):
            players = tuple(colour.label for colour in self.roll_offs[-1])
            message = Message("This roll-off is among these players: {players}", players=players)
            raise RuleError(StandardRule.ROLL_OFF, message)

    def _roll_off(self, move: RollOff) -> Self:
        _check_die(move.number)
        state = replace(self, rolled=(*self.rolled, move))
        dice = state.roll_offs[-1]
        if waiting := [colour for colour, number in dice.items() if number is None]:
            return replace(state, to_play=self.player(waiting[0]))
        highest = max(dice, key=lambda colour: dice[colour] or 0)
        return replace(state, phase=Phase.LOOK, to_play=self.player(highest))

    def _choose_side(self, move: ChooseSide) -> Self:
        if self.is_side_chosen:
            raise self._out_of_order()
        if move.side not in self.sides:
            message = Message(
                "The last look was from the {side} side: choose another", side=move.side.label
            )
            raise RuleError(StandardRule.ANOTHER_SIDE, message)
        return replace(self, side=move.side, is_side_chosen=True)

    def _roll(self, move: Roll) -> tuple[Self, Roll]:
        if not self.is_side_chosen:
            raise self._out_of_order()
        _check_die(move.number)
        door = Door(self.side, move.number)
        caught = look(self, door).caught if move.caught is None else move.caught
        check_caught(self.layout, caught)
        layout, settled = after_settling(
            self.layout.with_poses(dict.fromkeys(caught)), move.settled
        )
        state = replace(self, layout=layout, to_play=None, moved=(), rolled=())
        return state._next_round(), replace(move, caught=caught, settled=settled)

    def _next_round(self) -> Self:
        if self.round < self.rounds:
            state = replace(self, round=self.round + 1, phase=Phase.FURNITURE, is_side_chosen=False)
            return state.next_turn()
        ranks = {colour: (score, self.in_hall[colour]) for colour, score in self.scores.items()}
        winners = tuple(colour for colour, rank in ranks.items() if rank == max(ranks.values()))
        return replace(self, phase=Phase.OVER, winners=winners)

    def _out_of_order(self) -> RuleError:
        message = Message("That move belongs to another phase: {prompt}", prompt=self.prompt)
        return RuleError(Rule.PHASE, message)


def _check_die(number: int) -> None:
    if number not in _FACES:
        raise RuleError(Rule.DIE, Message("A die shows 1 to 6, not {number}", number=number))
