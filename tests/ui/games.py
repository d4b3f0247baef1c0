"""Short ways to advance a game in the scene."""

import bpy

from pvpp_addon.ui.modes.game.snapshot import GameSnapshot


def table():
    return GameSnapshot.now(bpy.context)


def pass_until(addon, phase):
    while table().state.phase is not phase:
        addon.end_turn()


def hide(addon, places):
    for ghost, place in places.items():
        addon.place_piece(piece=ghost, location=place)
    addon.end_turn()


def play_on(addon):
    """One step of a game between bots."""
    (addon.continue_game if table().look else addon.play_bot)()
