"""Which pieces a player may take up, and what Coach says of a ghost in the hand."""

from dataclasses import replace

from ....games.common.look import catching_doors
from ....model import Cell, Ghost, Message, Pose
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
        other = Message("Not that piece: {prompt}", prompt=words.headline(game))
        return self._state.lasting_refusal(piece_id) or other

    def hold(self, piece_id: str, grip: Grip) -> Preview:
        preview, piece = super().hold(piece_id, grip), self.layout.piece(piece_id)
        reach = self._game.turn.reach.get(piece_id)
        if reach and Cell.under(preview.pose.location) not in reach.paths:
            return replace(preview, refusal=Message("That is too far for the steps that are left"))
        if preview.refusal or not (isinstance(piece, Ghost) and self._state.game.coach):
            return preview
        doors = catching_doors(self._state, [piece.at(preview.pose)])[piece_id]
        return replace(preview, remark=words.risk(self._state, doors)) if doors else preview

    def home(self, piece_id: str) -> Pose | None:
        return self._state.layout.piece(piece_id).pose
