"""The pages of a hint, and which of them is on show."""

from dataclasses import dataclass

from .....blender.scene.snapshot import HallSnapshot
from .....model import Layout, Message, Pose
from .....model.text.message import Paragraph
from .....model.text.phrases import phrase_for
from .....puzzle.analysis.hint import Hint
from .....puzzle.deducer.explanation import Reason, Step
from .....puzzle.grid.spots import cells_of
from ....core.session import session
from ....overlay.sketch import Sketch
from ....overlay.steps import Depth, sketch_step
from .. import attempt

_WHY, _NEXT_REASON, _THE_MOVE = Message("Why?"), Message("Next Reason"), Message("Show the Move")
_THE_PLACE = Message("Show the Place")


@dataclass(frozen=True)
class HintPage:
    """`onward` is the text of the button that turns it. The last page, the move, has none.

    `layout` is the hall that its `reason` is about, with what the earlier reasons have placed.
    """

    hint: Hint
    layout: Layout
    heading: Message
    text: Message
    onward: Message | None = None
    reason: Reason | None = None
    depth: Depth = Depth.LOOK
    is_first: bool = False

    @property
    def pieces(self) -> tuple[str, ...]:
        """Those that it speaks of."""
        reason, piece = self.reason, self.hint.piece
        if reason is None:
            return (piece,) if piece else ()
        if self.depth is Depth.LOOK:
            return reason.ghosts
        about = reason.piece if isinstance(reason, Step) else piece
        return tuple(dict.fromkeys(filter(None, (*reason.ghosts, *reason.others, about))))

    def sketch_reason(self, sketch: Sketch) -> None:
        if self.reason:
            sketch_step(sketch, self.layout, self.reason, self.depth)


def pages_of(layout: Layout, hint: Hint) -> list[HintPage]:
    """No page tells the piece's place or its turn before a button has asked for it."""
    pages, count = [], len(hint.whys)
    if hint.look:
        reason, heading = next(iter(hint.reasons), None), Message("Where to look")
        pages.append(HintPage(hint, layout, heading, hint.look, _WHY, reason, is_first=True))
    supposed, placing = layout, _placing(layout, hint)
    for number, text in enumerate(hint.whys, 1):
        reason = hint.reasons[number - 1] if hint.reasons else None
        heading = Message("Reason {number} of {count}", number=number, count=count)
        onward, depth = (_NEXT_REASON, Depth.RESULT) if number < count else (_THE_MOVE, Depth.WHY)
        heading = heading if count > 1 else Message("The reason")
        if placing and reason is placing:
            text, onward, depth = Paragraph(placing.why), _THE_PLACE, Depth.WHY
        elif placing and pages[-1].reason is placing:
            text = Paragraph(placing.conclusion, text)
        if isinstance(reason, Step):
            heading = _question(layout, heading, reason)
        elif reason:  # A dead end: say whether the piece must turn or go.
            text = Paragraph(text, hint.message)
        pages.append(HintPage(hint, supposed, heading, text, onward, reason, depth))
        if isinstance(reason, Step) and len(reason.left) == 1:
            supposed = supposed.with_poses({reason.piece: reason.left[0]})
    heading = Message("The move") if hint.piece else Message("Hint")
    return [*pages, HintPage(hint, layout, heading, hint.message, is_first=not pages)]


def _placing(layout: Layout, hint: Hint) -> Step | None:
    """The reason that finds the piece's place, if later ones must still find its turn."""
    own = (s for s in hint.reasons[:-1] if isinstance(s, Step) and s.piece == hint.piece)
    return next((step for step in own if _is_one_place(layout, step.piece, step.left)), None)


def _is_one_place(layout: Layout, piece: str, poses: tuple[Pose, ...]) -> bool:
    return len({cells_of(layout, layout.piece(piece).at(pose)) for pose in poses}) == 1


def _question(layout: Layout, heading: Message, step: Step) -> Message:
    """Say whose places the floor shows."""
    piece = phrase_for(layout, layout.piece(step.piece).at(None))
    if step.ruled_out and _is_one_place(layout, step.piece, (*step.left, *step.ruled_out)):
        return Message("{reason}: which way does {piece} face?", reason=heading, piece=piece)
    return Message("{reason}: where can {piece} go?", reason=heading, piece=piece)


def on_show(snapshot: HallSnapshot) -> HintPage | None:
    if not (session.hint and attempt.hint(snapshot)):
        return None
    then, hint, pages_left = session.hint
    return pages_of(then.layout, hint)[-1 - pages_left]
