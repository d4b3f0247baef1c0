"""Which pieces a player may take up, and what Coach says of a ghost in the hand."""

from dataclasses import replace

from ...games.common.look import catching_doors
from ...model.message import Message
from ...model.pieces import Ghost
from ...model.pose import Pose
from ..placing.handling import Grip, Handling, Spot
from . import words
from .table import Table


class TurnHandling(Handling):
    def __init__(self, table: Table) -> None:
        super().__init__(table.layout)
        self._table, self._state = table, table.state

    def refusal(self, piece_id: str) -> Message | None:
        table = self._table
        if piece_id in table.turn.pieces or table.refusal:
            return table.refusal or table.turn.pieces[piece_id]
        if piece_id in self._state.boxed:
            return Message("That ghost is in the box for good")
        if any(ghost.id == piece_id for ghost in self._state.hidden):
            return Message("A ghost stays where it was hidden")
        return Message("Not that piece: {prompt}", prompt=words.headline(table))

    def hold(self, piece_id: str, grip: Grip) -> Spot:
        spot, piece = super().hold(piece_id, grip), self.layout.piece(piece_id)
        if spot.problem or not (isinstance(piece, Ghost) and self._state.game.coach):
            return spot
        doors = catching_doors(self._state, [piece.at(spot.pose)])[piece_id]
        return replace(spot, remark=words.risk(doors)) if doors else spot

    def home(self, piece_id: str) -> Pose | None:
        return self._state.layout.piece(piece_id).pose
