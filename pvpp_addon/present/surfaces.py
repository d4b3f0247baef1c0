"""Shapes as the arrays that shaders take. The play view and the playable page both draw them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

import numpy as np

from ..geometry.structure import unit
from ..model import Bools, Colour, Floats, Ints, Keyhole, Material, Mesh, Shape, int_range
from ..model.appearance.appearance import CREASE, PAINTED
from ..model.appearance.material import Wrap, from_srgb, to_srgb
from ..shapes.ghost_faces import emblem
from ..shapes.ghost_paint import painted_ghost
from ..shapes.paints import COVER, GLASS, PAINTS, PLAIN, Finish, Paint
from ..shapes.plate import plate

#: A shader's attributes by name, with a row for each corner of each triangle.
Corners: TypeAlias = dict[str, Floats]

_MOST_CLEAR_ALPHA = 0.3
_MOST_GHOST_ALPHA = 0.85  # Even a ghost's eyes hide no other ghost.
_GLOSS = {Finish.SATIN: 1.0, Finish.MIRROR: 2.0, Finish.GHOSTLY: -1.0}
_NEIGHBOURS = 8


class Kind(Enum):
    OPAQUE = auto()
    CLEAR = auto()


@dataclass(frozen=True, eq=False)
class DrawnSurface:
    """The triangles of a shape that are drawn in one go. `material` has their images, if any."""

    corners: Corners
    kind: Kind
    material: Material | None = None


def furniture_surfaces(shape: Shape, is_covered: bool) -> Iterator[DrawnSurface]:
    """A face is opaque just where sight says that it hides."""
    mesh, look = shape.mesh, shape.appearance
    corners, of_shape = painted_corners(shape), mesh.triangle_corners.ravel()
    glass, clear = mesh.glass.repeat(3), mesh.clear.repeat(3)
    colour, glow = corners["colour"], corners["glow"]
    colour[glass, :3] = PAINTS[COVER if is_covered else GLASS].srgb
    colour[:, 3] = np.where(clear, _MOST_CLEAR_ALPHA, 1)
    glow[:, 3] = glow[:, 3].clip(min=0)
    slots = np.full(len(glass), PAINTED)
    if look.materials:
        slots = np.where(glass, PAINTED, look.slots[mesh.triangle_faces].repeat(3))
    groups: list[tuple[Material | None, Bools]] = []
    is_plain = np.ones(len(slots), dtype=bool)
    for slot, material in enumerate(look.materials):
        chosen = slots == slot
        is_tinted = material.vertex_colours and len(look.colours)
        tint = look.colours[of_shape[chosen]] if is_tinted else 1
        colour[chosen, :3] = to_srgb(np.multiply(material.colour, tint))
        colour[chosen & clear, 3] = min(material.alpha, _MOST_CLEAR_ALPHA)
        glow[chosen] = (*to_srgb(np.array(material.emission)), 2 * (1 - material.roughness))
        if material.texture or material.emission_texture:
            groups.append((material, chosen))
            is_plain &= ~chosen
    uvs = look.uvs[of_shape] if len(look.uvs) else np.zeros((len(slots), 2))
    for images, chosen in [(None, is_plain), *groups]:
        for kind, some in ((Kind.OPAQUE, chosen & ~clear), (Kind.CLEAR, chosen & clear)):
            if not some.any():
                continue
            part = {name: values[some] for name, values in corners.items()}
            if images:
                sampling = (list(Wrap).index(images.wrap), images.pixelated)
                part["place"] = np.hstack([uvs[some], np.tile(sampling, (some.sum(), 1))])
            yield DrawnSurface(part, kind, images)


def ghost_corners(mesh: Mesh, colour: Colour) -> Corners:
    shape, normals = painted_ghost(mesh, colour, emblem(colour))
    corners = painted_corners(shape, normals)
    corners["colour"][:, 3] = corners["colour"][:, 3].clip(max=_MOST_GHOST_ALPHA)
    corners["facing"] = normals
    return corners


def scenery_corners(shape: Shape) -> Corners:
    corners = painted_corners(shape)
    is_lit = [paint.finish is not Finish.LUMINOUS for paint in _paints(shape)]
    corners["colour"][:, 3] = np.array(is_lit)[shape.mesh.triangle_faces].repeat(3)
    return {name: corners[name] for name in ("position", "normal", "colour")}


def plate_corners(keyhole: Keyhole) -> Corners:
    """The plate before an eye that looks down the z axis, with its light painted on."""
    shape, shades = plate(keyhole)
    corners = painted_corners(shape)
    colour = corners["colour"]
    colour[:, :3] = to_srgb(from_srgb(colour[:, :3]) * shades[shape.mesh.triangles.ravel(), None])
    return {"position": corners["position"], "colour": colour}


def painted_corners(shape: Shape, normals: Floats | None = None) -> Corners:
    mesh = shape.mesh
    looks = [(*p.srgb, p.opacity, 0, 0, 0, _GLOSS.get(p.finish, 0)) for p in _paints(shape)]
    colour, glow = np.hsplit(np.array(looks)[mesh.triangle_faces].repeat(3, axis=0), 2)
    facing = _facings(mesh).repeat(3, axis=0)
    return {
        "position": mesh.vertices[mesh.triangles.ravel()],
        "normal": _normals(shape, facing) if normals is None else normals,
        "facing": facing,
        "colour": colour,
        "glow": glow,
    }


def hull_of(mesh: Mesh) -> tuple[Corners, Ints]:
    """Vertices, each with one way outward, so that the mesh can swell untorn; and triangles."""
    vertices, merged = np.unique(mesh.vertices.round(5) + 0.0, axis=0, return_inverse=True)
    triangles = merged.ravel()[mesh.triangles]
    corners = vertices[triangles]
    to_next, to_last = (unit((np.roll(corners, n, 1) - corners).reshape(-1, 3)) for n in (-1, 1))
    angles = np.arccos((to_next * to_last).sum(axis=1, keepdims=True).clip(-1, 1))
    outward = np.zeros_like(vertices)
    np.add.at(outward, triangles.ravel(), _facings(mesh).repeat(3, axis=0) * angles)
    return {"position": vertices, "normal": unit(outward)}, triangles


def _paints(shape: Shape) -> list[Paint]:
    names = shape.paints or [PLAIN] * len(shape.mesh.faces)
    return [PAINTS.get(name, PAINTS[PLAIN]) for name in names]


def _facings(mesh: Mesh) -> Floats:
    a, b, c = mesh.vertices[mesh.triangles.T]
    return unit(np.cross(b - a, c - a))


def _normals(shape: Shape, facing: Floats) -> Floats:
    """The shape's own normals, or else smooth ones that keep its creases."""
    mesh, own = shape.mesh, shape.appearance.normals
    if len(own):
        return unit(own[mesh.triangle_corners.ravel()].astype(np.float64))
    order = np.argsort(mesh.triangles.ravel(), kind="stable")
    vertices, ways = mesh.triangles.ravel()[order], facing[order]
    sums = ways.copy()
    for apart in range(1, _NEIGHBOURS):
        first = int_range(max(len(order) - apart, 0))
        first = first[vertices[first] == vertices[first + apart]]
        first = first[(ways[first] * ways[first + apart]).sum(axis=1) > math.cos(CREASE)]
        sums[first] += ways[first + apart]
        sums[first + apart] += ways[first]
    return unit(sums[np.argsort(order)])
