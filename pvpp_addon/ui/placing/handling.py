"""What a mode tells the tool: which piece may be taken, how it turns, and where it lands."""

from collections.abc import Collection
from dataclasses import dataclass

from ...blender.scene.snapshot import HallSnapshot
from ...model import Ghost, Layout, Message, Point, Pose
from ...rules.dropping import Landing, drop_furniture, hold_furniture, hold_ghost
from ...rules.problem import Rule
from ..core.mode import mode_of
from .controls import TIPS, TURNS, Control


@dataclass(frozen=True)
class Grip:
    """How a piece is held: its middle is over (x, y)."""

    x: float
    y: float
    rotation: Point = (0.0, 0.0, 0.0)
    on_top: bool = False
    lean: bool = False


@dataclass(frozen=True)
class Preview:
    """Where a piece would be. It may not stay with a `refusal`; a `remark` only informs."""

    pose: Pose
    refusal: Message | None = None
    remark: Message | None = None


class Handling:
    """The rules of the hand: any piece, in any legal pose. A mode overrides what differs.

    `layout` is the hall as it stood when the piece was taken.
    """

    #: Degrees for each turn, and for each with Shift.
    turn_steps = (45.0, 5.0)

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def refusal(self, piece_id: str) -> Message | None:
        """Why the piece may not be taken."""
        return None

    def controls(self, piece_id: str) -> Collection[Control]:
        """The controls for this piece. Turning the view and cancelling are always offered."""
        if isinstance(self.layout.piece(piece_id), Ghost):
            return (*TURNS, Control.ON_TOP)
        return (*TURNS, *TIPS, Control.LEAN)

    def hold(self, piece_id: str, grip: Grip) -> Preview:
        """Where the piece shows in this grip. Asked at each move of the mouse."""
        if isinstance(self.layout.piece(piece_id), Ghost):
            turn = grip.rotation[2]
            return _preview(hold_ghost(self.layout, piece_id, grip.x, grip.y, turn, grip.on_top))
        landing = hold_furniture(self.layout, piece_id, grip.x, grip.y, grip.rotation, grip.lean)
        if landing.problem and landing.problem.rule is Rule.RESTING:
            return Preview(landing.pose, remark=Message("It will tip over here"))
        return _preview(landing)

    def drop(self, piece_id: str, grip: Grip) -> Preview:
        """Where the piece lands at a click. Only a piece with a remark has yet to settle."""
        preview = self.hold(piece_id, grip)
        if preview.remark and not isinstance(self.layout.piece(piece_id), Ghost):
            return _preview(drop_furniture(self.layout, piece_id, preview.pose, grip.lean))
        return preview

    def home(self, piece_id: str) -> Pose | None:
        """Where a piece goes that is dropped beside the board. None is its tray."""
        return None


def handling_of(snapshot: HallSnapshot) -> Handling:
    """The mode's handling, or else one that lets a button or a script take any piece."""
    own = mode_of(snapshot).handling
    return own(snapshot) if own else Handling(snapshot.layout)


def _preview(landing: Landing) -> Preview:
    return Preview(landing.pose, landing.problem.message if landing.problem else None)
