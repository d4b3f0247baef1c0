"""The New Game dialog, and Play Now."""

import secrets
from types import SimpleNamespace

from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event, UILayout

from ....blender.pointers import window_manager
from ....games.common import young_child
from ....games.rule_sets import HOUSE_RULES, RULE_SETS
from ....model import Colour, Message, Quote, Side
from ...core import watch
from ...core.command import Command, Outcome
from ...core.panel import COLOUR_ICONS
from ...core.text import label, paragraph, translated
from . import seats
from .choices import CURRENT, hall_items, last_choices, remember, rules_items
from .starting import SEEDS, start, warning_for

_DIALOG_WIDTH = 480
_ABOUT_ROWS = 3.6  # Room for what is said of any rules, in any language.
_COLUMNS = (0.2, 0.38, 0.38)  # Of what each leaves to its right.


class PVPP_OT_new_game(Command):
    """Start a game for two to four people or bots"""

    bl_idname, bl_label = "pvpp.new_game", "New Game"
    needs_hall = False

    red: seats.seat_property(Colour.RED, seats.PERSON)
    orange: seats.seat_property(Colour.ORANGE, seats.NOBODY)
    blue: seats.seat_property(Colour.BLUE, "EASY")
    green: seats.seat_property(Colour.GREEN, seats.NOBODY)
    red_side: seats.side_property(Side.SOUTH)
    orange_side: seats.side_property(Side.WEST)
    blue_side: seats.side_property(Side.NORTH)
    green_side: seats.side_property(Side.EAST)
    red_lenient: seats.lenient_property()
    orange_lenient: seats.lenient_property()
    blue_lenient: seats.lenient_property()
    green_lenient: seats.lenient_property()
    lead: seats.lead_property()
    rules: EnumProperty(name="Rules", items=rules_items, options={"SKIP_SAVE"})
    # Plain text, as a path's browse button would close the dialog and lose its choices.
    deck: StringProperty(
        name="Your Own Deck",
        description="For rules with cards: the full path of a deck's file, or nothing for ours",
        options={"SKIP_SAVE"},
    )
    hall: EnumProperty(
        name="Furniture",
        description="How the furniture stands at first",
        items=hall_items,
        options={"SKIP_SAVE"},
    )
    coach: BoolProperty(
        name="Coach", description="Show which rolls would catch a ghost, and keep the sight tools"
    )
    covered_mirror: BoolProperty(
        name="Covered Mirror", description="No ghost is caught in the mirror"
    )
    seed: IntProperty(
        name="Seed",
        description="Decides the die, the bots' choices and a shuffled hall",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        for name, value in vars(_choices_for_a_click(context)).items():
            if not self.properties.is_property_set(name):
                setattr(self, name, value)
        return window_manager().invoke_props_dialog(
            self, width=_DIALOG_WIDTH, confirm_text=translated(Message("Start")), translate=True
        )

    def check(self, context: Context) -> bool:
        seats.reconcile(self)
        return True

    def draw(self, context: Context) -> None:
        """Its height is the same whatever is chosen, so that Start never moves."""
        layout = self.layout
        self._draw_rules(layout, context)
        headings = Message("Who plays"), Message("Side"), Message("Ghosts may peek out by")
        for cell, heading in zip(_cells(layout)[1:], headings, strict=True):
            label(cell, heading)
        for colour in Colour:
            self._draw_seat(layout, colour)
        layout.separator()
        options = layout.column()
        options.use_property_split = True
        deck = options.row()
        deck.enabled = bool(RULE_SETS[self.rules].deal)
        deck.prop(self, "deck")
        options.prop(self, "lead")
        options.prop(self, "hall")
        if seats.has_child(self):
            label(options, Message("For a young child, Coach is on and bots go easy"), "INFO")
            label(options, Message("The mirror is covered"), "BLANK1")
        else:
            options.prop(self, "coach")
            options.prop(self, "covered_mirror")
        for key in dict.fromkeys(k for rules in RULE_SETS.values() for k in rules.house_rule_keys):
            house_rule = options.row()
            house_rule.enabled = key in RULE_SETS[self.rules].house_rule_keys
            house_rule.prop(self, key)
        warning = warning_for(self, context)
        icon = "ERROR" if warning else "NONE"
        paragraph(layout, context, warning or Quote(" "), icon, _DIALOG_WIDTH, least_lines=2)

    def run(self, context: Context) -> Message:
        report = start(self, context, self)
        if self.options.is_invoke:  # A script's players are not the family's.
            remember(self)
        return report

    def _draw_rules(self, layout: UILayout, context: Context) -> None:
        choice = layout.row()
        choice.scale_y = 1.4
        choice.prop(self, "rules", expand=True)
        room = layout.row(align=True)
        about, strut = room.column(), room.column()
        strut.ui_units_x, strut.scale_y = 0.01, _ABOUT_ROWS
        strut.label()
        for line in RULE_SETS[self.rules].about:
            paragraph(about, context, line, "INFO", _DIALOG_WIDTH)

    def _draw_seat(self, layout: UILayout, colour: Colour) -> None:
        (name, who, side, lenient), seat = _cells(layout), seats.seat_of(self, colour)
        label(name, colour.label, COLOUR_ICONS[colour])
        who.prop(self, colour.value, text="")
        if seat != seats.NOBODY:
            side.prop(self, f"{colour}_side", text="")
        if seat == seats.PERSON:
            lenient.prop(self, f"{colour}_lenient", text="", slider=True)
        elif seat == seats.CHILD:
            label(lenient, Message("Up to {share}%", share=round(100 * young_child.LENIENT)))


def _cells(layout: UILayout) -> list[UILayout]:
    """A row of the table of players."""
    cells = []
    for factor in _COLUMNS:
        layout = layout.split(factor=factor)
        cells.append(layout.row())
    return [*cells, layout.row()]


PVPP_OT_new_game.__annotations__.update(
    {
        key: BoolProperty(
            name=str(rule.label), description=str(rule.description), options={"SKIP_SAVE"}
        )
        for key, rule in HOUSE_RULES.items()
    }
)


class PVPP_OT_play_now(Command):
    """Start a game at once, with these players and rules"""

    bl_idname, bl_label = "pvpp.play_now", "Play Now"
    needs_hall, replaces_hall = False, True

    def run(self, context: Context) -> Message:
        return start(self, context, _choices_for_a_click(context))


def _choices_for_a_click(context: Context) -> SimpleNamespace:
    choices, snapshot = last_choices(), watch.current(context)
    choices.seed = secrets.randbelow(SEEDS)
    if snapshot and snapshot.is_plain_hall:
        choices.hall = CURRENT
    return choices
