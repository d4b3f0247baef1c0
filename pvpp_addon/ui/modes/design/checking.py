"""Check Puzzle, and stepping through what it found."""

from collections.abc import Sequence
from dataclasses import replace

from bpy.props import IntProperty
from bpy.types import Context

from ....blender.pieces.arrange import move_pieces
from ....blender.pointers import not_none, scene_of
from ....model import Layout, Message, Puzzle, PuzzleKind, PvppError, Work
from ....puzzle.analysis.fairness import NearMiss
from ....puzzle.analysis.review import Check, Review
from ....puzzle.grid.draft import Draft
from ....puzzle.grid.likeness import likeness_of
from ....puzzle.grid.spots import spot_of, unsolved
from ....puzzle.solver.solutions import STEP_LIMIT, Limits, Poses
from ...core.command import Command
from ...core.session import session
from ...core.work import LongCommand
from . import editing

_MOST_KEPT = 8  # So that undoing an edit brings its result back.


def review_of(draft: Draft) -> Review | None:
    """What Check Puzzle found. Moving the free pieces about doesn't outdate it."""
    if check := _unfinished_check(draft):
        return check.found
    return session.reviews.get(question(draft)) if session.reviews else None


def so_far(draft: Draft) -> Message:
    """What the draft's unfinished count has found, also while Keep Searching goes on."""
    return not_none(_unfinished_check(draft)).so_far


def _unfinished_check(draft: Draft) -> Check | None:
    latest = session.unfinished_check
    return latest[1] if latest and latest[0] == question(draft) else None


def number_on_show(layout: Layout, placements: Sequence[Poses]) -> int | None:
    """Which of these the free pieces stand in, from 1. Like pieces may have changed places."""
    for number, poses in enumerate(placements, 1):
        if all(layout.piece(key).pose == pose for key, pose in poses.items()):
            return number
    if len(placements) == 1:
        wanted = layout.with_poses(placements[0])
        if _spots(layout, placements[0]) == _spots(wanted, placements[0]):
            return 1
    return None


def _spots(layout: Layout, poses: Poses) -> set[object]:
    pieces = map(layout.piece, poses)
    return {(likeness_of(layout, piece), spot_of(layout, piece)) for piece in pieces}


def question(draft: Draft) -> object:
    """All of a draft that a finding depends on."""
    puzzle = draft.puzzle
    plain = Puzzle(puzzle.doors, tuple(sorted(puzzle.free)), puzzle.kind)
    layout = unsolved(draft.layout, puzzle)
    # A new name or colour changes no finding, though it may give the shape another key.
    furniture = tuple((p.id, p.pose, likeness_of(layout, p)) for p in layout.furniture)
    return furniture, replace(layout, furniture=(), shapes={}), plain


class _Checking(LongCommand):
    steps: IntProperty(
        name="Steps",
        description="Stop searching after this much effort",
        default=STEP_LIMIT,
        min=1,
        options={"HIDDEN", "SKIP_SAVE"},
    )

    def done(self, context: Context, check: Check) -> Message:
        asked, found = question(editing.current(context)), not_none(check.found)
        session.unfinished_check = (asked, check) if found.is_unfinished else None
        if not found.is_unfinished:
            session.reviews[asked] = found
        for oldest in list(session.reviews)[:-_MOST_KEPT]:
            del session.reviews[oldest]
        if found.level:
            editing.change_puzzle(context, level=found.level)
        return found.solutions.so_far if found.outlook else found.solutions.message


def _go(check: Check, work: Work[Review]) -> Work[Check]:
    yield from work
    return check


class PVPP_OT_check_puzzle(_Checking):
    """Count the solutions, judge whether the puzzle is fair, and measure its level"""

    bl_idname, bl_label = "pvpp.check_puzzle", "Check Puzzle"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        draft = editing.current(context)
        if draft.puzzle.kind is PuzzleKind.FREE_HAND:
            return Message("A free-hand puzzle can't be searched: record its solution instead")
        return editing.next_need(draft)

    def work(self, context: Context) -> Work[Check]:
        check = Check(editing.current(context))
        return _go(check, check.review(Limits(self.steps)))


class PVPP_OT_keep_searching(_Checking):
    """Go on from where the search stopped, for a minute or two. Esc keeps what it has found"""

    bl_idname, bl_label = "pvpp.keep_searching", "Keep Searching"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        if _unfinished_check(editing.current(context)):
            return None
        return Message("No search of this puzzle is unfinished")

    def work(self, context: Context) -> Work[Check]:
        check = not_none(_unfinished_check(editing.current(context)))
        return _go(check, check.go_on(self.steps))


class AfterCheck(Command):
    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if review_of(editing.current(context)) else Message("Click Check Puzzle first")


class PVPP_OT_show_solution(AfterCheck):
    """Put the free pieces where this solution has them"""

    bl_idname, bl_label = "pvpp.show_solution", "Show Solution"
    repeats = True

    number: IntProperty(name="Number", default=1, min=1, options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        draft = editing.current(context)
        listed = not_none(review_of(draft)).solutions.listed
        if self.number > len(listed):
            raise PvppError(Message("There is no solution {number}", number=self.number))
        session.step_on_show = None
        move_pieces(scene_of(context), draft.layout, listed[self.number - 1])


class PVPP_OT_show_near_miss(AfterCheck):
    """Put the free pieces in this wrong placement, which shows only a sliver of a ghost"""

    bl_idname, bl_label = "pvpp.show_near_miss", "Show Near Miss"
    repeats = True

    number: IntProperty(name="Number", default=1, min=1, options={"SKIP_SAVE"})

    def run(self, context: Context) -> Message:
        draft = editing.current(context)
        misses = not_none(review_of(draft)).fairness.near_misses
        if self.number > len(misses):
            raise PvppError(Message("There is no near miss {number}", number=self.number))
        miss: NearMiss = misses[self.number - 1]
        session.step_on_show = None
        move_pieces(scene_of(context), draft.layout, miss.poses)
        return miss.message


class PVPP_OT_apply_suggestion(AfterCheck):
    """Make the suggested change. If it leaves one solution, show that solution"""

    bl_idname, bl_label = "pvpp.apply_suggestion", "Make This Change"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        found = review_of(editing.current(context))
        if found and not (found.suggestion or found.shortcut):
            return Message("Check Puzzle has suggested no change")
        return super().refusal(context)

    def run(self, context: Context) -> None:
        draft = editing.current(context)
        found = not_none(review_of(draft))
        if found.shortcut:
            editing.change(context, found.shortcut.made_in(draft))
            return
        suggestion = not_none(found.suggestion)
        puzzle = replace(draft.puzzle, doors=suggestion.puzzle.doors, free=suggestion.puzzle.free)
        # The shapes may have been renamed or painted since the check.
        poses = {piece.id: piece.pose for piece in suggestion.layout.furniture}
        layout = replace(draft.layout.with_poses(poses), ghosts=suggestion.layout.ghosts)
        editing.change(context, Draft(layout, puzzle))
