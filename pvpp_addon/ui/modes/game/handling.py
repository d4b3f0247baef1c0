"""Which pieces a player may take up, and what Coach says of a ghost in the hand."""

from dataclasses import replace

from ....games.common.look import catching_doors
from ....model import Ghost, Message, Pose
from ...placing.handling import Grip, Handling, Preview
from . import words
from .snapshot import GameSnapshot


class TurnHandling(Handling):
    def __init__(self, game: GameSnapshot) -> None:
        super().__init__(game.layout)
        self._game, self._state = game, game.state

    def refusal(self, piece_id: str) -> Message | None:
        game = self._game
        if piece_id in game.turn.pieces or game.refusal:
            return game.refusal or game.turn.pieces[piece_id]
        if piece_id in self._state.boxed:
            return Message("That ghost is in the box for good")
        if any(ghost.id == piece_id for ghost in self._state.hidden):
            return Message("A ghost stays where it was hidden")
        return Message("Not that piece: {prompt}", prompt=words.headline(game))

    def hold(self, piece_id: str, grip: Grip) -> Preview:
        preview, piece = super().hold(piece_id, grip), self.layout.piece(piece_id)
        if preview.refusal or not (isinstance(piece, Ghost) and self._state.game.coach):
            return preview
        doors = catching_doors(self._state, [piece.at(preview.pose)])[piece_id]
        return replace(preview, remark=words.risk(doors)) if doors else preview

    def home(self, piece_id: str) -> Pose | None:
        return self._state.layout.piece(piece_id).pose
