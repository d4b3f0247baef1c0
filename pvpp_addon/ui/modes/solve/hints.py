"""How a hint is shown: in the overlay, and in the play view."""

from dataclasses import replace

import numpy as np

from ....blender.scene.snapshot import HallSnapshot
from ....geometry.body import Body
from ....model import Floats, Ghost, Message, PuzzleKind
from ....puzzle.analysis.hint import Hint
from ....puzzle.grid.spots import cells_of
from ....shapes.catalogue import mesh_of
from ...overlay.sketch import GLASS, GOOD, Sketch, faded
from ...overlay.symbols import flag
from ...play.icons import Icon
from ...play.screen import Screen
from ...play.stage import Effect
from ...play.tiles import Run, Style, Tile
from ...play.zones import Rect
from . import attempt, symbols

_MOST_TRIANGLES_IN_AN_IMAGE = 20_000
_IMAGE_INKS = ((0.05, 0.25, 0.55, 0.4), (0.1, 0.45, 0.8, 0.4), faded(GLASS, 0.4))
_SEE_THROUGH = Effect(glow=GLASS, opacity=0.45)


def button(rect: Rect, step: Hint | None) -> Tile:
    """Hint, which becomes Do It for Me while there is a step to take."""
    if step and step.piece:
        text = Message("Do It for Me")
        return Tile(rect, Icon.HAND, text, Style.BUTTON, Run("follow_hint"), ink=GLASS)
    return Tile(rect, Icon.BULB, Message("Hint"), Style.BUTTON, Run("hint"))


def show_on_stage(screen: Screen, snapshot: HallSnapshot, step: Hint) -> None:
    """Light the piece that the hint is about, and stand a see-through twin where it should go."""
    if step.piece is None:
        return
    layout, effects = screen.stage.layout, {**screen.stage.effects, step.piece: Effect(GLASS)}
    piece = layout.piece(step.piece)
    symbols.outline(screen.sketch, layout, piece.at(step.pose or piece.pose), None, GLASS)
    if step.pose and not attempt.is_followed(layout, step):
        # An id of its own for each pose, or it would glide from one hint to the next.
        twin = replace(piece, id=f"{piece.id} at {step.pose}", pose=step.pose)
        effects[twin.id] = _SEE_THROUGH
        if isinstance(twin, Ghost):
            layout = replace(layout, ghosts=(*layout.ghosts, twin))
        else:
            layout = replace(layout, furniture=(*layout.furniture, twin))
    screen.stage = replace(screen.stage, layout=layout, effects=effects)


def show_in_overlay(sketch: Sketch, snapshot: HallSnapshot, step: Hint) -> None:
    sketch.banner(step.message, GLASS, small=True)
    if step.piece is None:
        return
    layout = snapshot.layout
    piece = layout.piece(step.piece)
    if step.pose is None:
        flag(sketch, layout, piece, Message("Not here"), GLASS)
        return
    wanted = piece.at(step.pose)
    if attempt.is_followed(layout, step):
        symbols.outline(sketch, layout, wanted, Message("Just so"), GOOD)
        return
    is_there = cells_of(layout, piece) == cells_of(layout, wanted)
    must_turn = is_there and snapshot.stored.required_puzzle.kind is PuzzleKind.GRID
    text = Message("Now turn it") if must_turn else Message("Like this")
    symbols.outline(sketch, layout, wanted, text, GLASS)
    image = Body(mesh_of(layout, piece), step.pose)
    if len(image.mesh.triangles) <= _MOST_TRIANGLES_IN_AN_IMAGE:
        _show_image(sketch, image.triangles)


def _show_image(sketch: Sketch, triangles: Floats) -> None:
    """Sketch a see-through piece, shaded by its faces' directions to show how it stands."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    axes = np.abs(normals).argmax(axis=1)
    for axis, ink in enumerate(_IMAGE_INKS):
        sketch.surface(triangles[axes == axis], ink)
