"""What a designer and a player both see over the hall."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

import numpy as np

from ....blender.pieces.parking import parking_poses
from ....blender.pieces.reach import box_around
from ....geometry.body import Body
from ....model import Cell, Door, Ghost, Layout, Message, Piece, Pose, Puzzle, PuzzleKind
from ....puzzle.grid.spots import barred_cells, free_pieces, spot_of
from ....shapes.catalogue import body_of, mesh_of
from ....sight.sighting import Sighting, Via
from ...overlay.sketch import BAD, GLASS, LAMP, SHADE, Ink, Sketch, faded
from ...overlay.steps import sketch_front
from ...overlay.symbols import field_of_view, flag, sight_line

Seen: TypeAlias = Mapping[Door, Mapping[str, Sighting]]

SQUARE = np.array([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])
_ABOVE_TINTS = (0, 0, 0.02)
_MOST_NAMED_DOORS = 4
_ALL_VIEWS_TOGETHER = 0.32  # The strength of the tint where every door's view overlaps.
_MOST_TRIANGLES_IN_AN_IMAGE = 20_000
_IMAGE_INKS = ((0.05, 0.25, 0.55, 0.4), (0.1, 0.45, 0.8, 0.4), faded(GLASS, 0.4))


def watching_doors(sketch: Sketch, layout: Layout, puzzle: Puzzle, *, tinted: bool = True) -> None:
    for door in puzzle.doors:
        strength = _ALL_VIEWS_TOGETHER / max(len(puzzle.doors), 2)
        field_of_view(sketch, layout, door, strength=strength if tinted else 0.0)
    crosses(sketch, layout, puzzle)


def crosses(sketch: Sketch, layout: Layout, puzzle: Puzzle) -> None:
    for cell in crossed_cells(layout, puzzle):
        corners = SQUARE * 0.9 + cell.centre
        sketch.tint(corners, faded(BAD, 0.35))
        for diagonal in (corners[::2], corners[1::2]):
            sketch.line(diagonal + _ABOVE_TINTS, BAD, 2.5)


def crossed_cells(layout: Layout, puzzle: Puzzle) -> Collection[Cell]:
    """The cells barred to furniture. With only ghosts to place, a cross would mislead."""
    return barred_cells(puzzle) if any(p.id in puzzle.free for p in layout.furniture) else ()


def fronts(sketch: Sketch, layout: Layout, puzzle: Puzzle) -> None:
    """Show which way each free piece faces, as the hints of a grid puzzle speak of that."""
    for piece in free_pieces(layout, puzzle) if puzzle.kind is PuzzleKind.GRID else ():
        sketch_front(sketch, layout, piece)


def verdicts(
    sketch: Sketch, layout: Layout, seen: Seen, notes: Mapping[str, Message] | None = None
) -> None:
    """Sketch a flag on each ghost, with its note, and a line from each door that sees it."""
    for ghost in ghosts_in_hall(layout):
        sightings = {door: found[ghost.id] for door, found in seen.items() if ghost.id in found}
        for sighting in sightings.values():
            bold_sight_line(sketch, sighting)
        text, ink = seen_from(sightings)
        if notes and ghost.id in notes:
            text = Message("{verdict} ({note})", verdict=text, note=notes[ghost.id])
        flag(sketch, layout, ghost, text, ink)


def bold_sight_line(sketch: Sketch, sighting: Sighting) -> None:
    sketch.line(sighting.ray, SHADE, 4)  # An edge, to stand out from the lit floor.
    sight_line(sketch, sighting)


def seen_from(sightings: Mapping[Door, Sighting]) -> tuple[Message, Ink]:
    """The text and the ink of a ghost's flag."""
    doors = tuple(door.name for door in sightings)
    if not doors:
        return Message("Hidden"), SHADE
    if len(doors) > _MOST_NAMED_DOORS:
        return Message("Seen from {count} doors", count=len(doors)), LAMP
    if all(sighting.via is Via.MIRROR for sighting in sightings.values()):
        return Message("In the mirror: {doors}", doors=doors), GLASS
    return Message("Seen: {doors}", doors=doors), LAMP


def ghosts_in_hall(layout: Layout) -> list[Ghost]:
    return [ghost for ghost in layout.ghosts if body_of(layout, ghost)]


def outline(sketch: Sketch, layout: Layout, piece: Piece, text: Message | None, ink: Ink) -> None:
    """Flag a piece, but outline only the base of furniture, so that its cavities still show."""
    pose = pose_shown(layout, piece)
    if isinstance(piece, Ghost):
        flag(sketch, layout, piece.at(pose), text, ink)
        return
    # A designer's model may take more cells than it seems to.
    if piece.shape in layout.shapes and (spot := spot_of(layout, piece)):
        sketch.tint([SQUARE * 0.94 + cell.centre for cell in spot.cells], faded(ink, 0.3))
    corners = pose.to_hall(box_around(mesh_of(layout, piece)))
    sketch.line(corners[[0, 2, 6, 4, 0]] + _ABOVE_TINTS, ink, 3)
    if text:
        sketch.label([*corners.mean(axis=0)[:2], corners[:, 2].max()], text, ink)


def image(sketch: Sketch, layout: Layout, piece: Piece) -> None:
    """Sketch a see-through piece, shaded by its faces' directions to show how it stands."""
    mesh = mesh_of(layout, piece)
    if piece.pose is None or len(mesh.triangles) > _MOST_TRIANGLES_IN_AN_IMAGE:
        return
    triangles = Body(mesh, piece.pose).triangles
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    axes = np.abs(normals).argmax(axis=1)
    for axis, ink in enumerate(_IMAGE_INKS):
        sketch.surface(triangles[axes == axis], ink)


def pose_shown(layout: Layout, piece: Piece) -> Pose:
    """Where the piece stands, in the hall or on its tray."""
    return piece.pose or parking_poses(layout)[piece.id]
