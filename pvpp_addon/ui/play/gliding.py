"""A piece that has moved since the last frame glides to its place, and is marked for a moment.

So one sees what a bot, an undo or a hint did. The timeline's keys are all that is remembered.
"""

import math
from dataclasses import dataclass, replace

import bpy
import numpy as np

from ...blender.pieces.parking import parking_poses
from ...model import Layout, Point, Pose, as_point
from ..core import watch
from ..core.session import session
from ..overlay.sketch import CIRCLE, GLASS, faded
from .screen import Screen
from .sounds import Sound
from .stage import Effect
from .timeline import eased

SECONDS = 0.9

_MARKED_SECONDS = 1.7
_GOAL = 0.28  # The radius of the ring where a piece will land.
_NEAR = 1e-3  # In cells, and in the entries of a rotation. Less than this is rounding.
_RISE, _HIGHEST = 0.3, 1.3  # An arc's height for each cell of its length, and its limit.
_HOP = 0.22  # Of a piece that walks, at each step.


@dataclass(frozen=True)
class _Track:
    """A piece's last move. A pose of None is beside the board."""

    hall: int
    piece: str
    start: Pose | None
    end: Pose | None
    is_held: bool = False
    is_on_show: bool = True
    #: As in `Screen.ways`. While the piece is in the hand, it is the way that it last walked.
    way: tuple[Point, ...] = ()


def glide(screen: Screen) -> None:
    """Hold back, on the screen's stage, the pieces that are still on their way."""
    stage, timeline, hall = screen.stage, screen.timeline, _hall()
    last = {k.piece: k for k in timeline.earlier if isinstance(k, _Track) and k.hall == hall}
    held, is_on_show = session.held and session.held.piece.id, screen.view is None
    for piece in stage.layout.pieces:
        track = _Track(hall, piece.id, piece.pose, piece.pose, piece.id == held, is_on_show)
        before = last.get(piece.id)
        way = screen.ways.get(piece.id, ()) if piece.pose else ()
        track = replace(track, way=before.way if before and track.is_held else way)
        if track.is_held:
            screen.sounds["in the hand", piece.id] = Sound.PICK_UP
        elif before and before.is_held:
            screen.sounds["out of the hand", piece.id] = Sound.PUT_DOWN
            if way and way != before.way:  # Tucking it in where it has walked to is no new walk.
                track = replace(track, start=Pose(way[0]))
        elif before and before.is_on_show and is_on_show:
            is_same = _is_near(before.end, piece.pose)
            track = before if is_same else replace(track, start=_reached(screen, before))
        timeline.keep(track)
        if track.start != track.end:
            _show(screen, track)


def _hall() -> int:
    """What tells one game or puzzle from the next, whose pieces have the same ids."""
    snapshot = watch.current(bpy.context)
    if snapshot is None:
        return 0
    stored, game = snapshot.stored, snapshot.stored.game
    return hash((stored.title, stored.puzzle, game and (game.seed, game.players, stored.layout)))


def _is_near(a: Pose | None, b: Pose | None) -> bool:
    if a is None or b is None or a == b:
        return a == b
    return math.dist(a.location, b.location) < _NEAR and np.allclose(a.matrix, b.matrix, atol=_NEAR)


def _reached(screen: Screen, track: _Track) -> Pose | None:
    """Where a piece is on its last track, for the next one to start from."""
    timeline = screen.timeline
    share = (timeline.now - timeline.earlier[track]) / SECONDS
    if track.start == track.end or share >= 1:
        return track.end
    return _on_track(screen.stage.layout, track, share)


def _show(screen: Screen, track: _Track) -> None:
    stage, timeline = screen.stage, screen.timeline
    share = timeline.progress(track, SECONDS)
    if not timeline.lasts(track, _MARKED_SECONDS):
        return
    layout, effect = stage.layout, replace(stage.effects.get(track.piece, Effect()), glow=GLASS)
    if share < 1:
        layout = layout.with_poses({track.piece: _on_track(layout, track, share)})
        if track.end:  # Its place is marked from the first frame, which a slow machine holds long.
            screen.sketch.line(CIRCLE * _GOAL + track.end.location, GLASS, 4, on_top=True)
        else:
            effect = replace(effect, opacity=effect.opacity * min(3 * (1 - share), 1))
    elif track.end:
        screen.sounds[track] = Sound.PUT_DOWN
    # The trail tells the whole move, however few frames there are.
    steps = np.linspace(0, share, 24 + 6 * len(track.way)).tolist()
    start, end = _ends(stage.layout, track)
    trail = [_along(start, track.way, end, step).location for step in steps]
    screen.sketch.line(trail, faded(GLASS, 0.7), 3)
    screen.stage = replace(stage, layout=layout, effects={**stage.effects, track.piece: effect})


def _on_track(layout: Layout, track: _Track, share: float) -> Pose:
    start, end = _ends(layout, track)
    return _along(start, track.way, end, share)


def _along(start: Pose, way: tuple[Point, ...], end: Pose, share: float) -> Pose:
    """A pose on the way, with a hop for each step, or without a way on one arc."""
    if not way:
        return _between(start, end, eased(share))
    points, step = np.array([*way, end.location]), min(int(share * len(way)), len(way) - 1)
    part = share * len(way) - step
    location = points[step] + (points[step + 1] - points[step]) * part
    location[2] += _HOP * 4 * part * (1 - part)
    return Pose(as_point(location), end.rotation)


def _ends(layout: Layout, track: _Track) -> tuple[Pose, Pose]:
    if track.start and track.end:
        return track.start, track.end
    beside = parking_poses(layout)[track.piece]
    return track.start or beside, track.end or beside


def _between(start: Pose, end: Pose, share: float) -> Pose:
    """A pose on the arc from one to the other, turning the short way round."""
    step = np.subtract(end.location, start.location)
    height = min(_RISE * float(np.linalg.norm(step)), _HIGHEST) * 4 * share * (1 - share)
    turn = (np.subtract(end.rotation, start.rotation) + 180) % 360 - 180
    location = start.location + step * share + (0, 0, height)
    return Pose(as_point(location), as_point(start.rotation + turn * share))
