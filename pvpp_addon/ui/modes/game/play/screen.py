"""A frame of a game. It asks only `State` and `Turn`, so that it serves any rule set."""

from bpy.types import Context

from .....blender.scene.snapshot import HallSnapshot
from ....core.session import session
from ....play.screen import Screen
from ..series import wins_of
from ..snapshot import GameSnapshot
from .board import mark_board
from .buttons import show_buttons, show_caption
from .cards import show_box, show_players, show_round
from .coach import risks_of, show_coach
from .ending import celebrate, show_ending
from .look.show import leave_look, show_look
from .passing import show_pass
from .race.course import stand_escaped
from .race.dealing import show_deal
from .race.show import show_race
from .tray import show_tray


def game_screen(screen: Screen, context: Context, snapshot: HallSnapshot) -> None:
    game = GameSnapshot.of(snapshot)
    wins = wins_of(snapshot)
    if game.look:
        show_look(screen, context, game)
        if screen.view is None:
            stand_escaped(screen, game.state)
    elif game.is_over and game.number is None:
        leave_look(screen, game)
        show_ending(screen, game, wins)
    else:
        risks = risks_of(game)
        mark_board(screen, game, risks)
        show_players(screen, game.state, {} if game.is_over else wins)
        show_round(screen, game.state)
        if not game.state.cards:
            show_box(screen, game.state)
        show_race(screen, game)
        show_coach(screen, game.state, game.layout, risks)
        show_caption(screen, game)
        show_buttons(screen, game)
        if not session.held:  # Its controls have the tray.
            show_tray(screen, game)
        show_pass(screen, game)
        leave_look(screen, game)
        if screen.view:  # What is pinned to the board would float during the flight back.
            screen.tiles = [t for t in screen.tiles if not screen.zones.board.holds(*t.rect.centre)]
        show_deal(screen, game)
    if game.is_over:
        celebrate(screen, game)
