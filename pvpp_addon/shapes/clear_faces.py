"""Which faces of a designer's shape are clear, from its materials and the designer's word."""

from dataclasses import replace
from enum import IntEnum

import numpy as np

from ..model import Bools, Floats, Ints, Mesh, Shape, int_range
from .cut_outs.pattern import Pattern
from .cut_outs.plan import Cuts, plan_of

_VERTEX_DECIMALS = 6


class Ruling(IntEnum):
    """What the designer says of a face. Meshes in .blend files store these numbers."""

    AUTOMATIC = 0
    CLEAR = 1
    OPAQUE = 2


def with_clear_faces(shape: Shape, rulings: Ints) -> tuple[Shape, float]:
    """The shape, all of triangles and with a `Ruling` for each, with its clear faces marked.

    A triangle without a ruling that its texture covers only in part is cut into smaller ones.
    Also gives the resolution of those cuts, in cells.
    """
    mesh = shape.mesh
    plan = plan_of(shape, (rulings == Ruling.AUTOMATIC) & ~mesh.glass)
    hides, cuts = plan.hides & (rulings != Ruling.CLEAR), []
    for pattern, triangles in plan.cuts:
        if len(pattern.triangles) == 1:
            hides[triangles] = pattern.hides[0]
        else:
            cuts.append((pattern, triangles))
    if cuts:
        return _cut(shape, hides, cuts), plan.resolution
    clear = np.flatnonzero(~hides).tolist()
    if mesh.clear_faces != set(clear):
        shape = replace(shape, mesh=Mesh(mesh.vertices, mesh.faces, mesh.mirror_faces, clear))
    return shape, plan.resolution


def _cut(shape: Shape, hides: Bools, cuts: Cuts) -> Shape:
    """The shape with the triangles that stay whole first, and then the parts of the others."""
    mesh, look = shape.mesh, shape.appearance
    whole = np.setdiff1d(int_range(len(hides)), np.concatenate([some for _, some in cuts]))
    vertices, faces, sources = [mesh.vertices], [mesh.triangles[whole]], [whole]
    hiding, count = [hides[whole]], len(mesh.vertices)
    for pattern, some in cuts:
        added = pattern.weights[3:] @ mesh.vertices[mesh.triangles[some]]
        vertices.append(added.reshape(-1, 3).round(_VERTEX_DECIMALS))
        numbers = int_range(count, count + len(vertices[-1])).reshape(len(some), -1)
        count += numbers.size
        faces.append(
            np.hstack([mesh.triangles[some], numbers])[:, pattern.triangles].reshape(-1, 3)
        )
        sources.append(np.repeat(some, len(pattern.triangles)))
        hiding.append(np.tile(pattern.hides, len(some)))
    source = np.concatenate(sources)

    def at_corners(values: Floats) -> Floats:
        by_face = values.reshape(-1, 3, values.shape[1])
        if not len(by_face):
            return values
        parts = (_blended(pattern, by_face[some]) for pattern, some in cuts)
        return np.concatenate([by_face[whole], *parts])

    return replace(
        shape,
        mesh=Mesh(
            np.concatenate(vertices),
            np.concatenate(faces).tolist(),
            np.flatnonzero(mesh.glass[source]).tolist(),
            np.flatnonzero(~np.concatenate(hiding)).tolist(),
        ),
        appearance=replace(
            look,
            paints=tuple(look.paints[face] for face in source.tolist()) if look.paints else (),
            slots=look.slots[source],
            uvs=at_corners(look.uvs),
            colours=at_corners(look.colours),
            normals=at_corners(look.normals),
        ),
    )


def _blended(pattern: Pattern, values: Floats) -> Floats:
    """Values at the corners of triangles, (n, 3, width), at the corners of their parts."""
    blend: Floats = (pattern.weights @ values)[:, pattern.triangles]
    return blend.reshape(-1, *values.shape[1:])
