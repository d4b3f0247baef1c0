"""Pieces: their surfaces, their outlines and their shadows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....blender.pieces.reach import box_around
from ....model import WIDTH, Floats, Ghost, Layout, Piece, Pose, Shape
from ....present.surfaces import Kind
from ....shapes.catalogue import shape_of
from ....shapes.hotel.ghost import SIDES
from ...overlay.sketch import Ink, faded
from ..stage import Effect, Stage
from . import shaders
from .batches import furniture_batches, ghost_batch, hull_batch, square
from .canvas import canvas_for, clear, state
from .lens import NUDGE, Lens, affine

_TO_LAMP = np.array([-0.36, -0.42, 0.833])
_LIGHT_LINE, _DARK_LINE = (1.0, 0.98, 0.92, 1.0), (0.05, 0.06, 0.14, 0.85)
_NEAREST_OUTLINE = 0.6
_SHADOW_PIXELS, _SHADOW_RIM = 160, 1.0
_SHADOW_SLANT = (0.24, 0.16)
_SHADOW = (0.04, 0.03, 0.12, 1.0)
_PENUMBRA = ((0.0, 0.44), (1.0, 0.3), (2.0, 0.17), (3.0, 0.07))  # Pixels out, and darkness.


@dataclass(frozen=True, eq=False)
class Figure:
    """A piece as it is drawn."""

    piece: Piece
    shape: Shape
    effect: Effect
    to_hall: Floats
    is_covered: bool

    @staticmethod
    def of(layout: Layout, piece: Piece, pose: Pose, effect: Effect) -> "Figure":
        to_hall = affine(pose.matrix * effect.scale, pose.location)
        return Figure(piece, shape_of(layout, piece), effect, to_hall, layout.covered_mirror)

    @property
    def is_ghost(self) -> bool:
        return isinstance(self.piece, Ghost)

    def is_in(self, lens: Lens) -> bool:
        """Whether any of it may show."""
        return lens.may_show(
            box_around(self.shape.mesh) @ self.to_hall[:, :3].T + self.to_hall[:, 3]
        )

    def facing(self, eye: Floats) -> "Figure":
        """A ghost turned to the eye by whole facets, which leaves its surface where it was."""
        x, y, _ = (eye - self.to_hall[:3, 3]) @ self.to_hall[:3, :3]
        facets = round(math.atan2(x, -y) / math.tau * SIDES)
        turn = Pose((0, 0, 0), (0, 0, facets * 360 / SIDES)).matrix
        return replace(self, to_hall=self.to_hall @ affine(turn, (0, 0, 0)))


def figures_of(stage: Stage) -> list[Figure]:
    return [
        Figure.of(stage.layout, piece, piece.pose, effect)
        for piece in stage.layout.pieces
        for effect in [stage.effects.get(piece.id, Effect())]
        if piece.pose and effect.opacity > 0 and effect.scale > 0
    ]


def draw_furniture(lens: Lens, figures: Sequence[Figure], kind: Kind) -> None:
    """Draw its opaque faces, or its clear ones. Faded furniture comes last, over the rest."""
    furniture = (figure for figure in figures if not figure.is_ghost)
    with state("LESS_EQUAL", writes_depth=kind is Kind.OPAQUE):
        for figure in sorted(furniture, key=lambda figure: -figure.effect.opacity):
            for its_kind, batch, textures in furniture_batches(figure.shape, figure.is_covered):
                if its_kind is kind:
                    shader = shaders.TEXTURED_PIECE if textures else shaders.PIECE
                    shader.draw(batch, **_inputs(lens, figure), **textures)


def draw_ghosts(
    lens: Lens, figures: Sequence[Figure], solidity: float, hidden_opacity: float = 0.0
) -> None:
    """Draw them from far to near, so that each shows through the next."""
    ghosts = [figure.facing(lens.eye) for figure in figures if figure.is_ghost]
    for figure in sorted(ghosts, key=lambda figure: -math.dist(figure.to_hall[:3, 3], lens.eye)):
        assert isinstance(figure.piece, Ghost)
        batch = ghost_batch(figure.shape.mesh, figure.piece.colour)
        for depth, opacity in (("LESS", 1.0), ("GREATER_EQUAL", hidden_opacity)):
            if opacity:
                with state(depth, cull=lens.backs):
                    shaders.PIECE.draw(batch, **_inputs(lens, figure, opacity, solidity, NUDGE))


def draw_outlines(lens: Lens, figures: Sequence[Figure], unit: Floats, x_ray: float = 0.0) -> None:
    """Draw haloes over all else, and with `x_ray` a line round each ghost."""
    clear(depth=1.0)
    with state("LESS", writes_depth=True):
        for number, figure in enumerate(figures):
            rings: list[tuple[float, Ink]] = []
            if glow := figure.effect.glow:
                halo = ((4.2, glow, 1.0), (5.4, _DARK_LINE, 0.6), (8, glow, 0.45), (11, glow, 0.18))
                rings = [(out, faded(ink, alpha * glow[3])) for out, ink, alpha in halo]
            if x_ray and figure.is_ghost:
                lines = ((1.3, _LIGHT_LINE), (2.6, _DARK_LINE))[: 1 if rings else 2]
                rings[:0] = [(out, faded(ink, ink[3] * x_ray)) for out, ink in lines]
            if rings and (lens.to_picture @ figure.to_hall)[3, 3] > _NEAREST_OUTLINE:
                depth = 0.9 - number / len(figures)
                _draw_rings(lens.to_picture, figure, [(0, (0, 0, 0, 0)), *rings], unit, depth)


def draw_shadows(lens: Lens, shadows: Any) -> None:
    side = WIDTH + 2 * _SHADOW_RIM
    to_hall = affine(np.eye(3) * side, (-_SHADOW_RIM, -_SHADOW_RIM, 0))
    with state(blend="ALPHA_PREMULT"):
        shaders.DECAL.draw(square(), lens.to_picture @ to_hall, image=shadows)


def shadows_of(figures: Sequence[Figure], use: str) -> Any:
    """A small texture of the figures' shadows on the floor, which enlarging makes soft."""
    half = WIDTH / 2 + _SHADOW_RIM
    flatten = np.array([[1, 0, _SHADOW_SLANT[0]], [0, 1, _SHADOW_SLANT[1]], [0, 0, 0]]) / half
    to_picture = affine(flatten, (-WIDTH / 2 / half, -WIDTH / 2 / half, 0))

    def draw() -> None:
        with state("LESS", writes_depth=True):
            for out, darkness in _PENUMBRA:
                for figure in figures:
                    ring = out, faded(_SHADOW, darkness * (0.7 if figure.is_ghost else 1))
                    _draw_rings(to_picture, figure, [ring], np.full(2, 2 / _SHADOW_PIXELS), 0)

    value = [(each.shape.mesh, each.to_hall.tobytes(), each.effect.opacity) for each in figures]
    return canvas_for(("shadows", use), (_SHADOW_PIXELS,) * 2).show(value, draw).texture


def _draw_rings(
    to_picture: Floats,
    figure: Figure,
    rings: Sequence[tuple[float, Ink]],
    unit: Floats,
    depth: float,
) -> None:
    """Draw ever wider silhouettes at one depth, so that each shows only outside the last."""
    mesh = figure.shape.mesh
    batch = hull_batch(mesh.opaque if mesh.opaque.faces else mesh)
    for out, ink in rings:
        shaders.SILHOUETTE.draw(
            batch,
            to_picture @ figure.to_hall,
            ink=faded(ink, ink[3] * figure.effect.opacity),
            spread=(*(unit * out), depth, 0),
        )


def _inputs(
    lens: Lens, figure: Figure, opacity: float = 1.0, solidity: float = 0.0, nudge: float = 0.0
) -> dict[str, Any]:
    scale = figure.effect.scale
    turn = figure.to_hall[:3, :3] / scale
    return {
        "to_picture": lens.to_picture @ figure.to_hall,
        "eye": (*((lens.eye - figure.to_hall[:3, 3]) @ turn / scale), nudge),
        "lamp": (*(_TO_LAMP @ turn), opacity * figure.effect.opacity),
        "up": (*turn[2], solidity),
        "cut": tuple(lens.cut @ figure.to_hall),
    }
