"""Halls of plain shapes, in which the right answer follows from geometry."""

import math

import numpy as np

from pvpp_addon.model.layout import Layout
from pvpp_addon.model.mesh import Mesh
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.shape import Shape
from pvpp_addon.rules.placement import problems
from pvpp_addon.shapes.catalogue import body_of
from tests.sight.scenes import box, sheet


def block(width, depth, height):
    return box((-width / 2, -depth / 2, 0), (width / 2, depth / 2, height))


def union(*meshes):
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)]).tolist()
    faces = [
        [start + corner for corner in face]
        for start, mesh in zip(starts, meshes, strict=False)
        for face in mesh.faces
    ]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), faces)


def carelessly_written(mesh):
    """Every face with its own vertices, and every other one inside out."""
    faces = [face[:: 1 if index % 2 else -1] for index, face in enumerate(mesh.faces)]
    return union(*(sheet(*mesh.vertices[list(face)]) for face in faces))


def prism(outline, depth):
    """An outline of (x, z) points, drawn out along y."""
    count = len(outline)
    points = [(x, y, z) for y in (-depth / 2, depth / 2) for x, z in outline]
    sides = [(i, (i + 1) % count, count + (i + 1) % count, count + i) for i in range(count)]
    return Mesh(points, [range(count), range(count, 2 * count), *sides])


def finely_cut_cube(cuts):
    """A unit cube of 12 × cuts² triangles, whose six sides share no vertices."""
    u, v = (each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, cuts + 1)] * 2))
    firsts = [row * (cuts + 1) + column for row in range(cuts) for column in range(cuts)]
    faces = [(first, first + 1, first + cuts + 2, first + cuts + 1) for first in firsts]
    sides = [
        np.roll(np.column_stack([u, v, np.full_like(u, end)]), axis, axis=1) - (0.5, 0.5, 0)
        for axis in range(3)
        for end in (0, 1)
    ]
    return union(*(Mesh(points, faces) for points in sides))


CUBE = block(1, 1, 1)
DICE = block(0.4, 0.4, 0.4)
SLAB = block(1, 1, 0.2)
PLANK = block(2, 0.4, 0.05)
SCREEN = sheet((-0.5, 0, 0), (0.5, 0, 0), (0.5, 0, 1), (-0.5, 0, 1))
MAT = sheet((-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0))
BENCH = union(
    box((-0.8, -0.5, 0), (-0.7, 0.5, 0.78)),
    box((0.7, -0.5, 0), (0.8, 0.5, 0.78)),
    box((-0.85, -0.55, 0.75), (0.85, 0.55, 0.8)),
)


def ghost(name, x, y, z=0, size=Size.SMALL, rotation=(0, 0, 0)):
    return Ghost(name, Colour.RED, size, Pose((x, y, z), rotation))


def hall(*ghosts, **furniture):
    """Each piece of furniture is a mesh, a location and perhaps a rotation."""
    pieces = tuple(Furniture(name, name, Pose(*pose)) for name, (_, *pose) in furniture.items())
    return Layout(pieces, ghosts, {name: Shape(mesh) for name, (mesh, *_) in furniture.items()})


def breaches(layout):
    return {(problem.rule, *problem.pieces) for problem in problems(layout)}


def bounds(layout, name):
    return body_of(layout, layout.piece(name)).bounds


def plank_against(wall_x, degrees):
    """The plank with its foot on the floor and its head on a wall to the east."""
    angle = math.radians(degrees)
    return PLANK, (wall_x - math.cos(angle), 3, math.sin(angle)), (0, -degrees, 0)
