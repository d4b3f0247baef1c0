"""What must be true of the hall after an operator, whatever the user had done to it before."""

import bpy

from pvpp_addon.blender.scene.snapshot import read_hall
from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.formats.pvpp.writer import dumps
from pvpp_addon.games.common.turn import strays
from pvpp_addon.games.replay import position_problems, state_of
from pvpp_addon.rules.placement import problems
from pvpp_addon.shapes.catalogue import bodies_of
from pvpp_addon.ui.core import paths, watch
from pvpp_addon.ui.modes.game.snapshot import GameSnapshot
from pvpp_addon.ui.modes.solve import attempt
from pvpp_addon.ui.sight import result

#: After these the objects show the game exactly.
_COMMITTING = {
    *("end_turn", "roll_die", "choose_move", "play_bot", "continue_game", "take_back"),
    *("show_move", "new_game", "play_now", "play_again"),
}
#: After these the puzzle is as its author set it.
_RESTORING = {
    *("start_puzzle", "next_puzzle", "daily_puzzle", "restart_puzzle", "restore_puzzle"),
    "test_play",
}


def essence(hall):
    return hall and (hall.stored, hall.layout, hall.status)


def check_finished(operator, properties, before, after):
    assert after or not watch.read_error(bpy.context) or not before, "The hall can't be read"
    if operator == "save":
        saved = read(paths.resolved(paths.with_suffix(properties["filepath"], ".pvpp")))
        assert dumps(saved) == dumps(after.document), "The file is not the hall"
    if operator == "open" and properties.get("show_solution"):
        opened = read(paths.resolved(properties["filepath"]))
        assert bodies_of(after.document.layout) == bodies_of(opened.layout), "It is not the file"
    if after and after.stored.game:
        game = GameSnapshot.of(after)
        if not before or after.stored != before.stored:
            assert not position_problems(after.stored)
        if operator in _COMMITTING:
            assert not game.changed, f"The hall does not show the game: {game.changed}"
            assert bodies_of(game.layout) == bodies_of(game.state.layout)
        if operator == "put_back":
            assert not strays(game.state, game.layout), strays(game.state, game.layout)
    elif after and after.is_being_solved:
        if operator in _RESTORING:
            assert not attempt.tampering(after), str(attempt.tampering(after))
        if operator == "am_i_hidden" and attempt.is_solved(after):
            assert not problems(after.layout) and not attempt.waiting(after)


def check_afresh(hall):
    """What the interface has kept is what the scene holds, and a game replays from its file."""
    assert essence(hall) == essence(read_hall(bpy.context.scene)), "The interface is out of date"
    if hall.stored.game:
        assert state_of(parse(dumps(hall.stored))) == GameSnapshot.of(hall).states[-1]
    elif look := result.on_show(bpy.context, hall):
        assert look.layout == hall.layout
