"""The designer's first panel: what to do next, and what checking has found."""

from collections.abc import Sequence
from functools import partial

from bpy.types import Context, UILayout

from ....blender.scene.snapshot import HallSnapshot
from ....model import Message, PuzzleKind
from ....puzzle.analysis.review import Review
from ....puzzle.grid.attempt import puzzle_problems
from ....puzzle.grid.draft import Draft
from ....puzzle.solver.solutions import FIRST_STEPS, Poses
from ...core.panel import HallPanel, Order, main_button
from ...core.text import label, paragraph
from . import checking, editing, recording
from .advice import finishing, steps
from .start import PVPP_OT_test_play

_CHECK = checking.PVPP_OT_check_puzzle.bl_idname
_KEEP_SEARCHING = checking.PVPP_OT_keep_searching.bl_idname


class PVPP_PT_design(HallPanel):
    bl_label, bl_order = "Your Puzzle", Order.NEXT_STEP

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        draft = editing.draft_of(snapshot)
        next_need, is_ready = editing.next_need(draft), False
        # The button is there from the start, so that the panels below stay under the mouse.
        if draft.puzzle.kind is PuzzleKind.GRID:
            is_ready = _draw_grid_puzzle(layout, context, snapshot)
        elif snapshot.recorded and not next_need:
            is_ready = _draw_recording(layout, context, snapshot)
        else:
            _draw_guidance(layout, context, next_need or Message("Hide every ghost yourself"))
            main_button(layout, recording.PVPP_OT_record_solution.bl_idname, icon="REC")
        if is_ready:
            layout.prop(context.scene, "pvpp_title", text="", placeholder="Title")
        row = layout.row(align=True)
        row.scale_y = 1.6 if is_ready else 1
        row.operator(PVPP_OT_test_play.bl_idname, icon="PLAY")
        row.operator("pvpp.save", text="Save…", icon="FILE_TICK")
        if is_ready:
            layout.menu("PVPP_MT_export", text="Export", icon="EXPORT")


def _draw_grid_puzzle(layout: UILayout, context: Context, snapshot: HallSnapshot) -> bool:
    """Draw an offer, or else the check, and give whether the puzzle is ready to be saved."""
    draft, searched = editing.draft_of(snapshot), finishing.finishing_of(snapshot)
    found, is_ready, is_next = checking.review_of(draft), False, False
    if searched and searched.on_show:
        finishing.draw_offer(layout, context, searched, searched.on_show)
    elif found:
        is_ready = _draw_review(layout, context, draft, found)
        is_done = found.fairness.fair and found.explanation.deducible
        is_next = not (is_done or found.suggestion or found.is_unfinished)
    elif verdict := finishing.verdict_on(draft):
        box, is_ready = layout.box(), True
        paragraph(box, context, verdict, "CHECKMARK")
        box.operator(_CHECK, icon="VIEWZOOM").steps = FIRST_STEPS
    else:
        _draw_guidance(layout, context, editing.next_need(draft) or Message("Count its solutions"))
        main_button(layout, _CHECK, icon="VIEWZOOM").steps = FIRST_STEPS
    finishing.draw_search(layout, context, snapshot, main=is_next)
    return is_ready


def _draw_guidance(layout: UILayout, context: Context, text: Message) -> None:
    paragraph(layout, context, text, "FORWARD")


def _draw_review(layout: UILayout, context: Context, draft: Draft, found: Review) -> bool:
    """Draw what checking found, and give whether the puzzle is ready to be saved."""
    solutions, fairness, box = found.solutions, found.fairness, layout.box()
    if found.outlook:
        paragraph(box, context, checking.so_far(draft), "TIME")
        if solutions.count > 1:
            paragraph(box, context, Message("A fair puzzle has only one solution"), "ERROR")
        else:
            main_button(box, _KEEP_SEARCHING, icon="VIEWZOOM")
    else:
        paragraph(box, context, solutions.message, "CHECKMARK" if solutions.is_unique else "ERROR")
    for cause in found.causes:
        paragraph(box, context, cause, "INFO")
    if solutions.complete and not solutions.count:
        for problem in puzzle_problems(draft.layout, draft.puzzle)[:1]:  # It may look solved.
            paragraph(box, context, problem.message, "INFO")
    if found.conflict:
        advice = Message("Change or remove one of these, or let Finish My Puzzle find a way")
        paragraph(box, context, advice, "LIGHT")
    _draw_solutions(box, draft, found)
    if change := found.suggestion or found.shortcut:
        paragraph(box, context, change.message, "LIGHT")
        draw = partial(main_button, box) if solutions.count > 1 else box.operator
        draw(checking.PVPP_OT_apply_suggestion.bl_idname)
    elif found.outlook:
        paragraph(box, context, Message("To shrink it, lock a piece or add a door"), "LIGHT")
    verdicts = fairness.flaws if found.is_unfinished else fairness.messages
    for message in verdicts if solutions.is_unique else ():
        paragraph(box, context, message, "CHECKMARK" if fairness.fair else "ERROR")
    if found.is_unfinished and not found.outlook:
        paragraph(box, context, Message("The search for near misses is not finished"), "TIME")
    if found.is_unfinished and (solutions.count > 1 or not found.outlook):
        box.operator(_KEEP_SEARCHING, icon="VIEWZOOM")
    misses = [miss.poses for miss in fairness.near_misses]
    if misses and not solutions.is_unique:
        paragraph(box, context, Message("Some placements fail by only a sliver"), "INFO")
    _draw_stepper(box, draft, checking.PVPP_OT_show_near_miss.bl_idname, misses)
    if found.level:
        label(box, Message("Level {level}", level=found.level), "SORTSIZE")
        if steps.number_on_show(draft) is None:
            explanation = found.explanation
            paragraph(
                box, context, explanation.message, "CHECKMARK" if explanation.deducible else "ERROR"
            )
    steps.draw_steps(box, context, draft, found)
    for message in found.idle_messages:
        paragraph(box, context, message, "INFO")
    return solutions.is_unique


def _draw_solutions(layout: UILayout, draft: Draft, found: Review) -> None:
    """Step from one set of cells to the next, and through the turns on those cells."""
    show, groups = checking.PVPP_OT_show_solution.bl_idname, found.turn_groups
    number = checking.number_on_show(draft.layout, found.solutions.listed)
    if number is None:
        if groups:
            layout.operator(show, icon="HIDE_OFF").number = 1
        return
    at, turns = next((n, g.numbers) for n, g in enumerate(groups) if number in g.numbers)
    showing = Message("Showing {number} of {all}", number=at + 1, all=len(groups))
    _draw_arrows(layout, show, showing, [group.numbers[0] for group in groups], at)
    at = turns.index(number)
    turn = Message("Turned: {number} of {all}", number=at + 1, all=len(turns))
    _draw_arrows(layout, show, turn, turns, at)


def _draw_arrows(
    layout: UILayout, operator: str, text: Message, numbers: Sequence[int], at: int
) -> None:
    if len(numbers) > 1:
        row = layout.row(align=True)
        row.operator(operator, text="", icon="TRIA_LEFT").number = numbers[at - 1]
        label(row, text, "BLANK1")
        row.operator(operator, text="", icon="TRIA_RIGHT").number = numbers[(at + 1) % len(numbers)]


def _draw_stepper(
    layout: UILayout, draft: Draft, operator: str, placements: Sequence[Poses]
) -> None:
    count, number = len(placements), checking.number_on_show(draft.layout, placements)
    if count and number is None:
        layout.operator(operator, icon="HIDE_OFF").number = 1
    elif number:
        showing = Message("Showing {number} of {all}", number=number, all=count)
        _draw_arrows(layout, operator, showing, range(1, count + 1), number - 1)


def _draw_recording(layout: UILayout, context: Context, snapshot: HallSnapshot) -> bool:
    """Draw how the recorded solution fares, and give whether the puzzle is ready to be saved."""
    proof, box = recording.proof(snapshot), layout.box()
    if proof is None:
        paragraph(box, context, Message("Checking the recorded solution…"), "TIME")
    elif proof.solved:
        paragraph(box, context, Message("The recorded solution works"), "CHECKMARK")
    else:
        failing = Message("The recorded solution fails. {cause}", cause=proof.messages[0])
        paragraph(box, context, failing, "ERROR")
    if not recording.is_on_show(snapshot):
        box.operator(recording.PVPP_OT_show_recorded_solution.bl_idname, icon="HIDE_OFF")
    box.operator(recording.PVPP_OT_record_solution.bl_idname, icon="REC")
    return proof is not None and proof.solved
