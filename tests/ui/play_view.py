"""The play view without a window: its frames, and clicks on its tiles."""

import bpy

from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.placing import hand
from pvpp_addon.ui.play.frame import screen_of
from pvpp_addon.ui.play.tiles import Run
from pvpp_addon.ui.play.window import actions, clicks


def enter():
    """Count the workspace as the play view, so that a refusal is a cue and not an error."""
    session.play.workspaces.add(bpy.context.window.workspace.session_uid)


def screen(now=None, zones=None):
    return screen_of(bpy.context, zones, now)


def find(shown, what, **properties):
    """The topmost tile with this text, tip, picture or operator."""
    for tile in shown.tiles[::-1]:
        run = tile.action if isinstance(tile.action, Run) else Run("")
        names = (str(tile.text), str(tile.tip), tile.picture, run.operator)
        if what in names and properties.items() <= dict(run.properties).items():
            return tile
    raise AssertionError(f"No tile {what!r} {properties} among {texts(shown)}")


def texts(shown):
    return [str(tile.text) for tile in shown.tiles if tile.text]


def click(what, now=None, **properties):
    """Click the middle of a tile. One that takes a piece leaves it in `session.held`."""
    shown = screen(now)
    tile = shown.tile_at(*find(shown, what, **properties).rect.centre)
    if isinstance(tile.action, Run) and tile.action.operator == actions.TAKE:
        hand.take(bpy.context, tile.action.properties["piece"], in_play_view=True).card = tile.rect
    else:
        clicks.click_tile(bpy.context, tile)


def cue():
    return session.play.cue and str(session.play.cue.text)
