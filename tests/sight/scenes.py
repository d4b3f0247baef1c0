"""Small scenes whose answer follows from geometry, all seen from door S3."""

import numpy as np

from pvpp_addon.model.hall import Door
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.sight import sight_of
from tests.sight.reference import BruteForce, Reference

DOOR = Door.named("S3")
KEYHOLE = shape_set().keyhole
EYE = KEYHOLE.eye(DOOR)


def ghost_at(x, y, z=0, size=Size.SMALL):
    return Ghost("ghost", Colour.RED, size, Pose((x, y, z)))


def radius_of(size):
    return shape_set().ghosts[size].vertices[:, 0].max()


def sheet(*corners, mirror=False):
    return Mesh(corners, [range(len(corners))], [0] if mirror else [])


def screen(y, left=0, right=6, bottom=0, top=3, mirror=False):
    """An upright sheet that faces the door."""
    return sheet(
        (left, y, bottom), (right, y, bottom), (right, y, top), (left, y, top), mirror=mirror
    )


def box(low, high):
    corners = [
        (x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])
    ]
    faces = [(0, 4, 5, 1), (2, 3, 7, 6), (0, 1, 3, 2), (4, 6, 7, 5), (0, 2, 6, 4), (1, 5, 7, 3)]
    return Mesh(corners, faces)


def pierced_screen(y, aim, across, turn=0.0, sides=16, length=None):
    """A screen with a hole, `across` radians wide, on the line from the eye to `aim_camera`.

    With a `length`, in radians, the hole is a slit.
    """
    ray = np.subtract(aim, EYE)
    centre = EYE + ray * (y - EYE[1]) / ray[1]
    forward = ray / np.linalg.norm(ray)
    right = np.cross(forward, (0, 0, 1))
    right /= np.linalg.norm(right)
    if length:
        flat = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (length / 2, across / 2)
    else:
        angles = np.arange(sides) * 2 * np.pi / sides
        flat = (
            np.column_stack([np.cos(angles), np.sin(angles)]) * across / 2 / np.cos(np.pi / sides)
        )
    turning = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    rays = forward + flat @ turning @ np.array([right, np.cross(right, forward)])
    hole = EYE + rays * (y - EYE[1]) / rays[:, 1:2]
    outward = np.sign(flat) @ turning if length else flat @ turning / np.abs(flat).max()
    rim = centre + 3 * np.column_stack([outward[:, 0], np.zeros(len(flat)), outward[:, 1]])
    count = len(hole)
    faces = [(i, count + i, count + (i + 1) % count, (i + 1) % count) for i in range(count)]
    return Mesh(np.concatenate([hole, rim]), faces)


def hall_of(ghost, *meshes, **options):
    shapes = {f"shape-{index}": Shape(mesh) for index, mesh in enumerate(meshes)}
    furniture = tuple(Furniture(name, name, Pose((0, 0, 0))) for name in shapes)
    return Layout(furniture, (ghost,), shapes, **options)


def sighting_of(ghost, *meshes, **options):
    """The verdict. A proof is held against plain rays before it is believed."""
    layout = hall_of(ghost, *meshes, **options)
    sighting = sight_of(layout).look(DOOR, layout.ghosts).get(ghost.id)
    if sighting:
        assert Reference(layout, BruteForce).is_proof(DOOR, ghost.id, sighting.ray)
    return sighting
