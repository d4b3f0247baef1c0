"""The layers of each kind of picture, drawn off the screen and kept until they change."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

import gpu
import numpy as np
from mathutils import Matrix

from ....model import Floats, Ghost, Pose, as_point
from ....present.surfaces import Kind
from ....shapes.catalogue import shape_set
from ...overlay.draw_hall import draw_lines_and_patches
from ...overlay.sketch import Sketch
from ..cameras import axes_of, peek_camera
from ..stage import Camera, Effect, Peek, Stage
from ..tiles import Portrait
from .canvas import Canvas, Size, canvas_for
from .damage import Extent, Imprint
from .lens import Lens
from .lobby import draw_lobby
from .mirrors import draw_reflection, panes_to_draw
from .pieces import (
    DrawnPiece,
    draw_furniture,
    draw_ghosts,
    draw_hidden_parts,
    draw_outlines,
    draw_shadows,
    drawn_pieces,
    shadows_of,
)
from .plates import draw_plate, draw_token

# How much of its translucency a ghost loses.
_SOLID_ON_BOARD, _SOLID_IN_PEEK = 0.85, 0.35
_STRIPE = 9.0  # In units, from one stripe or dash to the next.
_HALO = 14.0  # In units: more than a halo reaches, or a line beyond its width.
_MOST_SAMPLES = 9_000_000
_PORTRAIT_EYE = np.array([0.45, -0.8, 0.4])
_GHOST_PORTRAIT_EYE = np.array([0.0, -0.92, 0.4])


@dataclass(frozen=True)
class Frame:
    """A picture's size in pixels, and its pixels to a unit. A draft's edges are not smoothed."""

    size: Size
    scale: float = 1.0
    is_draft: bool = False

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    @property
    def samples(self) -> int:
        """How many are drawn along each side of a pixel."""
        return 1 if self.is_draft or 4 * self.size[0] * self.size[1] > _MOST_SAMPLES else 2

    @property
    def sampled_size(self) -> Size:
        return self.size[0] * self.samples, self.size[1] * self.samples

    @property
    def unit(self) -> Floats:
        """A unit's width and height, in a picture that runs from -1 to 1."""
        return np.array([2 * self.scale / side for side in self.size])

    @property
    def stripe(self) -> float:
        """The samples from one stripe or dash to the next."""
        return _STRIPE * self.scale * self.samples

    def canvas(self, use: Hashable, value: object, imprints: Sequence[Imprint] = ()) -> Canvas:
        """The canvas for a picture. No draft is needed of one that is drawn well already."""
        fine = canvas_for(use, replace(self, is_draft=False).sampled_size)
        is_drawn = fine.shows == value and fine.imprints == imprints
        return fine if is_drawn else canvas_for(use, self.sampled_size)

    def extent(self, lens: Lens, points: Floats, margin: float = 0.0) -> Extent:
        """The area round some points of the hall, with a margin in units."""
        (low, high), rim = lens.box_round(points), self.unit * (margin + _HALO)
        return Extent(*(low - rim).tolist(), *(high + rim).tolist())


def board_layers(
    stage: Stage, camera: Camera, sketch: Sketch, frame: Frame, x_ray: float = 1.0
) -> list[Canvas]:
    """The lobby, and all that is in it. Ghosts show through what hides them, as much as `x_ray`."""
    lens, all_pieces = Lens.of(camera, frame.aspect), drawn_pieces(stage)

    def draw(pieces: list[DrawnPiece]) -> None:
        draw_shadows(lens, shadows_of(all_pieces, "board"))
        for token in stage.plates:
            draw_token(lens, camera, token)
        for kind in Kind:
            draw_furniture(lens, pieces, kind)
        _draw_sketch(lens, sketch, frame)
        draw_hidden_parts(lens, pieces, frame.stripe, x_ray)
        draw_ghosts(lens, pieces, _SOLID_ON_BOARD)
        draw_outlines(lens, pieces, frame.unit, frame.stripe, x_ray)

    value = stage.plates, camera, frame.scale, x_ray
    over = _patched("board", value, frame, lens, all_pieces, sketch, draw)
    return [_lobby("board", stage, camera, frame), over]


def peek_layers(peek: Peek, sketch: Sketch, frame: Frame, use: Hashable) -> list[Canvas]:
    """The lobby, and the pieces and the plate. No shadow or line betrays a hidden ghost."""
    layout, camera = peek.stage.layout, peek_camera(peek, frame.aspect)
    lens, all_pieces = Lens.of(camera, frame.aspect), drawn_pieces(peek.stage)
    panes = panes_to_draw(layout, peek.door, lens.eye)

    def draw(pieces: list[DrawnPiece]) -> None:
        draw_shadows(lens, shadows_of([each for each in all_pieces if not each.is_ghost], "peek"))
        draw_furniture(lens, pieces, Kind.OPAQUE)
        for pane in panes:
            size = frame.sampled_size
            draw_reflection(lens, size, pane, all_pieces, layout.shape_set, _SOLID_IN_PEEK)
        draw_furniture(lens, pieces, Kind.CLEAR)
        draw_ghosts(lens, pieces, _SOLID_IN_PEEK)
        _draw_sketch(lens, sketch, frame)
        draw_outlines(lens, pieces, frame.unit, frame.stripe)
        draw_plate(camera, frame.aspect, shape_set(layout.shape_set).keyhole, peek.door)

    mirrored = tuple(drawn.look for drawn in all_pieces if panes)  # A mirror may show any piece.
    value = layout.shape_set, peek.door, camera, frame.scale, mirrored
    over = _patched(use, value, frame, lens, all_pieces, sketch, draw)
    return [_lobby(use, peek.stage, camera, frame), over]


def portrait_layer(portrait: Portrait, frame: Frame) -> Canvas:
    piece = portrait.layout.piece(portrait.piece)
    drawn = DrawnPiece.of(portrait.layout, piece, Pose((0, 0, 0)), Effect())

    def draw() -> None:
        lens = _portrait_lens(drawn, frame.aspect)
        for kind in Kind:
            draw_furniture(lens, [drawn], kind)
        draw_ghosts(lens, [drawn], solidity=1.0)

    value = drawn.shape, piece.colour if isinstance(piece, Ghost) else drawn.is_covered
    return frame.canvas(value, value).show(value, draw)


def _patched(
    use: Hashable,
    value: Hashable,
    frame: Frame,
    lens: Lens,
    pieces: Sequence[DrawnPiece],
    sketch: Sketch,
    draw: Callable[[list[DrawnPiece]], None],
) -> Canvas:
    """A canvas of pieces and a sketch. `draw` is given the pieces near an area that has changed."""
    extents = {drawn: frame.extent(lens, drawn.surroundings) for drawn in pieces}
    imprints = [Imprint(drawn.look, extent) for drawn, extent in extents.items()]
    imprints += [Imprint(key, frame.extent(lens, *where)) for key, where in _marks(sketch)]
    return frame.canvas(use, value, imprints).patch(
        value, imprints, lambda area: draw([each for each in pieces if extents[each].touches(area)])
    )


def _lobby(use: Hashable, stage: Stage, camera: Camera, frame: Frame) -> Canvas:
    value = camera, stage.layout.shape_set
    return frame.canvas(("lobby", use), value).show(
        value, lambda: draw_lobby(Lens.of(camera, frame.aspect), stage.layout.shape_set)
    )


def _portrait_lens(drawn: DrawnPiece, aspect: float) -> Lens:
    points = drawn.shape.mesh.vertices[drawn.shape.mesh.used_vertices]
    middle, reach = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0).max()
    eye = middle + (_GHOST_PORTRAIT_EYE if drawn.is_ghost else _PORTRAIT_EYE) * (4 * reach + 1)
    camera = Camera(as_point(eye), as_point(middle), 1.0)
    seen = (points - eye) @ axes_of(camera).T
    flat = seen[:, :2] / seen[:, 2:]
    u, v = ((flat.min(axis=0) + flat.max(axis=0)) / 2).tolist()
    slope = max(0.52 * (np.ptp(flat, axis=0) / (aspect, 1)).max(), 1e-6)
    lens = Lens.of(replace(camera, slope=slope, shift=(u, v)), aspect)
    return replace(lens, cut=np.array([0.0, 0, 0, 1]))


def _draw_sketch(lens: Lens, sketch: Sketch, frame: Frame) -> None:
    gpu.matrix.load_identity()
    gpu.matrix.load_projection_matrix(Matrix(lens.to_picture.tolist()))
    draw_lines_and_patches(sketch, frame.scale * frame.samples)


def _marks(sketch: Sketch) -> Iterator[tuple[Hashable, tuple[Floats, float]]]:
    """For each patch and line: a value that is equal for those alike, its points and its width."""
    for patch in sketch.patches:
        yield (patch.triangles.tobytes(), patch.ink), (patch.triangles.reshape(-1, 3), 0.0)
    for line in sketch.lines:
        yield (line.points.tobytes(), line.ink, line.width, line.on_top), (line.points, line.width)
