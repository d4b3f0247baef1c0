"""Stepping through a check's explanation, on the hall."""

from bpy.props import IntProperty
from bpy.types import Context, UILayout

from .....blender.pieces.arrange import move_pieces
from .....blender.pointers import not_none, scene_of
from .....model import Message, Pose, PvppError
from .....puzzle.analysis.review import Review
from .....puzzle.deducer.explanation import Explanation
from .....puzzle.grid.draft import Draft
from ....core.session import session
from ....core.text import button, label, paragraph
from ....overlay.sketch import BAD, GOOD, LAMP, Sketch
from ....overlay.steps import sketch_places, sketch_step
from ...solve import symbols
from .. import checking, editing


class PVPP_OT_show_step(checking.AfterCheck):
    """Show this step of a player's reasoning on the hall. After the last comes where it ends"""

    bl_idname, bl_label = "pvpp.show_step", "Show Steps"

    number: IntProperty(name="Number", default=1, min=0, options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        draft = editing.current(context)
        found = not_none(checking.review_of(draft))
        if self.number > len(found.explanation.steps) + 1:
            raise PvppError(Message("There is no step {number}", number=self.number))
        session.step_on_show = (found, self.number) if self.number else None
        if self.number:
            move_pieces(scene_of(context), draft.layout, _poses_at(draft, found, self.number))
        elif found.solutions.listed:  # The file keeps the free pieces where they stand.
            move_pieces(scene_of(context), draft.layout, found.solutions.listed[0])


def number_on_show(draft: Draft, found: Review) -> int | None:
    """The step that the hall shows, from 1. Moving a piece puts it away."""
    if not session.step_on_show or session.step_on_show[0] is not found:
        return None
    number = session.step_on_show[1]
    poses = _poses_at(draft, found, number).items()
    return number if all(draft.layout.piece(key).pose == pose for key, pose in poses) else None


def draw_steps(layout: UILayout, context: Context, draft: Draft, found: Review) -> None:
    explanation, show = found.explanation, PVPP_OT_show_step.bl_idname
    end, number = len(explanation.steps) + 1, number_on_show(draft, found)
    row = layout.row(align=True)
    if number is None:
        if explanation.steps or explanation.dead_end:
            row.operator(show, icon="LINENUMBERS_ON").number = 1
        if explanation.guess:
            button(row, show, Message("Show the Guess"), icon="QUESTION").number = end
        return
    row.operator(show, text="", icon="TRIA_LEFT").number = (number - 2) % end + 1
    label(row, _heading(explanation, number), "BLANK1")
    row.operator(show, text="", icon="TRIA_RIGHT").number = number % end + 1
    row.operator(show, text="", icon="X").number = 0
    if number < end:
        paragraph(layout, context, explanation.steps[number - 1].message)
    elif not explanation.deducible:
        paragraph(layout, context, explanation.message)


def show_step(sketch: Sketch, draft: Draft, explanation: Explanation, number: int) -> None:
    layout, heading = draft.layout, _heading(explanation, number)
    if number <= len(explanation.steps):
        step = explanation.steps[number - 1]
        sketch.banner(heading, small=True)
        sketch_step(sketch, layout, step)
        symbols.outline(sketch, layout, layout.piece(step.piece), step.technique.label, GOOD)
    elif guess := explanation.guess:
        sketch.banner(heading, LAMP, small=True)
        sketch_places(sketch, layout, layout.piece(guess.piece), guess.left, LAMP)
        symbols.outline(sketch, layout, layout.piece(guess.piece), heading, LAMP)
    elif explanation.dead_end:
        sketch.banner(heading, BAD, small=True)
        sketch_step(sketch, layout, explanation.dead_end)
    else:
        sketch.banner(heading, GOOD, small=True)


def _heading(explanation: Explanation, number: int) -> Message:
    if number <= len(explanation.steps):
        return Message("Step {number} of {all}", number=number, all=len(explanation.steps))
    if explanation.deducible:
        return Message("All are placed")
    return Message("A guess") if explanation.guess else Message("A dead end")


def _poses_at(draft: Draft, found: Review, number: int) -> dict[str, Pose | None]:
    """The free pieces as a player has them before a step."""
    placed = Explanation(found.explanation.steps[: number - 1]).placed
    return {key: placed.get(key) for key in draft.puzzle.free}
