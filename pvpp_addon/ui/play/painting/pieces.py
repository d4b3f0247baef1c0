"""Pieces: their surfaces, their outlines and their shadows."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from ....blender.pieces.reach import box_around
from ....model import WIDTH, Colour, Floats, Ghost, Layout, Piece, Pose, Shape
from ....present.surfaces import Kind
from ....shapes.catalogue import shape_of
from ....shapes.hotel.ghost import SIDES
from ...overlay.sketch import Ink, faded
from ..stage import Effect, Stage
from . import shaders
from .batches import furniture_batches, ghost_batch, hull_batch, square
from .canvas import canvas_for, clear, state
from .lens import NUDGE, Lens, affine
from .store import kept

_TO_LAMP = np.array([-0.36, -0.42, 0.833])
_LIGHT_LINE, _DARK_LINE = (1.0, 0.98, 0.92, 1.0), (0.05, 0.06, 0.14, 0.85)
_INSIDE: tuple[float, Ink] = (0.0, (0.0, 0.0, 0.0, 0.0))  # It keeps wider rings off the piece.
_NEAREST_OUTLINE = 0.6
_BROW = 0.84  # Of a ghost's height. Its face is below, and its emblem above.
_HATCHES: dict[Colour, Ink] = {
    Colour.RED: (1.0, 0.5, 0.55, 1.0),
    Colour.ORANGE: (1.0, 0.72, 0.28, 1.0),
    Colour.BLUE: (0.42, 0.72, 1.0, 1.0),
    Colour.GREEN: (0.45, 0.92, 0.5, 1.0),
}
_SHADOW_PIXELS, _SHADOW_RIM = 160, 1.0
_SHADOW_SLANT = (0.24, 0.16)
_SHADOW = (0.04, 0.03, 0.12, 1.0)
_SHADOW_BLUR = 0.3  # In cells: more than the penumbra reaches.
_PENUMBRA = ((0.0, 0.44), (1.0, 0.3), (2.0, 0.17), (3.0, 0.07))  # Pixels out, and darkness.


@dataclass(frozen=True, eq=False)
class DrawnPiece:
    """A piece as it is drawn."""

    piece: Piece
    shape: Shape
    effect: Effect
    to_hall: Floats
    is_covered: bool

    @staticmethod
    def of(layout: Layout, piece: Piece, pose: Pose, effect: Effect) -> "DrawnPiece":
        to_hall = affine(pose.matrix * effect.scale, pose.location)
        return DrawnPiece(piece, shape_of(layout, piece), effect, to_hall, layout.covered_mirror)

    @property
    def is_ghost(self) -> bool:
        return isinstance(self.piece, Ghost)

    @property
    def look(self) -> Hashable:
        """Equal for those that are drawn alike."""
        return self.piece, self.shape, self.effect, self.is_covered

    @cached_property
    def surroundings(self) -> Floats:
        """Points of the hall between which it lies, with its shadow."""
        corners = box_around(self.shape.mesh) @ self.to_hall[:3, :3].T + self.to_hall[:3, 3]
        shadow = corners[:, :2] + corners[:, 2:] * _SHADOW_SLANT
        spans = zip(
            shadow.min(axis=0) - _SHADOW_BLUR, shadow.max(axis=0) + _SHADOW_BLUR, strict=True
        )
        return np.array([*corners, *product(*spans, [0.0])])

    def is_in(self, lens: Lens) -> bool:
        """Whether any of it may show."""
        return lens.may_show(
            box_around(self.shape.mesh) @ self.to_hall[:, :3].T + self.to_hall[:, 3]
        )

    def facing(self, eye: Floats) -> "DrawnPiece":
        """A ghost turned to the eye by whole facets, which leaves its surface where it was."""
        x, y, _ = (eye - self.to_hall[:3, 3]) @ self.to_hall[:3, :3]
        facets = round(math.atan2(x, -y) / math.tau * SIDES)
        turn = Pose((0, 0, 0), (0, 0, facets * 360 / SIDES)).matrix
        return replace(self, to_hall=self.to_hall @ affine(turn, (0, 0, 0)))


def drawn_pieces(stage: Stage) -> list[DrawnPiece]:
    return _drawn_pieces(stage.layout, tuple(stage.effects.items()))


@kept(2)  # The keyholes all show the same.
def _drawn_pieces(layout: Layout, effects: tuple[tuple[str, Effect], ...]) -> list[DrawnPiece]:
    return [
        DrawnPiece.of(layout, piece, piece.pose, effect)
        for piece in layout.pieces
        for effect in [dict(effects).get(piece.id, Effect())]
        if piece.pose and effect.opacity > 0 and effect.scale > 0
    ]


def draw_furniture(lens: Lens, pieces: Sequence[DrawnPiece], kind: Kind) -> None:
    """Draw its opaque faces, or its clear ones. Faded furniture comes last, over the rest."""
    furniture = (drawn for drawn in pieces if not drawn.is_ghost)
    with state("LESS_EQUAL", writes_depth=kind is Kind.OPAQUE):
        for drawn in sorted(furniture, key=lambda drawn: -drawn.effect.opacity):
            for its_kind, batch, textures in furniture_batches(drawn.shape, drawn.is_covered):
                if its_kind is kind:
                    shader = shaders.TEXTURED_PIECE if textures else shaders.PIECE
                    shader.draw(batch, **_inputs(lens, drawn), **textures)


def draw_ghosts(lens: Lens, pieces: Sequence[DrawnPiece], solidity: float) -> None:
    """Draw what nothing hides of them."""
    with state("LESS", cull=lens.backs):
        for drawn, ghost in _far_to_near(lens, pieces):
            batch = ghost_batch(drawn.shape.mesh, ghost.colour)
            shaders.PIECE.draw(batch, **_inputs(lens, drawn, solidity, NUDGE))


def draw_hidden_parts(
    lens: Lens, pieces: Sequence[DrawnPiece], stripe: float, x_ray: float
) -> None:
    """Hatch what furniture hides of ghosts, without a face, so that none seems to sit on top."""
    with state("GREATER_EQUAL", cull=lens.backs):
        for drawn, ghost in _far_to_near(lens, pieces):
            mesh = drawn.shape.mesh
            shaders.HATCHED.draw(
                ghost_batch(mesh, ghost.colour),
                lens.to_picture @ drawn.to_hall,
                ink=faded(_HATCHES[ghost.colour], x_ray * drawn.effect.opacity),
                hatch=(stripe, _BROW * mesh.vertices[:, 2].max(), NUDGE, 0),
            )


def draw_outlines(
    lens: Lens, pieces: Sequence[DrawnPiece], unit: Floats, stripe: float, x_ray: float = 0.0
) -> None:
    """Draw haloes over all else, and with `x_ray` a line round each ghost, dashed where hidden."""
    shown = [each for each in pieces if (lens.to_picture @ each.to_hall)[3, 3] > _NEAREST_OUTLINE]
    lines = {drawn: _lines(drawn, x_ray) for drawn in shown}
    with state("LESS", writes_depth=True):
        for drawn in (drawn for drawn in shown if lines[drawn] and x_ray):
            middle = box_around(drawn.shape.mesh).mean(axis=0)
            *_, depth, distance = lens.to_picture @ drawn.to_hall @ [*middle, 1]
            _draw_rings(lens.to_picture, drawn, [_INSIDE, *lines[drawn]], unit, depth / distance)
    clear(depth=1.0)
    with state("LESS", writes_depth=True):
        for number, drawn in enumerate(shown):
            depth = 0.9 - number / len(shown)
            if lines[drawn] or drawn.effect.glow:
                _draw_rings(lens.to_picture, drawn, [_INSIDE, *lines[drawn]], unit, depth, stripe)
            if glow := drawn.effect.glow:
                halo = ((4.2, glow, 1.0), (5.4, _DARK_LINE, 0.6), (8, glow, 0.45), (11, glow, 0.18))
                rings = [(out, faded(ink, alpha * glow[3])) for out, ink, alpha in halo]
                _draw_rings(lens.to_picture, drawn, rings, unit, depth)


def _lines(drawn: DrawnPiece, x_ray: float) -> list[tuple[float, Ink]]:
    if drawn.effect.is_traced:
        return [(3.0, _LIGHT_LINE), (4.5, _DARK_LINE)]
    if not (x_ray and drawn.is_ghost):
        return []
    lines = ((1.5, _LIGHT_LINE), (2.8, _DARK_LINE))[: 1 if drawn.effect.glow else 2]
    return [(out, faded(ink, ink[3] * x_ray)) for out, ink in lines]


def _far_to_near(lens: Lens, pieces: Sequence[DrawnPiece]) -> list[tuple[DrawnPiece, Ghost]]:
    """The ghosts, in the order in which each shows through the next."""
    ghosts = [(f.facing(lens.eye), f.piece) for f in pieces if isinstance(f.piece, Ghost)]
    return sorted(ghosts, key=lambda pair: -math.dist(pair[0].to_hall[:3, 3], lens.eye))


def draw_shadows(lens: Lens, shadows: Any) -> None:
    side = WIDTH + 2 * _SHADOW_RIM
    to_hall = affine(np.eye(3) * side, (-_SHADOW_RIM, -_SHADOW_RIM, 0))
    with state(blend="ALPHA_PREMULT"):
        shaders.DECAL.draw(square(), lens.to_picture @ to_hall, image=shadows)


def shadows_of(pieces: Sequence[DrawnPiece], use: str) -> Any:
    """A small texture of the pieces' shadows on the floor, which enlarging makes soft."""
    half = WIDTH / 2 + _SHADOW_RIM
    flatten = np.array([[1, 0, _SHADOW_SLANT[0]], [0, 1, _SHADOW_SLANT[1]], [0, 0, 0]]) / half
    to_picture = affine(flatten, (-WIDTH / 2 / half, -WIDTH / 2 / half, 0))

    def draw() -> None:
        with state("LESS", writes_depth=True):
            for out, darkness in _PENUMBRA:
                for drawn in pieces:
                    ring = out, faded(_SHADOW, darkness * (0.7 if drawn.is_ghost else 1))
                    _draw_rings(to_picture, drawn, [ring], np.full(2, 2 / _SHADOW_PIXELS), 0)

    value = tuple((p.shape.mesh, p.to_hall.tobytes(), p.effect.opacity) for p in pieces)
    return canvas_for(("shadows", use), (_SHADOW_PIXELS,) * 2).show(value, draw).texture


def _draw_rings(
    to_picture: Floats,
    drawn: DrawnPiece,
    rings: Sequence[tuple[float, Ink]],
    unit: Floats,
    depth: float,
    dash: float = 0.0,
) -> None:
    """Draw ever wider silhouettes at one depth, so that each shows only outside the last."""
    mesh = drawn.shape.mesh
    batch = hull_batch(mesh.opaque if mesh.opaque.faces else mesh)
    for out, ink in rings:
        shaders.SILHOUETTE.draw(
            batch,
            to_picture @ drawn.to_hall,
            ink=faded(ink, ink[3] * drawn.effect.opacity),
            spread=(*(unit * out), depth, dash),
        )


def _inputs(
    lens: Lens, drawn: DrawnPiece, solidity: float = 0.0, nudge: float = 0.0
) -> dict[str, Any]:
    scale = drawn.effect.scale
    turn = drawn.to_hall[:3, :3] / scale
    return {
        "to_picture": lens.to_picture @ drawn.to_hall,
        "eye": (*((lens.eye - drawn.to_hall[:3, 3]) @ turn / scale), nudge),
        "lamp": (*(_TO_LAMP @ turn), drawn.effect.opacity),
        "up": (*turn[2], solidity),
        "cut": tuple(lens.cut @ drawn.to_hall),
    }
