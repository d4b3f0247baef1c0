"""Reading one object as a piece."""

from dataclasses import dataclass, replace

import numpy as np
from bpy.types import Object

from ...model import Colour, Floats, Furniture, Ghost, Layout, Mesh, Piece, Pose, Shape, Size
from ...model.appearance.appearance import Appearance
from ...model.shape import Traits
from ...shapes.catalogue import shape_of, shape_set
from ..scene.stored import damaged
from ..scene.tags import ROLE, Role
from .identity import COLOUR, SHAPE, SIZE
from .piece_data import is_built_as, looks_as_built, was_built
from .reach import reaches_hall
from .surfaces import JITTER, ReadShape, Surfaces
from .traits import traits_of
from .transforms import UNSTRETCHED, ObjectPose, pose_of

_UPRIGHT_DEGREES = 0.01
_SAME_NORMAL = 0.005


@dataclass(frozen=True)
class PieceSnapshot:
    """The piece that an object is now. It is `altered` if not the shape that it was built as."""

    piece: Piece
    shape: Shape
    stretch: Floats
    altered: bool
    #: In cells: how finely its cut-outs were just cut.
    resolution: float


def read_piece(
    piece_id: str,
    obj: Object,
    root: Object,
    known: Layout,
    surfaces: Surfaces,
    *,
    in_play: bool = False,
) -> PieceSnapshot:
    """The piece that an object shows. `known` supplies the shapes that it may be.

    While it is `in_play`, a change of materials makes no new shape, as nothing could put that back.
    """
    standing = pose_of(obj, root)
    fingerprint, stock = surfaces.fingerprint(obj), shape_set(known.shape_set)

    def is_as_built(mesh: Mesh) -> bool:
        return standing.stretch is UNSTRETCHED and is_built_as(obj, fingerprint, mesh)

    piece: Piece
    resolution = 0.0
    if obj[ROLE] == Role.GHOST:
        piece = _ghost(piece_id, obj)
        shape = shape_of(known, piece)
        tilted = max(map(abs, standing.pose.rotation[:2])) > _UPRIGHT_DEGREES
        altered = tilted or not is_as_built(shape.mesh)
    else:
        name = str(obj.get(SHAPE, piece_id))
        built = known.shapes.get(name) or stock.furniture.get(name)
        is_kept, is_stock = built is not None and is_as_built(built.mesh), name not in known.shapes
        # Materials that were changed before play began have made it a shape of its own.
        keeps_look = in_play and all(p.shape == name for p in known.furniture if p.id == piece_id)
        if built and is_kept and (keeps_look or looks_as_built(obj, surfaces, is_stock=is_stock)):
            shape, altered = built, False
        else:
            read = surfaces.read(obj, standing.stretch)
            name, shape = _own_shape(piece_id, name, obj, read, known, in_play=in_play)
            altered, resolution = True, read.resolution
        piece = Furniture(piece_id, name)
        shape = replace(shape, traits=traits_of(obj))
    pose = _pose(standing, piece, shape.mesh) if shape.mesh.faces else None
    return PieceSnapshot(piece.at(pose), shape, standing.stretch, altered, resolution)


def _ghost(piece_id: str, obj: Object) -> Ghost:
    try:
        return Ghost(piece_id, Colour(obj[COLOUR]), Size(obj[SIZE]))
    except (KeyError, ValueError) as error:
        raise damaged(obj) from error


def _own_shape(
    piece_id: str, name: str, obj: Object, read: ReadShape, known: Layout, *, in_play: bool
) -> tuple[str, Shape]:
    """The layout's shape that the object is, but for rounding, or else a new one and its name."""
    shape, traits = read.shape, traits_of(obj)
    # Version 1 kept no look. A model that was adopted then keeps its verdicts until it is named.
    has_no_look = traits == Traits() and not was_built(obj)
    own = [key for key in known.shapes if name in (key, key.rpartition("-")[0])]
    keys = [*own, *(key for key, it in known.shapes.items() if it.traits == traits)]
    # In play, shapes that differ only in their look all fit: the piece keeps the one that it had.
    had = next((piece.shape for piece in known.furniture if piece.id == piece_id), None)
    for key in sorted(keys, key=lambda key: key != had):
        other = known.shapes[key]
        keeps_its_look = in_play or (has_no_look and other == Shape(other.mesh))
        if keeps_its_look and _are_alike(other.mesh, read.uncut):
            return key, other
        is_alike = (
            _are_alike(other.mesh, shape.mesh) and (other.mesh.clear == shape.mesh.clear).all()
        )
        if is_alike and (in_play or _look_alike(other.appearance, shape.appearance)):
            return key, other
    look = "" if shape == Shape(shape.mesh) else shape.appearance.digest[:4]
    return f"{name}-{shape.mesh.digest[:8]}{look}", shape


def _look_alike(first: Appearance, second: Appearance) -> bool:
    return first == second or (
        first.normals.shape == second.normals.shape
        and replace(first, normals=second.normals) == second
        and bool(np.abs(first.normals - second.normals).max() < _SAME_NORMAL)
    )


def _are_alike(first: Mesh, second: Mesh) -> bool:
    return first == second or (
        first.vertices.shape == second.vertices.shape
        and np.array_equal(first.triangles, second.triangles)
        and np.array_equal(first.glass, second.glass)
        and bool(np.abs(first.vertices - second.vertices).max() < JITTER)
    )


def _pose(standing: ObjectPose, piece: Piece, mesh: Mesh) -> Pose | None:
    """A piece's pose, or None if the user moved it out of the hall. One loaded outside keeps it."""
    pose = standing.pose
    if standing.is_exact:
        return pose
    if isinstance(piece, Ghost):
        pose = Pose(pose.location, (0.0, 0.0, pose.rotation[2]))
    return pose if reaches_hall(mesh, pose) else None
