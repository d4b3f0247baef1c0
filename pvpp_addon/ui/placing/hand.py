"""The piece in the hand, from taking it to letting go. It needs no window."""

from dataclasses import dataclass, replace

import bpy
import numpy as np
from bpy.types import Context

from ...blender.pieces.arrange import move_pieces
from ...blender.pieces.identity import piece_objects
from ...blender.pieces.parts import parts_of, piece_above
from ...blender.pieces.reach import reaches_hall
from ...blender.pointers import scene_of, view_layer_of
from ...blender.scene.snapshot import HallSnapshot
from ...blender.scene.tags import find_root, hall_root
from ...geometry.body import Body
from ...model import CENTRE, WIDTH, Floats, Ghost, Message, Piece, Point, Pose, PvppError
from ...shapes.catalogue import mesh_of
from ...shapes.waiting import TRAY_GAP
from ..core import viewport, watch
from ..core.session import session
from ..core.text import show_status
from ..play.zones import Rect
from . import fading
from .controls import ALWAYS, TIPS, TURNS, Control
from .handling import Grip, Handling, Preview, handling_of
from .pointing import Ray, level_point, pieces_under

_RIM = 0.4  # In cells. A piece that is dropped on the wall was meant for the floor beside it.


@dataclass(eq=False)
class Held:
    """The piece in the hand, as it was taken. `preview` is None while it is off the board."""

    piece: Piece
    handling: Handling
    grip: Grip
    handle: Floats  # Where it was clicked, from the floor at its middle.
    scene: int
    #: Whether it was taken in the play view, which has no trays: all round the floor is off it.
    is_in_play_view: bool = False
    pose: Pose | None = None  # Where it shows.
    preview: Preview | None = None
    pointed_control: Control | None = None
    card: Rect | None = None  # The play view's tile by which it was taken.

    @property
    def controls(self) -> tuple[Control, ...]:
        return (*self.handling.controls(self.piece.id), *ALWAYS)

    def is_on(self, control: Control) -> bool:
        return {Control.LEAN: self.grip.lean, Control.ON_TOP: self.grip.on_top}.get(control, False)


def last_refusal(now: HallSnapshot) -> Message | None:
    """Why the last piece could not be taken, until the hall changes."""
    refused = session.refused_piece
    return refused[1] if refused and _state(refused[0]) == _state(now) else None


def with_held(snapshot: HallSnapshot) -> HallSnapshot:
    """The hall with the piece in the hand where it shows. In the play view, its object stays."""
    held = session.held
    if held is None:
        return snapshot
    return replace(snapshot, layout=snapshot.layout.with_poses({held.piece.id: held.pose}))


def take(
    context: Context, piece_id: str, clicked: Floats | None = None, *, in_play_view: bool = False
) -> Held:
    let_go()
    snapshot = watch.required(context)
    handling, piece = handling_of(snapshot), snapshot.layout.piece(piece_id)
    session.refused_piece = session.dropped_in_passing = None
    if refusal := handling.refusal(piece_id):
        session.refused_piece = snapshot, refusal
        watch.redraw()
        raise PvppError(refusal)
    grip, handle = Grip(*CENTRE[:2]), np.zeros(3)
    if piece.pose and reaches_hall(mesh := mesh_of(snapshot.layout, piece), piece.pose):
        x, y, _ = Body(mesh, piece.pose).bounds.mean(axis=0).tolist()
        grip = Grip(x, y, piece.pose.rotation)
        handle = handle if clicked is None else clicked - (x, y, 0)
    taken = Held(piece, handling, grip, handle, scene_of(context).session_uid, in_play_view)
    _show(context, taken)
    session.held = taken
    if in_play_view:
        watch.redraw()
        return taken
    obj = piece_objects(scene_of(context), hall_root(scene_of(context)))[piece_id]
    if obj.name in view_layer_of(context).objects:
        viewport.select_only(context, obj)
        # So that Blender's Duplicate and Delete take all of a model, with its joints.
        for member in obj.children_recursive if parts_of(obj) else ():
            if member.visible_get() and piece_above(member) == obj:
                member.select_set(True)
    if isinstance(piece, Ghost):
        fading.fade(context)
    return taken


def follow(context: Context, taken: Held, ray: Ray) -> None:
    """Carry the piece to the mouse. A lifted ghost goes to the furniture there, not the floor."""
    layout = taken.handling.layout
    tops = pieces_under(layout, layout.furniture, ray) if taken.grip.on_top else {}
    point = next(iter(tops.values()), None)
    if point is None and (level := level_point(ray, taken.handle[2])) is not None:
        point = level - taken.handle
    if point is not None:
        carry_to(context, taken, *point[:2].tolist())


def carry_to(context: Context, taken: Held, x: float, y: float) -> None:
    if (x, y) != (taken.grip.x, taken.grip.y):
        before, taken.grip = (taken.pose, taken.preview), replace(taken.grip, x=x, y=y)
        _show(context, taken)
        if (taken.pose, taken.preview) != before:  # On a grid, most moves change nothing.
            watch.redraw()


def adjust(context: Context, taken: Held, control: Control, *, finely: bool = False) -> None:
    grip, step = taken.grip, taken.handling.turn_steps[finely]
    if control in TURNS:
        x, y, z = grip.rotation
        z += step if control is Control.TURN_LEFT else -step
        grip = replace(grip, rotation=(x, y, (z + 180) % 360 - 180))
    elif control in TIPS:
        grip = replace(grip, rotation=_tipped(grip.rotation, control))
    elif control is Control.LEAN:
        grip = replace(grip, lean=not grip.lean)
    elif control is Control.ON_TOP:
        grip = replace(grip, on_top=not grip.on_top)
    taken.grip = grip
    _show(context, taken)
    watch.redraw()


def drop(context: Context, taken: Held) -> None:
    """Set the piece down. If it may not stay there, it is still held."""
    piece_id, handling = taken.piece.id, taken.handling
    pose = handling.home(piece_id)
    if not _is_off_the_board(taken):
        taken.preview = handling.drop(piece_id, taken.grip)
        if taken.preview.refusal:
            raise PvppError(taken.preview.refusal)
        pose = taken.preview.pose
    move_pieces(scene_of(context), handling.layout, {piece_id: pose})
    _release()


def drop_in_passing(context: Context, taken: Held) -> None:
    """Set the piece down before a click on something else, which `take_instead` may reverse."""
    drop(context, taken)
    session.dropped_in_passing = watch.required(context), taken


def take_instead(context: Context, piece_id: str) -> bool:
    """Put back the piece that was dropped in passing, if only it keeps this one from being taken.

    Whoever clicks another piece's button, where one may be moved, has changed their mind.
    """
    now = watch.required(context)
    if session.dropped_in_passing:
        then, earlier = session.dropped_in_passing
        is_in_the_way = handling_of(now).refusal(piece_id) and _state(then) == _state(now)
        if is_in_the_way and not earlier.handling.refusal(piece_id):
            move_pieces(scene_of(context), now.layout, {earlier.piece.id: earlier.piece.pose})
            return True
    return False


def let_go() -> None:
    """Put the piece back where it was taken, if one is held and it is still there."""
    taken = session.held
    if taken is None:
        return
    _release()
    for scene in bpy.data.scenes:
        root = find_root(scene) if scene.session_uid == taken.scene else None
        if root and taken.piece.id in piece_objects(scene, root):
            move_pieces(scene, taken.handling.layout, {taken.piece.id: taken.piece.pose})


def _state(snapshot: HallSnapshot) -> object:
    return snapshot.stored, snapshot.layout, snapshot.status


def _release() -> None:
    session.held = None
    fading.restore()
    show_status(None)
    watch.redraw()


def _show(context: Context, taken: Held) -> None:
    grip, layout = taken.grip, taken.handling.layout
    taken.preview = None if _is_off_the_board(taken) else taken.handling.hold(taken.piece.id, grip)
    if taken.preview:
        pose = taken.preview.pose
    else:
        turned = Body(mesh_of(layout, taken.piece), Pose((0.0, 0.0, 0.0), grip.rotation))
        x, y, _ = turned.bounds.mean(axis=0)
        pose = turned.pose.shifted(grip.x - x, grip.y - y, -turned.bounds[0, 2])
    taken.pose = pose
    # The play view draws no object, and one that moves has Blender redraw eight times to smooth it.
    if not taken.is_in_play_view:
        move_pieces(scene_of(context), layout, {taken.piece.id: pose})


def _is_off_the_board(taken: Held) -> bool:
    across, along = abs(taken.grip.x - CENTRE[0]), abs(taken.grip.y - CENTRE[1])
    if taken.is_in_play_view:
        return max(across, along) > WIDTH / 2 + _RIM
    return across > WIDTH / 2 + TRAY_GAP


def _tipped(rotation: Point, control: Control) -> Point:
    """A quarter turn about a level axis that lies along the piece."""
    heading = Pose(CENTRE, (0.0, 0.0, rotation[2])).matrix
    tip = Pose(CENTRE, (-90.0, 0.0, 0.0) if control is Control.TIP_BACK else (0.0, 90.0, 0.0))
    matrix = heading @ tip.matrix @ heading.T @ Pose(CENTRE, rotation).matrix
    return Pose.from_matrix(np.zeros(3), matrix).rounded().rotation
