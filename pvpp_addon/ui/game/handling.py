"""Which pieces a player may take up, and what Coach says of a ghost in the hand."""

from dataclasses import replace

from ...blender.reading import Reading, Use
from ...model.message import Message
from ...model.pieces import Ghost, Size
from ...model.pose import Pose
from ...rules.look import catching_doors
from ...rules.state import Phase
from ..placing.handling import Grip, Handling, Spot, handles
from ..placing.names import name_of
from . import words
from .table import Table


class TurnHandling(Handling):
    def __init__(self, table: Table) -> None:
        super().__init__(table.layout)
        self._table, self._state = table, table.state

    def refusal(self, piece_id: str) -> Message | None:
        if piece_id not in self._table.playable:
            return self._not_playable(piece_id)
        others = [self.layout.piece(key) for key in self._table.placed if key != piece_id]
        if not others:
            return None
        if self._state.phase is Phase.FURNITURE:
            return Message(
                "You have moved one piece already ({piece}): click End Turn, or Put Back",
                piece=name_of(others[0]),
            )
        ghosts = (*others, self._state.layout.piece(piece_id))  # Its object may be deleted.
        if len(ghosts) > 2 or any(isinstance(g, Ghost) and g.size is Size.LARGE for g in ghosts):
            return Message("A turn hides the large ghost or two others: Put Back to choose again")
        return None

    def hold(self, piece_id: str, grip: Grip) -> Spot:
        spot, piece = super().hold(piece_id, grip), self.layout.piece(piece_id)
        if spot.problem or not (isinstance(piece, Ghost) and self._state.game.coach):
            return spot
        doors = catching_doors(self._state, [piece.at(spot.pose)])[piece_id]
        return replace(spot, remark=words.risk(doors)) if doors else spot

    def home(self, piece_id: str) -> Pose | None:
        return self._state.layout.piece(piece_id).pose

    def _not_playable(self, piece_id: str) -> Message:
        if hindrance := self._table.hindrance:
            return hindrance
        if self._state.phase is Phase.FURNITURE and piece_id in self._state.moved:
            return Message("That piece has been moved this round: choose another, or pass")
        if piece_id in self._state.boxed:
            return Message("That ghost is in the box for good")
        if any(ghost.id == piece_id for ghost in self._state.hidden):
            return Message("A ghost stays where it was hidden")
        return Message("Not that piece: {prompt}", prompt=words.headline(self._table))


@handles(Use.GAME)
def _handling(reading: Reading) -> Handling:
    return TurnHandling(Table.of(reading))
