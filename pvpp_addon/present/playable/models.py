"""Shapes as the page draws them: the play view's own surfaces, packed for WebGL."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...geometry.body import Body
from ...model import Ghost, Image, Layout, Material, Mesh, Piece, Pose, Shape, Side
from ...model.appearance.material import Wrap
from ...shapes.catalogue import shape_of, shape_set
from ...shapes.hotel.ghost import SIDES
from ...shapes.lobby.corners import standard_lamps
from ...shapes.lobby.floor import floor
from ...shapes.lobby.sides import reach_of
from ...shapes.lobby.upper_storey import chandelier, upper_storey
from ...shapes.lobby.walls import solid_wall
from ...sight.panes import Panes
from ..surfaces import (
    Corners,
    Kind,
    furniture_surfaces,
    ghost_corners,
    plate_corners,
    scenery_corners,
)
from .cargo import Cargo, Record

# `script/drawing/gpu.js` reads this layout.
_VERTEX = np.dtype(
    [
        ("position", "<f4", 3),
        ("place", "<f4", 2),
        ("normal", "i1", 4),
        ("facing", "i1", 4),
        ("colour", "u1", 4),
        ("glow", "u1", 4),
    ]
)
# Each pane costs a picture of its own, and a curved mirror has thousands.
_MOST_PANES = 16


def model_of(cargo: Cargo, layout: Layout, piece: Piece) -> int:
    """The number of a piece's model."""
    shape = shape_of(layout, piece)
    if isinstance(piece, Ghost):
        return cargo.row("models", (shape, piece.colour), partial(_ghost, cargo, shape.mesh, piece))
    is_covered = layout.covered_mirror and bool(shape.mesh.mirror_faces)
    key = shape.mesh, shape.appearance, is_covered
    return cargo.row("models", key, partial(_furniture, cargo, shape, is_covered))


def lobby_of(cargo: Cargo, layout: Layout) -> int:
    """The number of a hall's scenery."""
    return cargo.row("lobbies", layout.shape_set, partial(_lobby, cargo, layout.shape_set))


def _lobby(cargo: Cargo, stock: str) -> Record:
    def surfaces(shapes: Iterable[Shape]) -> list[Record]:
        return [_surface(cargo, scenery_corners(shape)) for shape in shapes]

    keyhole = shape_set(stock).keyhole
    reach = reach_of(keyhole)
    walls = {side: solid_wall(reach, side) for side in Side}
    indoors = walls.pop(Side.SOUTH), upper_storey(reach), chandelier(reach)
    return {
        "reach": reach,
        "room": surfaces([floor(reach), standard_lamps(reach), *walls.values()]),
        "indoors": surfaces(indoors),
        "plate": _surface(cargo, plate_corners(keyhole)),
    }


def _ghost(cargo: Cargo, mesh: Mesh, ghost: Ghost) -> Record:
    surface = _surface(cargo, ghost_corners(mesh, ghost.colour))
    return {"surfaces": [surface], "panes": [], "bounds": _body(mesh).bounds, "facets": SIDES}


def _furniture(cargo: Cargo, shape: Shape, is_covered: bool) -> Record:
    body = _body(shape.mesh)
    panes = sorted(
        Panes([] if is_covered else [body]),
        key=lambda pane: -np.linalg.norm(np.ptp(pane.triangles, axis=(0, 1))),
    )
    return {
        "surfaces": [
            _surface(cargo, each.corners, each.kind, each.material)
            for each in furniture_surfaces(shape, is_covered)
        ],
        "panes": [
            {
                "plane": np.append(pane.normal, -pane.offset),
                "glass": _surface(cargo, {"position": pane.triangles.reshape(-1, 3)}),
            }
            for pane in panes[:_MOST_PANES]
        ],
        "bounds": body.bounds,
        "facets": 0,
    }


def _body(mesh: Mesh) -> Body:
    return Body(mesh, Pose((0.0, 0.0, 0.0)))


def _surface(
    cargo: Cargo, corners: Corners, kind: Kind = Kind.OPAQUE, material: Material | None = None
) -> Record:
    rows = np.zeros(len(corners["position"]), _VERTEX)
    for name, values in corners.items():
        if name == "glow":  # Its last number, the gloss, runs from -1 to 2.
            values = (values + np.array([0, 0, 0, 1])) / (1, 1, 1, 3)
        field: NDArray[Any] = rows[name]
        if field.dtype.kind != "f":
            values = np.round(values.clip(-1, 1) * np.iinfo(field.dtype).max)
        field[:, : values.shape[1]] = values[:, : field.shape[1]]
    vertices, indices = np.unique(rows.view(f"V{_VERTEX.itemsize}"), return_inverse=True)
    material = material or Material()
    return {
        "vertices": cargo.span(vertices.tobytes()),
        "indices": cargo.span(indices.astype("<u4").tobytes()),
        "isClear": kind is Kind.CLEAR,
        "image": _image(cargo, material.texture),
        "glowImage": _image(cargo, material.emission_texture),
        "wrap": list(Wrap).index(material.wrap),
        "isPixelated": material.pixelated,
    }


def _image(cargo: Cargo, image: Image | None) -> int | None:
    return cargo.row("images", image, lambda: cargo.span(image.png)) if image else None
