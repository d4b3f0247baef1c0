"""What a ray from the mouse meets in the hall."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from bpy.types import Context, SpaceView3D

from ...blender.pieces.identity import piece_objects
from ...blender.pieces.parking import parking_poses
from ...blender.pieces.transforms import transformed
from ...blender.pointers import preferences, scene_of
from ...blender.scene.snapshot import HallSnapshot
from ...blender.scene.tags import ROLE, hall_root, has
from ...geometry.body import Body
from ...model import CENTRE, Floats, Layout, Piece
from ...shapes.catalogue import mesh_of
from ..core import viewport

Ray: TypeAlias = tuple[Floats, Floats]  # Its start, and its unit direction.

_REACH = 30.0  # From the hall's centre: well past the trays.
_SHORT_OF_THE_PIECE = 1e-3  # Its own surface may be an instance of an object of the user's.
_CLICK_REACH = 15  # Pixels, each way.
# Points of a square from -1 to 1, from its middle outwards.
AROUND = np.array(sorted(product(np.linspace(-1, 1, 31), repeat=2), key=lambda p: math.hypot(*p)))


def pieces_under(layout: Layout, pieces: Iterable[Piece], ray: Ray) -> dict[str, Floats]:
    """Where the ray first meets each of these pieces, waiting ones too, nearest first."""
    start, end = _near_the_hall(ray)
    bodies = _bodies(layout, pieces)
    hits = sorted((float(body.cast(start, end)[0]), key) for key, body in bodies.items())
    return {key: start + (end - start) * fraction for fraction, key in hits if fraction <= 1}


def pieces_in_view(context: Context, snapshot: HallSnapshot, ray: Ray) -> dict[str, Floats]:
    """The pieces that a click may mean: not hidden, and not behind an object of the user's."""
    under = pieces_under(snapshot.layout, _visible(context, snapshot), ray)
    nearest = next(iter(under.values()), None)
    if nearest is None:
        return {}
    end = nearest - ray[1] * _SHORT_OF_THE_PIECE
    return {} if _meets_users_object(context, snapshot, _near_the_hall(ray)[0], end) else under


def pieces_beside(context: Context, snapshot: HallSnapshot, x: int, y: int) -> dict[str, Floats]:
    """The pieces as near to a click as Blender's own selection reaches, nearest first."""
    reach = round(_CLICK_REACH * max(preferences().system.ui_scale, 1))
    rays = viewport.mouse_rays(context, snapshot, x, y, reach * AROUND)
    if rays is None or _meets_users_object(context, snapshot, *_near_the_hall(rays[0])):
        return {}
    return pieces_around(snapshot.layout, _visible(context, snapshot), rays)


def pieces_around(layout: Layout, pieces: Iterable[Piece], rays: list[Ray]) -> dict[str, Floats]:
    """Where each of these pieces is met by the first ray that meets it, in that order."""
    starts, ends = np.array([_near_the_hall(ray) for ray in rays]).transpose(1, 0, 2)
    hits = []
    for key, body in _bodies(layout, pieces).items():
        fractions = body.cast(starts, ends)
        if (fractions <= 1).any():
            first = int(np.argmax(fractions <= 1))
            hits.append((first, float(fractions[first]), key))
    return {key: starts[i] + (ends[i] - starts[i]) * part for i, part, key in sorted(hits)}


def level_point(ray: Ray, height: float) -> Floats | None:
    """Where the ray is at a height. None if that is far from the hall, as at the horizon."""
    start, end = _near_the_hall(ray)
    if (start[2] - height) * (end[2] - height) >= 0:
        return None
    point: Floats = start + (end - start) * (height - start[2]) / (end[2] - start[2])
    return point


def _bodies(layout: Layout, pieces: Iterable[Piece]) -> dict[str, Body]:
    poses = parking_poses(layout)
    return {p.id: Body(mesh_of(layout, p), p.pose or poses[p.id]) for p in pieces}


def _visible(context: Context, snapshot: HallSnapshot) -> list[Piece]:
    objects, space = piece_objects(scene_of(context), hall_root(scene_of(context))), _space(context)
    return [p for p in snapshot.layout.pieces if objects[p.id].visible_get(viewport=space)]


def _space(context: Context) -> SpaceView3D | None:
    area = viewport.view_area(context)
    return viewport.space_of(area) if area else None


def _meets_users_object(
    context: Context, snapshot: HallSnapshot, start: Floats, end: Floats
) -> bool:
    """Whether the first surface on the way is one by which Blender would select such an object."""
    space = _space(context)
    start, end = transformed(snapshot.to_world, np.array([start, end]))
    scene: Any = scene_of(context)  # The stubs say that `ray_cast` gives nothing.
    is_hit, _, _, _, obj, _ = scene.ray_cast(
        context.evaluated_depsgraph_get(),
        start.tolist(),
        (end - start).tolist(),
        distance=float(np.linalg.norm(end - start)),
    )
    if not is_hit or has(obj, ROLE) or obj.hide_select or obj.display_type in {"WIRE", "BOUNDS"}:
        return False
    return space is None or space.local_view is None or bool(obj.local_view_get(space))


def _near_the_hall(ray: Ray) -> tuple[Floats, Floats]:
    """The ray's part near the hall. An orthographic view's starts too far for a BVH tree."""
    start, direction = ray
    nearest = float(np.subtract(CENTRE, start) @ direction)
    return start + direction * max(nearest - _REACH, 0), start + direction * (nearest + _REACH)
