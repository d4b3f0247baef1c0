"""All the surfaces that an object shows, joined into one shape."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.structure import unit
from ...model import Appearance, Bools, Floats, Ints, Material, Mesh, Shape
from ...model.appearance.appearance import CREASE, PAINTED
from ...model.garbage import collector_paused
from .look import MeshLook

_VERTEX_DECIMALS = 6
_MOST_DIRECTIONS = 32


@dataclass(frozen=True)
class Surface:
    """One Blender mesh: its vertices, its triangles, which of those are mirrors, and its look."""

    positions: Floats
    triangles: Ints
    glass: Bools
    look: MeshLook


@collector_paused()
def joined(surfaces: Sequence[Surface], matrices: Floats, stretch: Floats) -> tuple[Shape, Ints]:
    """The shape, with no clear faces yet, and the designer's `Ruling` on each of its triangles."""
    vertices, triangles, uvs, colours, normals, count = [], [], [], [], [], 0
    for surface, matrix in zip(surfaces, matrices, strict=True):
        linear, look = stretch @ matrix[:3, :3], surface.look
        # Blender keeps a mirrored face's front on its outside.
        order = slice(None, None, -1 if np.linalg.det(linear) < 0 else 1)
        vertices.append(surface.positions @ linear.T + stretch @ matrix[:3, 3])
        triangles.append(count + surface.triangles[:, order])
        uvs.append(look.uvs[:, order])
        colours.append(look.colours[:, order])
        normals.append(look.normals[:, order] @ np.linalg.pinv(np.nan_to_num(linear)))
        count += len(surface.positions)
    if not surfaces or not np.isfinite(points := np.concatenate(vertices)).all():
        return Shape(Mesh([], [])), np.zeros(0, dtype=np.intp)
    glass = np.flatnonzero(np.concatenate([surface.glass for surface in surfaces])).tolist()
    mesh = Mesh(points.round(_VERTEX_DECIMALS), np.concatenate(triangles).tolist(), glass)
    looks = [surface.look for surface in surfaces]
    appearance = _appearance(looks, *map(np.concatenate, (uvs, colours, normals)))
    return Shape(mesh, appearance), np.concatenate([look.rulings for look in looks])


def _appearance(looks: list[MeshLook], uvs: Floats, colours: Floats, normals: Floats) -> Appearance:
    """The looks as one, with only the arrays that it needs."""
    coats = dict.fromkeys(coat for look in looks for coat in look.coats)
    materials = tuple(coat for coat in coats if isinstance(coat, Material))
    numbers: dict[object, int] = {material: number for number, material in enumerate(materials)}
    slots = [np.array([numbers.get(coat, PAINTED) for coat in it.coats])[it.slots] for it in looks]
    names = [
        np.array(["" if coat in numbers else coat for coat in it.coats])[it.slots] for it in looks
    ]
    paints = tuple(np.concatenate(names).tolist())
    normals = unit(np.nan_to_num(normals).reshape(-1, 3)).round(3) + 0.0
    has_own_shading = materials or not (any(paints) or _has_only_creases(normals))
    return Appearance(
        paints if any(paints) else (),
        materials,
        np.concatenate(slots) if materials else np.empty(0),
        uvs if any(each.texture or each.emission_texture for each in materials) else np.empty(0),
        colours if any(each.vertex_colours for each in materials) else np.empty(0),
        normals if has_own_shading else np.empty(0),
    )


def _has_only_creases(normals: Floats) -> bool:
    """Whether the faces are flat and meet sharply, as a box's do, so that guessing shades them."""
    if (normals[::3] != normals[1::3]).any() or (normals[::3] != normals[2::3]).any():
        return False
    if len(np.unique(normals[::3, 0])) > _MOST_DIRECTIONS:  # Far quicker than the next line.
        return False
    ways = np.unique(normals[::3], axis=0)
    return len(ways) <= _MOST_DIRECTIONS and int((ways @ ways.T > np.cos(CREASE)).sum()) == len(
        ways
    )
