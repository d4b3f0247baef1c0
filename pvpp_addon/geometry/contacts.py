"""Where one solid touches another or the floor, and which way it is pushed there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..model import Bools, Floats, int_range
from .boxes import bounds_meet, boxes_around, overlapping
from .solid import Solid, remembered
from .structure import cross, unit

# How steeply a surface may dip through the plane of a contact, as it does within the tolerance.
_DIP = 0.1
_AROUND = np.array(
    [np.cos(int_range(16) * np.pi / 8 + 0.1), np.sin(int_range(16) * np.pi / 8 + 0.1)]
)


@dataclass(frozen=True, eq=False)
class Contacts:
    """Points, and at each the unit direction in which the first solid is pushed."""

    points: Floats
    normals: Floats

    def __len__(self) -> int:
        return len(self.points)

    def reversed(self) -> "Contacts":
        return Contacts(self.points, -self.normals)

    @staticmethod
    def joined(groups: Iterable["Contacts"]) -> "Contacts":
        every = [Contacts(np.empty((0, 3)), np.empty((0, 3))), *groups]
        points, normals = [each.points for each in every], [each.normals for each in every]
        return Contacts(np.concatenate(points), np.concatenate(normals))


def feet(solid: Solid, tolerance: float) -> Floats:
    """The solid's vertices that are on the floor."""
    vertices = solid.body.vertices.take(solid.body.mesh.used_vertices, axis=0)
    on_floor: Floats = vertices[vertices[:, 2] <= tolerance]
    return on_floor


@remembered
def floor_contacts(solid: Solid, tolerance: float) -> Contacts:
    points = feet(solid, tolerance)
    return _outermost(Contacts(points, np.tile((0.0, 0.0, 1.0), (len(points), 1))))


def contacts(first: Solid, second: Solid, tolerance: float) -> Contacts:
    """Where two solids touch: corners on faces, and edges across edges. These span all others."""
    if not bounds_meet(first.bounds, second.bounds, tolerance):
        return Contacts.joined([])
    return _contacts(first, second, tolerance)


@remembered
def _contacts(first: Solid, second: Solid, tolerance: float) -> Contacts:
    found = [
        *_corners_on_faces(first, second, tolerance),
        *(each.reversed() for each in _corners_on_faces(second, first, tolerance)),
        *_edges_on_edges(first, second, tolerance),
    ]
    return _outermost(Contacts.joined(found))


def tangents(normals: Floats) -> tuple[Floats, Floats]:
    """Two unit directions, square to each normal and to each other. The first is level."""
    upright = np.abs(normals[..., 2:]) > 0.9999
    across = unit(cross(normals, np.where(upright, (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))))
    return across, cross(normals, across)


def _corners_on_faces(first: Solid, second: Solid, tolerance: float) -> Iterator[Contacts]:
    corners = first.structure.corners
    places = first.body.vertices[corners]
    for ours, faces in overlapping(boxes_around(places[:, None], tolerance), second.boxes):
        points, triangles = places[ours], second.triangles[faces]
        normals = second.turned(second.structure.normals[faces])
        inward = unit(cross(normals[:, None], triangles[:, [1, 2, 0]] - triangles))
        offsets = points[:, None] - triangles
        on = np.abs(_dot(offsets[:, 0], normals)) <= tolerance
        on &= (_dot(offsets, inward) >= -tolerance / 5).all(axis=1)
        if on.any():
            points, normals, faces = points[on], normals[on], faces[on]
            least, most = first.structure.steepest(corners[ours[on]], normals @ first.pose.matrix)
            front, back = second.open_sides(faces)
            yield _facing(points, normals, front & (least >= -_DIP), back & (most <= _DIP))


def _edges_on_edges(first: Solid, second: Solid, tolerance: float) -> Iterator[Contacts]:
    our_edges, their_edges = first.edges, second.edges
    for ours, theirs in overlapping(boxes_around(our_edges, tolerance), second.edge_boxes):
        start, their_start = our_edges[ours, 0], their_edges[theirs, 0]
        run, their_run = our_edges[ours, 1] - start, their_edges[theirs, 1] - their_start
        along, their_along = unit(run), unit(their_run)
        normals = cross(along, their_along)
        squared_sines = _dot(normals, normals)
        gap, scaled = their_start - start, normals / np.maximum(squared_sines, 1e-12)[:, None]
        reach = _dot(cross(gap, their_along), scaled)
        their_reach = _dot(cross(gap, along), scaled)
        normals = unit(normals)
        on = (squared_sines > 1e-4) & (np.abs(_dot(gap, normals)) <= tolerance)
        on &= (reach >= -tolerance) & (their_reach >= -tolerance)
        on &= reach <= _dot(run, along) + tolerance
        on &= their_reach <= _dot(their_run, their_along) + tolerance
        our_wings = first.turned(first.structure.creases.wings[ours[on]])
        their_wings = second.turned(second.structure.creases.wings[theirs[on]])
        slopes = _dot(np.concatenate([our_wings, -their_wings], axis=1), normals[on, None])
        front, back = (slopes >= -_DIP).all(axis=1), (slopes <= _DIP).all(axis=1)
        yield _facing((start + reach[:, None] * along)[on], normals[on], front, back)


def _facing(points: Floats, normals: Floats, front: Bools, back: Bools) -> Contacts:
    """The contacts that push along their normal or against it. Sheets that could do both, lift."""
    forward = front & (~back | (normals[:, 2] > _DIP))
    backward = back & (~front | (normals[:, 2] < -_DIP))
    return Contacts(
        np.concatenate([points[forward], points[backward]]),
        np.concatenate([normals[forward], -normals[backward]]),
    )


def _outermost(found: Contacts) -> Contacts:
    """The contacts on the rim of each set that pushes one way: the inner ones add nothing."""
    ways = (np.round(found.normals * 10) @ (1, 32, 1024)).astype(np.intp)
    names, firsts = np.unique(ways, return_index=True)
    planes = np.stack(tangents(found.normals[firsts]), axis=2)
    rim: list[int] = []
    for way, plane in zip(names, planes, strict=True):
        alike = (ways == way).nonzero()[0]
        rim += sorted(set(alike[(found.points[alike] @ plane @ _AROUND).argmax(axis=0)].tolist()))
    return Contacts(found.points[rim], found.normals[rim])


def _dot(first: Floats, second: Floats) -> Floats:
    products: Floats = (first * second).sum(axis=-1)
    return products
