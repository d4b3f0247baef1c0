"""The hall as it stands in a scene. Reading changes nothing, and keeps no reference to Blender."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

import bpy
from bpy.types import Depsgraph, Material, Scene

from ...games.replay import opening_notices, state_of
from ...model import Document, Floats, Furniture, Ghost, Layout, Pose, PuzzleKind
from ...model.shape import Shape, Traits
from ...model.text.message import Names
from ...model.text.names import given_names
from ...model.text.phrases import plain_phrases
from ..pieces.identity import piece_objects
from ..pieces.parking import layout_with_box
from ..pieces.piece_snapshot import PieceSnapshot, read_piece
from ..pieces.surfaces import SceneFacts, Surfaces
from ..pieces.transforms import world_matrix
from ..pointers import not_none, view_layer_of
from . import notices, stored
from .notices import Notice
from .status import HallStatus, status_of
from .tags import hall_root, roots


@dataclass(frozen=True, eq=False)
class HallSnapshot:
    """A scene's hall at one moment: the `stored` document, and the `layout` of its objects."""

    stored: Document
    layout: Layout
    notices: tuple[Notice, ...]
    status: HallStatus
    to_world: Floats

    @property
    def is_being_solved(self) -> bool:
        return bool(self.stored.puzzle and self.status.solving)

    @property
    def is_being_played(self) -> bool:
        """Whether the objects show a player's moves, which are no change to the document."""
        return self.stored.game is not None or self.is_being_solved

    @property
    def is_plain_hall(self) -> bool:
        return not (self.stored.game or self.stored.puzzle)

    @cached_property
    def document(self) -> Document:
        """The document that Save writes. It leaves out a player's unfinished moves."""
        if self.is_being_played:
            return self.stored
        puzzle = self.stored.puzzle
        if puzzle:
            ids = {piece.id for piece in self.layout.pieces}
            puzzle = replace(puzzle, free=tuple(free for free in puzzle.free if free in ids))
        return replace(self.stored, layout=self.layout.with_poses(self.recorded), puzzle=puzzle)

    @cached_property
    def names(self) -> Names:
        """What people call the pieces. One that a player has deleted keeps its name."""
        as_set = given_names(opening_layout(self.stored)) if self.is_being_played else {}
        return {**given_names(self.layout), **as_set}

    @cached_property
    def phrases(self) -> Names:
        """What the play view calls them."""
        return {**self.names, **plain_phrases(self.layout)}

    @cached_property
    def recorded(self) -> Mapping[str, Pose]:
        """The solution of a free-hand puzzle, which its author may since have moved away from."""
        puzzle = self.stored.puzzle
        if puzzle is None or puzzle.kind is PuzzleKind.GRID:
            return {}
        free = {piece.id for piece in self.layout.pieces if piece.id in puzzle.free}
        return {p.id: p.pose for p in self.stored.layout.pieces if p.id in free and p.pose}

    @cached_property
    def digest(self) -> str:
        shapes = "".join(_shape_digest(shape) for shape in self.document.layout.shapes.values())
        return hashlib.sha256((stored.outline(self.document) + shapes).encode()).hexdigest()

    @property
    def unsaved(self) -> bool:
        """Whether the document has changed since it was built, opened or saved."""
        return self.status.saved != self.digest

    @property
    def has_copies(self) -> bool:
        """Whether pieces were copied during play. No document holds them."""
        ids = {piece.id for piece in opening_layout(self.stored).pieces}
        return self.is_being_played and any(piece.id not in ids for piece in self.layout.pieces)


def read_hall(
    scene: Scene, depsgraph: Depsgraph | None = None, facts: SceneFacts | None = None
) -> HallSnapshot:
    """The scene's hall now. Pass `depsgraph` where evaluating is not allowed, as in a handler."""
    depsgraph = depsgraph or evaluated(scene)
    root = hall_root(scene)
    document, status = stored.load(root), status_of(root)
    surfaces, objects = Surfaces(depsgraph, facts), piece_objects(scene, root)
    order = {piece.id: index for index, piece in enumerate(opening_layout(document).pieces)}
    in_play = bool(document.game or status.solving)
    pieces: list[PieceSnapshot] = []
    materials: list[Material] = []
    found = [notices.several_halls(root)] if len(roots(scene)) > 1 else []
    for piece_id in sorted(objects, key=lambda key: (order.get(key, len(order)), key)):
        obj = objects[piece_id]
        read = partial(read_piece, piece_id, obj, root, document.layout, surfaces, in_play=in_play)
        # One that doesn't hang from the root moves in the hall when only the root does.
        hangs = obj.parent == root
        snapshot = surfaces.fact(f"as {piece_id}", obj, read, until_moved=True) if hangs else read()
        found += notices.about_piece(obj, depsgraph)
        if snapshot.altered and not in_play:
            materials += surfaces.materials(obj)
            found += notices.about_cut_outs(obj, snapshot.resolution)
        if snapshot.shape.mesh.faces:
            pieces.append(snapshot)
        else:
            found.append(notices.faceless(obj))
    if altered := tuple(p.piece.id for p in pieces if p.altered and isinstance(p.piece, Ghost)):
        found.append(notices.altered_ghosts(altered))
    found += notices.about_materials(materials)
    deleted = tuple(piece_id for piece_id in order if piece_id not in objects)
    if deleted and in_play:
        found.append(notices.deleted_pieces(deleted))
    if document.game:
        found += map(Notice, opening_notices(document.layout))
    layout = _layout(document.layout, pieces)
    return HallSnapshot(document, layout, tuple(found), status, world_matrix(root))


def evaluated(scene: Scene) -> Depsgraph:
    """The scene's depsgraph, brought up to date. The scene need not be the one on show."""
    layer = view_layer_of(bpy.context) if bpy.context.scene == scene else scene.view_layers[0]
    layer.update()
    return not_none(layer.depsgraph)


def opening_layout(document: Document, *, solving: bool = False) -> Layout:
    """The layout that the objects show when a document has just been opened."""
    if solving and document.puzzle:
        return document.layout.with_poses(dict.fromkeys(document.puzzle.free))
    return layout_with_box(state_of(document)) if document.game else document.layout


def _shape_digest(shape: Shape) -> str:
    """A hash of all of a shape. Saved .blend files hold that of a painted mesh's mesh alone."""
    is_plain = shape.appearance.is_only_paint and shape.traits == Traits()
    return shape.mesh.digest + ("" if is_plain else f"{shape.appearance.digest}{shape.traits}")


def _layout(known: Layout, pieces: list[PieceSnapshot]) -> Layout:
    furniture = [(p.piece, p) for p in pieces if isinstance(p.piece, Furniture)]
    dropped = {piece.shape for piece in known.furniture} - {piece.shape for piece, _ in furniture}
    shapes = {name: shape for name, shape in known.shapes.items() if name not in dropped}
    shapes |= {piece.shape: p.shape for piece, p in furniture if p.altered or piece.shape in shapes}
    return replace(
        known,
        furniture=tuple(piece for piece, _ in furniture),
        ghosts=tuple(p.piece for p in pieces if isinstance(p.piece, Ghost)),
        shapes=shapes,
    )
