"""Finish My Puzzle: the search, its offers, and taking one."""

from dataclasses import dataclass

from bpy.props import IntProperty
from bpy.types import Context, UILayout

from .....blender.scene.snapshot import HallSnapshot
from .....model import LEVELS, Message, PvppError, Work
from .....model.text.message import Paragraph
from .....model.text.phrases import phrase_for
from .....puzzle.finishing.changes import with_changes
from .....puzzle.finishing.offers import Offer
from .....puzzle.finishing.search import finish_draft
from .....puzzle.grid.draft import Draft
from ....core import watch
from ....core.command import Command
from ....core.panel import main_button
from ....core.session import session
from ....core.text import button, label, paragraph
from ....core.work import LongCommand
from .. import checking, editing
from ..settings import settings


@dataclass
class Finishing:
    """The latest search, for as long as the draft and its pins are those of its `question`."""

    question: object
    seed: int
    offers: tuple[Offer, ...] = ()
    failure: Message | None = None
    #: The offer that is drawn on the hall, from 1; or 0.
    number: int = 1
    #: The question of the draft that an offer has made, and what is proved of it.
    taken: tuple[object, Message] | None = None

    @property
    def on_show(self) -> Offer | None:
        return self.offers[self.number - 1] if 0 < self.number <= len(self.offers) else None


def finishing_of(snapshot: HallSnapshot) -> Finishing | None:
    latest = session.finishing
    return latest if latest and latest.question == _question(snapshot) else None


def verdict_on(draft: Draft) -> Message | None:
    """What is proved of a draft that an offer has made, until the puzzle changes."""
    taken = session.finishing.taken if session.finishing else None
    return taken[1] if taken and taken[0] == checking.question(draft) else None


def _question(snapshot: HallSnapshot) -> object:
    return checking.question(editing.draft_of(snapshot)), editing.pins_of(snapshot)


class PVPP_OT_finish_puzzle(LongCommand):
    """Search for the fewest changes that make the puzzle fair and deducible. Pins are kept"""

    bl_idname, bl_label, bl_options = "pvpp.finish_puzzle", "Finish My Puzzle", set()

    level: IntProperty(
        name="Level",
        description="From 1, the easiest, to 4. At 0, any will do",
        default=2,
        min=0,
        max=max(LEVELS),
        options={"SKIP_SAVE"},
    )
    seed: IntProperty(
        name="Seed", description="Another seed finds other offers", min=0, options={"SKIP_SAVE"}
    )

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return checking.PVPP_OT_check_puzzle.refusal(context)

    def work(self, context: Context) -> Work[Finishing]:
        snapshot = watch.required(context)
        session.finishing = Finishing(_question(snapshot), self.seed)
        return _search(snapshot, self.level or None, session.finishing)

    def done(self, context: Context, finishing: Finishing) -> Message:
        return _summary(finishing.offers[0])


def _search(snapshot: HallSnapshot, level: int | None, finishing: Finishing) -> Work[Finishing]:
    def keep(offers: tuple[Offer, ...]) -> None:
        finishing.offers, finishing.number = offers, 1

    draft, pins = editing.draft_of(snapshot), editing.pins_of(snapshot)
    try:
        search = finish_draft(draft, pins, level, finishing.seed, on_offers=keep)
        finishing.offers = yield from search
        finishing.number = min(finishing.number, len(finishing.offers))
    except PvppError as error:
        finishing.failure = error.message
        raise
    return finishing


class _AfterFinishing(Command):
    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        found = finishing_of(watch.required(context))
        return None if found and found.offers else Message("Click Finish My Puzzle first")

    def finishing(self, context: Context, number: int) -> Finishing:
        found = finishing_of(watch.required(context))
        if found is None or number > len(found.offers):
            raise PvppError(Message("There is no offer {number}", number=number))
        return found


class PVPP_OT_show_offer(_AfterFinishing):
    """Draw this offer on the hall, or put the offers away. Nothing changes yet"""

    bl_idname, bl_label, bl_options = "pvpp.show_offer", "Show Offers", set()

    number: IntProperty(name="Number", default=1, min=0, options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        self.finishing(context, self.number).number = self.number


class PVPP_OT_take_offer(_AfterFinishing):
    """Make these changes, and show the solution. One undo takes them all back"""

    bl_idname, bl_label = "pvpp.take_offer", "Take This Offer"

    number: IntProperty(name="Number", default=1, min=1, options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        finishing = self.finishing(context, self.number)
        offer = finishing.offers[self.number - 1]
        # The draft is changed, not replaced: it may have been renamed or painted since.
        editing.change(context, with_changes(editing.current(context), offer.changes, offer.draft))
        watch.forget()
        verdict = Message(
            "It has exactly one solution, and is fair and deducible at level {level}",
            level=offer.draft.puzzle.level,
        )
        finishing.taken = checking.question(editing.current(context)), verdict
        if not offer.changes:
            finishing.number = 0


def draw_search(layout: UILayout, context: Context, snapshot: HallSnapshot, *, main: bool) -> None:
    """The button and its level, and what came of the last search unless an offer is on show."""
    found, options = finishing_of(snapshot), settings(context)
    if found and found.failure:
        paragraph(layout, context, found.failure, "ERROR")
    split = layout.split(factor=0.62, align=True)
    split.scale_y = 1.6 if main else 1
    search = split.operator(PVPP_OT_finish_puzzle.bl_idname)
    search.level, search.seed = int(options.finish_level), found.seed + 1 if found else 0
    split.prop(options, "finish_level", text="")
    if found and found.offers and not found.on_show:
        layout.operator(PVPP_OT_show_offer.bl_idname, icon="HIDE_OFF")


def draw_offer(layout: UILayout, context: Context, found: Finishing, offer: Offer) -> None:
    box, show = layout.box(), PVPP_OT_show_offer.bl_idname
    row = box.row(align=True)
    label(row, Message("Offer"))
    for number in range(1, len(found.offers) + 1) if found.offers[1:] else ():
        text = Message("{number}", number=number)
        button(row, show, text, depress=number == found.number).number = number
    row.operator(show, text="", icon="X").number = 0
    paragraph(box, context, _summary(offer), "CHECKMARK")
    for change in offer.changes:
        paragraph(box, context, Paragraph(change.message), "DOT")
    main_button(box, PVPP_OT_take_offer.bl_idname).number = found.number
    if offer.idle:
        after = offer.draft.layout
        pieces = tuple(phrase_for(after, after.piece(key)) for key in offer.idle)
        idle = Message("Pieces that would make no difference: {pieces}", pieces=pieces)
        paragraph(box, context, idle, "INFO")
    if len(offer.changes) > len(found.offers[0].changes):
        paragraph(box, context, Message("Offer 1 needs fewer changes"), "INFO")
    elif offer.changes:
        paragraph(box, context, Message("No offer with fewer changes was found"), "INFO")


def _summary(offer: Offer) -> Message:
    level, count = offer.draft.puzzle.level, len(offer.changes)
    if not count:
        return Message("It is fair and deducible already, at level {level}", level=level)
    return Message(
        "Fair and deducible at level {level}. Changes: {count}", level=level, count=count
    )
