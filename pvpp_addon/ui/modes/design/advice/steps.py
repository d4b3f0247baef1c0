"""Stepping through a check's explanation. It is drawn over the hall, and moves nothing."""

from dataclasses import replace

from bpy.props import IntProperty
from bpy.types import Context, UILayout

from .....blender.pointers import not_none
from .....model import Layout, Message, PvppError
from .....model.text.message import Paragraph
from .....puzzle.analysis.review import Review
from .....puzzle.deducer.explanation import Explanation, Reason, Step
from .....puzzle.grid.draft import Draft
from ....core.session import session
from ....core.text import button, label, paragraph
from ....overlay.sketch import BAD, GOOD, LAMP, PLAIN, Sketch
from ....overlay.steps import sketch_front, sketch_places, sketch_step
from ....overlay.symbols import flag
from ...solve import symbols
from .. import checking, editing
from .layer import show_conflict


class PVPP_OT_show_step(checking.AfterCheck):
    """Draw this step of a player's reasoning on the hall. Your pieces stay where they are"""

    bl_idname, bl_label, bl_options = "pvpp.show_step", "Show Steps", set()
    repeats = True

    number: IntProperty(name="Number", default=1, min=0, options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        draft = editing.current(context)
        if self.number > _last(not_none(checking.review_of(draft))):
            raise PvppError(Message("There is no step {number}", number=self.number))
        session.step_on_show = (draft, self.number) if self.number else None


def number_on_show(draft: Draft) -> int | None:
    """The step that the hall shows, from 1. Moving a piece puts it away."""
    shown = session.step_on_show
    return shown[1] if shown and shown[0] == draft else None


def draw_steps(layout: UILayout, context: Context, draft: Draft, found: Review) -> None:
    explanation, show = found.explanation, PVPP_OT_show_step.bl_idname
    last, number = _last(found), number_on_show(draft)
    row = layout.row(align=True)
    if number is None:
        lacks_room = found.conflict and not found.conflict.doors  # No step would add to that.
        if (explanation.steps or explanation.dead_end) and not lacks_room:
            row.operator(show, icon="LINENUMBERS_ON").number = 1
        if explanation.guess and found.solutions.complete and found.solutions.count:
            button(row, show, Message("Show the Guess"), icon="QUESTION").number = last
        return
    row.operator(show, text="", icon="TRIA_LEFT").number = (number - 2) % last + 1
    label(row, _heading(found, number), "BLANK1")
    row.operator(show, text="", icon="TRIA_RIGHT").number = number % last + 1
    row.operator(show, text="", icon="X").number = 0
    paragraph(layout, context, _text(found, number))
    if (reason := _reason(explanation, number)) and reason.rays:
        paragraph(layout, context, Message("An arrow shows where a door would see a ghost"), "INFO")


def show_step(sketch: Sketch, draft: Draft, found: Review, number: int) -> None:
    explanation, told = found.explanation, Explanation(found.explanation.steps[: number - 1])
    layout = draft.layout.with_poses({key: told.placed.get(key) for key in draft.puzzle.free})
    told_of = found.conflict.alone_in(draft) if found.conflict else draft
    puzzle = told_of.puzzle
    symbols.watching_doors(sketch, layout, puzzle, tinted=False)
    for key in told.placed:
        symbols.image(sketch, layout, layout.piece(key))
        sketch_front(sketch, layout, layout.piece(key))
    marks, reason, ink = Sketch(), _reason(explanation, number), PLAIN
    if isinstance(reason, Step):
        sketch_step(marks, layout, reason)
    elif reason:
        _show_dead_end(marks, layout, reason, told)
        ink = BAD
    elif found.conflict:
        show_conflict(marks, draft, found.conflict)
        ink = BAD
    elif guess := explanation.guess:
        sketch_places(marks, layout, layout.piece(guess.piece), guess.left, ink := LAMP)
    else:
        ink = GOOD
    # The designer's own pieces may stand on the marks.
    sketch.lines += [replace(line, on_top=True) for line in marks.lines]
    sketch.patches += marks.patches
    sketch.banner(_heading(found, number), ink, small=True)
    if len(told_of.layout.ghosts) < len(layout.ghosts):
        sketch.banner(Message("The steps ignore the ghosts that are not in conflict"), small=True)
    if any(
        draft.layout.piece(key).pose not in (None, layout.piece(key).pose) for key in puzzle.free
    ):
        sketch.banner(Message("The steps ignore where your free pieces stand"), small=True)


def _show_dead_end(sketch: Sketch, layout: Layout, dead_end: Reason, told: Explanation) -> None:
    """In red: its ghosts, and the places that were left to its other pieces."""
    left = {step.piece: step.left for step in told.steps}
    for key in dict.fromkeys((*dead_end.ghosts, *dead_end.others)):
        sketch_places(sketch, layout, layout.piece(key), left.get(key, ()), BAD)
        flag(sketch, layout, layout.piece(key), None, BAD)
    sketch_step(sketch, layout, dead_end)


def _has_no_solution(found: Review) -> bool:
    return found.solutions.complete and not found.solutions.count


def _last(found: Review) -> int:
    """Where reasoning ends is a step too, so that nobody stops short of it."""
    return len(found.explanation.steps) + 1


def _reason(explanation: Explanation, number: int) -> Reason | None:
    return (*explanation.steps, explanation.dead_end)[number - 1]


def _heading(found: Review, number: int) -> Message:
    if number < _last(found):
        return Message("Step {number} of {all}", number=number, all=_last(found))
    if found.explanation.deducible:
        return Message("All are placed")
    is_dead_end = found.explanation.dead_end or _has_no_solution(found)
    return Message("A dead end") if is_dead_end else Message("A guess")


def _text(found: Review, number: int) -> Message:
    reason = _reason(found.explanation, number)
    if isinstance(reason, Step):
        return reason.message
    if reason:
        return Paragraph(reason.message, Message("So there is no solution"))
    if _has_no_solution(found):
        return Paragraph(Message("Every placement that is left was tried, and none works"))
    return found.explanation.message
