"""New Game."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event, UILayout

from ....blender.pointers import window_manager
from ....formats.packs import presets
from ....formats.pvpp.reader import read
from ....games.common import young_child
from ....games.replay import new_game
from ....games.rule_sets import HOUSE_RULES, RULE_SETS
from ....model import Colour, Document, Layout, Message, PvppError, Quote, Side
from ....rules.shuffling import shuffled
from ... import preferences
from ...core import viewport, watch
from ...core.command import Command, Outcome, has_unsaved_work
from ...core.opening import open_document
from ...core.panel import COLOUR_ICONS
from ...core.paths import resolved
from ...core.text import enum_items, label, paragraph, translated
from ...play.window.entering import enter_if_clicked
from ..hall.build import preset_items
from . import seats, words
from .bots import wake_bots
from .snapshot import GameSnapshot

_SHUFFLED, _CURRENT = "SHUFFLED", "CURRENT"
SEEDS = 1_000_000
_REMEMBERED = (
    *(f"{colour}{part}" for colour in Colour for part in ("", "_side", "_lenient")),
    *("lead", "rules", "deck", "hall", "coach", "covered_mirror"),
    *HOUSE_RULES,
)
_DIALOG_WIDTH = 480
_ABOUT_ROWS = 3.6  # Room for what is said of any rules, in any language.
_COLUMNS = (0.2, 0.38, 0.38)  # Of what each leaves to its right.


def _hall_items(_operator: object, _context: object) -> Sequence[tuple[str, str, str]]:
    spread = Message("The six pieces, spread over the floor at random")
    as_it_is = Message("With the furniture that is in it")
    return enum_items(
        *((key, translated(Quote(title)), "") for key, title, _ in preset_items()),
        (_SHUFFLED, str(Message("Shuffled")), str(spread)),
        (_CURRENT, str(Message("The Hall as It Stands")), str(as_it_is)),
    )


def _rules_items(_operator: object, _context: object) -> Sequence[tuple[str, str, str]]:
    return enum_items(*((rules.name, translated(rules.label), "") for rules in RULE_SETS.values()))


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
    rules: EnumProperty(name="Rules", items=_rules_items, options={"SKIP_SAVE"})
    # Plain text, as a path's browse button would close the dialog and lose its choices.
    deck: StringProperty(
        name="Your Own Deck",
        description="For rules with cards: the full path of a deck's file, or nothing for ours",
        options={"SKIP_SAVE"},
    )
    hall: EnumProperty(
        name="Furniture",
        description="How the furniture stands at first",
        items=_hall_items,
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
        report = _start(self, context, self)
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
    """Start a game at once, with the players of the last one"""

    bl_idname, bl_label = "pvpp.play_now", "Play Now"
    needs_hall, replaces_hall = False, True

    def run(self, context: Context) -> Message:
        return _start(self, context, _choices_for_a_click(context))


def remember(choices: Any) -> None:
    preferences.remember_players({name: getattr(choices, name) for name in _REMEMBERED})


def last_choices() -> SimpleNamespace:
    """What the dialog last started a game with. What it doesn't offer now has its default."""
    stored, offered = preferences.last_players(), {"hall": _hall_items, "rules": _rules_items}
    declared = bpy.ops.pvpp.new_game.get_rna_type().properties  # type: ignore[attr-defined]
    choices = SimpleNamespace()
    allowed: Sequence[object]  # With the default first.
    for name in _REMEMBERED:
        known = declared[name]
        value = stored.get(name) if isinstance(stored, dict) else None
        if name in offered:
            allowed = [key for key, _, _ in offered[name](None, None) if key != _CURRENT]
        elif known.type == "STRING":
            allowed = [value if isinstance(value, str) else ""]
        elif known.type == "ENUM":
            allowed = [known.default, *known.enum_items.keys()]
        else:
            allowed = [False, True] if known.type == "BOOLEAN" else range(known.hard_max + 1)
        setattr(choices, name, next((each for each in allowed if each == value), allowed[0]))
    return choices


def begin(operator: Command, context: Context, document: Document) -> Message:
    """Put a game in the hall, and set it going."""
    open_document(context, document)
    viewport.frame_hall(context, watch.required(context))
    enter_if_clicked(operator, context)
    wake_bots(operator, context)
    return words.headline(GameSnapshot.now(context))


def warning_for(choices: Any, context: Context) -> Message | None:
    """What the dialog warns of, since a refusal after Start would lose every choice."""
    try:
        players = list(seats.players(choices))
        layout = _opening(choices, context).layout if choices.hall == _CURRENT else Layout()
        new_game(layout, players, rules=choices.rules, deck=_deck(choices))
    except PvppError as error:
        return error.message
    snapshot = watch.current(context)
    if snapshot and snapshot.stored.game:
        game = GameSnapshot.of(snapshot)
        if game.moves and not game.is_over:
            return Message("This ends the game in progress")
        if choices.hall == _CURRENT or not game.layout.shapes:  # No model of their own is lost.
            return None
    if has_unsaved_work(context):
        return Message("The game replaces the hall, whose changes are not in a .pvpp file")
    return None


def _choices_for_a_click(context: Context) -> SimpleNamespace:
    choices, snapshot = last_choices(), watch.current(context)
    choices.seed = secrets.randbelow(SEEDS)
    if snapshot and snapshot.is_plain_hall:
        choices.hall = _CURRENT
    return choices


def _start(operator: Command, context: Context, choices: Any) -> Message:
    seats.reconcile(choices)
    for_child, opening = seats.has_child(choices), _opening(choices, context)
    covered = young_child.COVERED_MIRROR if for_child else choices.covered_mirror
    coach = young_child.COACH if for_child else choices.coach
    layout = replace(opening.layout, covered_mirror=covered)
    players = list(seats.players(choices))
    # Like a deck, a house rule stays among the choices while other rules are played.
    house_rules = [key for key in RULE_SETS[choices.rules].house_rule_keys if getattr(choices, key)]
    game = new_game(
        layout, players, choices.seed, coach, choices.rules, _deck(choices), house_rules
    )
    return begin(operator, context, replace(game, title=opening.title))


def _deck(choices: Any) -> Path | None:
    """A deck stays among the choices while rules without cards are played."""
    return resolved(choices.deck) if choices.deck and RULE_SETS[choices.rules].deal else None


def _opening(choices: Any, context: Context) -> Document:
    if choices.hall == _CURRENT:
        snapshot = watch.required(context)
        return Document(snapshot.layout, snapshot.stored.title)
    if choices.hall == _SHUFFLED:
        return Document(shuffled(choices.seed))
    return read(presets.halls()[choices.hall])
