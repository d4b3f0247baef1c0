"""The play view's answer to a wrong click: the caption shakes, and what may be taken pulses."""

import math
from dataclasses import replace

from ...blender.scene.snapshot import HallSnapshot
from ..core.session import session
from ..overlay.sketch import LAMP
from ..placing.handling import handling_of
from .palette import GLOW
from .screen import Screen
from .sounds import Sound
from .stage import Effect
from .tiles import Run, Style, Tile
from .timeline import Timeline
from .window.actions import TAKE
from .window.state import Cue

_SECONDS, _SECONDS_OF_MOTION = 3.0, 0.7
_SHAKE, _SWELL = 9.0, 0.14


def show_cue(screen: Screen, snapshot: HallSnapshot) -> None:
    cue = session.play.cue
    if cue is None:
        return
    share = screen.timeline.progress(cue, _SECONDS_OF_MOTION)
    if seconds_left(screen.timeline, cue) <= 0:
        session.play.cue = None
        return
    zone = screen.zones.caption
    shaken = replace(zone, left=zone.left + _SHAKE * (1 - share) * math.sin(6 * math.pi * share))
    screen.tiles = [tile for tile in screen.tiles if tile.rect != zone]
    screen.tiles.append(Tile(shaken, text=cue.text, style=Style.CARD, ink=GLOW))
    screen.sounds[cue] = Sound.CUE
    if share < 1 and not session.held and screen.view is None:
        _pulse(screen, snapshot, _SWELL * math.sin(2 * math.pi * share) ** 2)


def seconds_left(timeline: Timeline, cue: Cue) -> float:
    return timeline.starts[cue] + _SECONDS - timeline.now


def _pulse(screen: Screen, snapshot: HallSnapshot, swell: float) -> None:
    handling, effects = handling_of(snapshot), dict(screen.stage.effects)
    for piece in snapshot.layout.pieces:
        if piece.pose and handling.refusal(piece.id) is None:
            effect = effects.get(piece.id, Effect())
            effects[piece.id] = replace(effect, glow=effect.glow or LAMP, scale=1 + swell)
    screen.stage = replace(screen.stage, effects=effects)
    for index, tile in enumerate(screen.tiles):
        if isinstance(tile.action, Run) and tile.action.operator == TAKE:
            screen.tiles[index] = replace(tile, rect=tile.rect.inset(-swell * tile.rect.height / 3))
