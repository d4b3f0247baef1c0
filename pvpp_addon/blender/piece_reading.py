"""One object as a piece."""

from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ..model.arrays import Floats
from ..model.layout import Layout
from ..model.mesh import Mesh
from ..model.message import Message, PvppError
from ..model.pieces import Colour, Furniture, Ghost, Piece, Size
from ..model.pose import Pose
from ..shapes.catalogue import shape_set
from .identity import COLOUR, SHAPE, SIZE
from .piece_data import shows
from .reach import reaches_hall
from .stored import damaged
from .surfaces import Surfaces
from .tags import ROLE, Role
from .transforms import UNSTRETCHED, hall_matrix, recorded_pose, split, was_parked

_UPRIGHT = 1e-4


@dataclass(frozen=True)
class PieceReading:
    """`altered` says that the object is not the shape that it was built as."""

    piece: Piece
    mesh: Mesh
    stretch: Floats
    altered: bool


def read_piece(
    piece_id: str, obj: Object, root: Object, known: Layout, surfaces: Surfaces
) -> PieceReading:
    """`known` supplies the shapes that the object may be."""
    matrix = hall_matrix(obj, root)
    if not np.isfinite(matrix).all():
        raise PvppError(Message("The transform of “{name}” is not a number", name=obj.name))
    location, (rotation, stretch) = matrix[:3, 3], split(matrix)
    seen_as, stock = surfaces.fingerprint(obj), shape_set(known.shape_set)

    def is_as_built(mesh: Mesh | None) -> bool:
        return mesh is not None and stretch is UNSTRETCHED and shows(obj, seen_as, mesh)

    piece: Piece
    if obj[ROLE] == Role.GHOST:
        piece = _ghost(piece_id, obj)
        mesh = stock.ghosts[piece.size]
        tilted = bool(np.abs(rotation[:, 2] - (0, 0, 1)).max() > _UPRIGHT)
        altered = tilted or not is_as_built(mesh)
    else:
        name = str(obj.get(SHAPE, piece_id))
        built = known.shapes.get(name) or stock.furniture.get(name)
        altered = not is_as_built(built)
        mesh = built if built and not altered else surfaces.mesh(obj, seen_as, stretch)
        piece = Furniture(piece_id, _shape_name(name, mesh, known) if altered else name)
    pose = _pose(obj, location, rotation, piece, mesh) if mesh.faces else None
    return PieceReading(piece.at(pose), mesh, stretch, altered)


def _ghost(piece_id: str, obj: Object) -> Ghost:
    try:
        return Ghost(piece_id, Colour(obj[COLOUR]), Size(obj[SIZE]))
    except (KeyError, ValueError) as error:
        raise damaged(obj) from error


def _shape_name(wanted: str, mesh: Mesh, known: Layout) -> str:
    """The name that such a shape already has, or else one that no other shape can have."""
    same = next((name for name, shape in known.shapes.items() if shape == mesh), None)
    return same or f"{wanted}-{mesh.digest[:8]}"


def _pose(obj: Object, location: Floats, rotation: Floats, piece: Piece, mesh: Mesh) -> Pose | None:
    pose = recorded_pose(obj, location, rotation)
    if pose and not was_parked(obj):
        return pose
    pose = Pose.from_matrix(location, rotation).rounded()
    if isinstance(piece, Ghost):
        pose = Pose(pose.location, (0.0, 0.0, pose.rotation[2]))
    return pose if reaches_hall(mesh, pose) else None
