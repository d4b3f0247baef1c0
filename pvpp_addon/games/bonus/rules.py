"""Which moves are legal, and what they bring about."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Self

from ...model import WIDTH, Colour, Door, Game, Ghost, Layout, Message, Move, Placement, Side, Size
from ...rules.placement import placed
from ...rules.problem import Rule, RuleError
from ..common.consequences import after_settling, check_caught
from ..common.furniture_turn import check_not_moved_yet, check_one_piece
from ..common.look import die, look
from ..common.seating import seated, with_their_ghosts
from ..common.state import Chance, RecordedLook
from .moves import BonusMove, Hide, MoveFurniture, Pass, Phase, Roll
from .state import BonusState, with_most


class BonusRule(StrEnum):
    """The rules that only Bonus has. The command line prints the values, so they never change."""

    ONE_PIECE = "one-piece"
    ONCE_A_ROUND = "once-a-round"
    FROM_RESERVE = "from-reserve"
    LARGE_OR_TWO = "large-or-two"


def start(opening: Layout, game: Game) -> "BonusRules":
    players = seated(game.players)
    return BonusRules(
        opening=opening,
        game=replace(game, moves=()),
        players=players,
        layout=with_their_ghosts(opening, game.players),
        phase=Phase.FURNITURE,
        lead=players[0],
        to_play=players[0],
        side=players[0].side,
        rounds=len(Side),
    )


class BonusRules(BonusState):
    def after(self, move: Move) -> Self:
        assert isinstance(move, BonusMove)
        self.check_turn(move.player, move.phase)
        state = self
        match move:
            case MoveFurniture():
                state, move = self._move_furniture(move)
            case Hide():
                state = self._hide(move)
            case Roll():
                state, move = self._roll(move)
        return replace(state, game=replace(self.game, moves=(*self.game.moves, move)))._next_turn()

    @property
    def scores(self) -> dict[Colour, int]:
        colours = [ghost.colour for ghost in self.hidden]
        return {player.colour: colours.count(player.colour) for player in self.game.players}

    @property
    def chance(self) -> Chance | None:
        if self.phase is not Phase.LOOK:
            return None
        rolls = {number: Roll(self.lead.colour, number) for number in range(1, WIDTH + 1)}
        return Chance(rolls[die(self.game.seed, self.round)], rolls)

    @property
    def playable(self) -> tuple[str, ...]:
        if self.phase is Phase.GHOSTS:
            return tuple(ghost.id for ghost in self.reserve(self.acting.colour))
        return self.movable if self.phase is Phase.FURNITURE else ()

    def move_with(self, placed: Sequence[Placement]) -> Move:
        player = self.acting.colour
        if self.phase is Phase.GHOSTS:
            return Hide(player, tuple(placed))
        check_one_piece(placed, BonusRule.ONE_PIECE)
        return MoveFurniture(player, placed[0]) if placed else Pass(player)

    def peek(self, move: Move) -> RecordedLook | None:
        if isinstance(move, Roll):
            return RecordedLook(Door(self.side, move.number), move.caught or ())
        return None

    def stray_error(self, ids: tuple[str, ...]) -> RuleError:
        if self.phase is not Phase.FURNITURE or not set(ids) <= set(self.moved):
            return super().stray_error(ids)
        message = Message("Furniture is moved only once a round: put back {pieces}", pieces=ids)
        return RuleError(BonusRule.ONCE_A_ROUND, message, *ids)

    def _move_furniture(self, move: MoveFurniture) -> tuple[Self, MoveFurniture]:
        name = move.placement.piece
        check_not_moved_yet(name, self.moved, BonusRule.ONCE_A_ROUND)
        if name not in self.movable:
            message = Message(
                "“{piece}” is not furniture in the hall: move a piece that is, or pass", piece=name
            )
            raise RuleError(BonusRule.ONE_PIECE, message, name)
        layout, settled = after_settling(placed(self.layout, move.placement), move.settled, name)
        state = replace(self, layout=layout, moved=(*self.moved, name))
        return state, replace(move, settled=settled)

    def _hide(self, move: Hide) -> Self:
        reserve = {ghost.id: ghost for ghost in self.reserve(move.player)}
        chosen: list[Ghost] = []
        for name in (placement.piece for placement in move.placements):
            if name not in reserve:
                message = Message(
                    "“{ghost}” is not in the reserve of {player}: hide a ghost that is still "
                    "waiting",
                    ghost=name,
                    player=move.player.label,
                )
                raise RuleError(BonusRule.FROM_RESERVE, message, name)
            chosen.append(reserve.pop(name))
        if [ghost.size is Size.LARGE for ghost in chosen] not in ([True], [False, False]):
            message = Message("A turn hides one large ghost or two others, no more and no fewer")
            raise RuleError(BonusRule.LARGE_OR_TWO, message, *(ghost.id for ghost in chosen))
        return replace(self, layout=placed(self.layout, *move.placements))

    def _roll(self, move: Roll) -> tuple[Self, Roll]:
        if not 1 <= move.number <= WIDTH:
            message = Message("A die shows 1 to 6, not {number}", number=move.number)
            raise RuleError(Rule.DIE, message)
        door = Door(self.side, move.number)
        caught = look(self, door).caught if move.caught is None else move.caught
        check_caught(self.layout, caught)
        without_caught = self.layout.with_poses(dict.fromkeys(caught))
        layout, settled = after_settling(without_caught, move.settled)
        survivors = (*self.survivors, *(ghost.colour for ghost in layout.ghosts if ghost.pose))
        state = replace(self, layout=layout, boxed=(*self.boxed, *caught), survivors=survivors)
        return state, replace(move, caught=caught, settled=settled)

    def _next_turn(self) -> Self:
        left = self.players[(self.players.index(self.acting) + 1) % len(self.players)]
        if self.phase is not Phase.LOOK:
            if left != self.lead:
                return replace(self, to_play=left)
            phase = Phase.GHOSTS if self.phase is Phase.FURNITURE else Phase.LOOK
            return replace(self, phase=phase, to_play=self.lead)
        if self.round == self.rounds:
            winners = with_most(self.scores)
            if self.has_tie_break:
                winners = with_most({colour: self.looks_survived[colour] for colour in winners})
            return replace(self, phase=Phase.OVER, to_play=None, winners=winners)
        return replace(
            self,
            round=self.round + 1,
            phase=Phase.FURNITURE,
            lead=left,
            to_play=left,
            side=self.side.clockwise(),
            moved=(),
        )
